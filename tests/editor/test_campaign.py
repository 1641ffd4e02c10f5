import numpy as np
import pytest
from PySide6.QtCore import QPointF

from ofrenda.platforms.qt.graphics import QtImage
from ofrenda_editor.document import edits
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.kinds.campaign.layout import winding_layout
from tests.campaign.support import MAP, write_game
from tests.editor.driver import RIGHT


@pytest.fixture
def campaign(editor, tmp_path):
    editor.window.projects.open(write_game(tmp_path / "pack", ("one", {}), ("three", {"position": [900, 380]})))
    return editor


def levels(editor):
    return [stop.level.removesuffix(".scene.toml") for stop in editor.root.stops]


def test_dragging_a_stop_moves_it_and_the_path_with_it(campaign):
    on_the_way = campaign.cell_image((14, 9))
    campaign.drag(QPointF(900, 380), QPointF(900, 500), QPointF(820, 620))
    assert campaign.node("stop2").position == (820, 620)
    assert campaign.cell_image((14, 9)) != on_the_way
    campaign.run("edit.undo")
    assert campaign.node("stop2").position == (900, 380)


def test_a_level_dropped_on_the_path_goes_between_its_neighbours_and_any_other_last(campaign):
    campaign.level_editor.drop_files(["hard.scene.toml"], QPointF(580, 385))
    campaign.level_editor.drop_files(["one.scene.toml"], QPointF(580, 620))
    assert levels(campaign) == ["one", "hard", "three", "one"]
    assert campaign.root.stops[1].position == (580, 380)
    for _ in range(2):
        campaign.run("edit.undo")
    assert levels(campaign) == ["one", "three"]
    with pytest.raises(Refused, match="its own levels"):
        campaign.level_editor.drop_files([MAP], QPointF(100, 100))


def test_the_palette_offers_landmarks_and_the_levels_that_are_not_on_the_map(campaign):
    def offered():
        return [brush.value for brush in campaign.page.toolbox.brushes if brush.value.endswith(".toml")]

    assert offered() == ["hard.scene.toml"]
    assert "hard" in [brush.label for brush in campaign.page.toolbox.brushes]
    campaign.brush("hard.scene.toml")
    campaign.drag((28, 14))
    assert (levels(campaign), offered()) == (["one", "three", "hard"], [])
    campaign.brush("altar")
    campaign.drag((10, 5))
    assert campaign.node("Altar").art == "altar"
    campaign.drag((28, 14), button=RIGHT)
    assert offered() == ["hard.scene.toml"]
    campaign.run("scene.save")
    assert campaign.document.problems == []


@pytest.mark.parametrize(("key", "value"), [("position", (820, 620)), ("position", (1400, 60)), ("stars_needed", 2)])
@pytest.mark.parametrize("many_stops", [100, 0], ids=["at_once", "by_patches"])
def test_an_edited_map_looks_as_if_drawn_afresh(campaign, qtbot, monkeypatch, many_stops, key, value):
    monkeypatch.setattr("ofrenda_editor.kinds.campaign.editor._MANY_STOPS", many_stops)

    def shown():
        return QtImage(campaign.page.view.viewport().grab()).pixels().view(np.uint8).astype(int)

    before = shown()
    edits.set_property(campaign.document, campaign.node("stop2"), key, value)
    qtbot.waitUntil(lambda: not campaign.level_editor._stale_patches)
    patched = shown()
    campaign.level_editor._land_cache.clear()
    assert np.abs(patched - before).max() > 100
    assert np.abs(patched - shown()).max() < 24  # edges are antialiased a little differently beside a clip


def test_adding_all_levels_lays_the_map_out_as_one_undo_step(campaign):
    campaign.run("campaign.add_all")
    assert levels(campaign) == ["one", "three", "hard"]
    assert [stop.origin for stop in campaign.root.stops] == winding_layout(3).points
    campaign.answers = ["OK"]
    campaign.run("campaign.add_all")
    assert "on the map already" in campaign.asked[-1]
    campaign.run("edit.undo")
    assert (levels(campaign), campaign.node("stop2").position) == (["one", "three"], (900, 380))
    campaign.run("campaign.lay_out")
    assert [stop.origin for stop in campaign.root.stops] == winding_layout(2).points


def test_the_map_of_an_upright_game_is_laid_out_narrow(editor, tmp_path):
    settings = write_game(tmp_path / "pack", ("one", {}), ("three", {})) / "project.toml"
    settings.write_text(settings.read_text() + "upright = true\n")
    editor.window.projects.open(settings.parent)
    editor.run("campaign.lay_out")
    width, height = editor.root.size
    assert width < height
