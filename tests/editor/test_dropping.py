"""Several files dragged from FileSystem at once."""

from itertools import combinations

import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from ofrenda_editor.widgets.dragging import paths_mime_data
from tests.campaign.support import MAP, write_game
from tests.editor.driver import LEFT, NO_KEYS
from tests.scene.test_prefabs import VAULT

LEVELS = ["hard.scene.toml", "one.scene.toml", "three.scene.toml"]


def drop_all(editor, paths, where, widget=None):
    editor.window.tabs.workspace.refresh()
    data, at = paths_mime_data(paths), QPointF(where if widget else editor.pixel(where))
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(at, Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
        QApplication.sendEvent(widget or editor.page.view.viewport(), event)


def overlap(areas):
    return any(one.intersects(other) for one, other in combinations(areas, 2))


@pytest.fixture
def campaign(editor, tmp_path):
    editor.window.projects.open(write_game(tmp_path / "pack", ("one", {}), ("three", {"position": [900, 380]})))
    return editor


@pytest.mark.parametrize(
    ("point", "order"),
    [
        (QPointF(300, 620), "one three hard one three"),
        (QPointF(580, 385), "one hard one three three"),  # on the trail
        (QPointF(900, 380), "one three hard one three"),  # on a stop
        (QPointF(1220, 180), "one three hard one three"),  # at the edge
    ],
)
def test_levels_dropped_on_a_campaign_all_become_stops_side_by_side_in_one_step(campaign, point, order):
    drop_all(campaign, LEVELS, point)
    stops = campaign.root.stops
    assert [stop.level.removesuffix(".scene.toml") for stop in stops] == order.split()
    assert not overlap([campaign.level_editor.area_of([stop]) for stop in stops])
    assert all(campaign.level_editor.bounds.contains(QPointF(*stop.origin)) for stop in stops)
    assert len(campaign.document.selection) == 3
    campaign.run("edit.undo")
    assert (len(campaign.root.stops), campaign.document.is_modified) == (2, False)


def test_a_file_that_cannot_be_placed_is_named_and_the_rest_are_placed(campaign):
    drop_all(campaign, [MAP, "hard.scene.toml", "project.toml"], QPointF(300, 620))
    assert len(campaign.root.stops) == 3
    assert "its own levels" in campaign.page.pointed.text()
    assert "project.toml" in campaign.page.pointed.text()


def test_a_drop_that_is_refused_whole_leaves_the_history_alone(campaign):
    drop_all(campaign, LEVELS, QPointF(300, 620))
    campaign.run("edit.undo")
    drop_all(campaign, [MAP, "project.toml"], QPointF(300, 620))
    assert (campaign.document.history.canUndo(), campaign.document.history.canRedo()) == (False, True)


@pytest.mark.parametrize("on_the_tree", [False, True])
def test_prefabs_dropped_on_a_world_stand_apart_and_are_one_step(world, folder, on_the_tree):
    paths = [f"{name}.scene.toml" for name in "abc"]
    for path in paths:
        (folder / path).write_text(VAULT)
    tree = world.tree.viewport()
    drop_all(world, paths, *((tree.rect().bottomRight(), tree) if on_the_tree else ((1, 2),)))
    assert not overlap([world.level_editor.area_of([world.node(name)]) for name in "abc"])
    world.run("edit.undo")
    assert world.outline() == ["  walls", "  start"]


def test_pictures_and_a_tileset_dropped_on_a_world_are_one_step(world, folder):
    for name in ("a", "b"):
        Image.new("RGB", (64, 32), "red").save(folder / f"{name}.png")
    (folder / "t.tileset.toml").write_text('format = 1\nimage = "a.png"\nsize = [2, 1]\n')
    drop_all(world, ["a.png", "t.tileset.toml", "b.png"], (1, 2))
    assert [world.node(name).offset for name in "ab"] == [(32, 64), (96, 64)]
    assert world.node("walls").tilesets == ("t.tileset.toml",)
    world.run("edit.undo")
    assert (world.outline(), world.node("walls").tilesets) == (["  walls", "  start"], ())
