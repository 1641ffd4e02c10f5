"""Soft locks in Problems and on the map, and the Progression panel."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda_editor.kinds.world.live_proof import LiveProof
from tests.editor.driver import LEFT, NO_KEYS
from tests.world.support import at, chest, node, spawn
from tests.world.test_soft_locks import END, KEY, door, hall


@pytest.fixture
def game(editor, folder, qtbot):
    """The key is in the town, and both doors are in the crypt."""
    (folder / "data").mkdir(exist_ok=True)
    for path, text in {
        "project.toml": 'format = 1\nmain_scene = "town.scene.toml"\n',
        "data/variables.toml": "format = 1\n[keys]\n",
        "town.scene.toml": hall(
            chest(at(4), **KEY), spawn(at(0)), node("down", "Exit", at(9, 1), to="crypt.scene.toml", when="keys > 0")
        ),
        "crypt.scene.toml": hall(door("side", 1), chest(at(0), "loot", contents=["atole"]), door("main", 9), END),
    }.items():
        (folder / path).write_text(text)
    editor.window.projects.open(folder / "town.scene.toml")
    qtbot.waitUntil(lambda: "Soft lock" in "".join(editor.problems()), timeout=60_000)
    return editor


def test_a_click_on_a_soft_lock_draws_its_steps_in_each_world_until_it_is_mended(game, qtbot):
    docks, live = game.window.docks, LiveProof.of(game.window.tabs.workspace)
    plain, listed = game.cell_image((4, 0)), docks.problem_list
    docks.problems.raise_()
    game.click_item(listed, listed.topLevelItem(0))
    row = listed.topLevelItem(0)
    assert row.isExpanded()
    assert (game.document.path, game.document.selection[0].id) == ("crypt.scene.toml", "side")
    assert [row.child(n).text(1) for n in range(row.childCount())] == [
        "1. Open chest",
        "2. Go through down",
        "3. Open side",
    ]
    game.click_item(listed, row.child(1))
    assert (game.document.path, game.document.selection[0].id) == ("town.scene.toml", "down")
    drawn = game.cell_image((4, 0))
    listed.topLevelItem(0).setExpanded(False)
    assert drawn != game.cell_image((4, 0)) == plain

    atlas = docks.panels["atlas"].bring_up().map
    qtbot.waitUntil(lambda: atlas.state.chart.is_charted and not atlas.state.chart.is_busy, timeout=60_000)
    bare = atlas.view.grab().toImage()
    live.show_steps(live.problems["crypt.scene.toml"][0].steps)
    assert atlas.view.grab().toImage() != bare

    game.window.tabs.open_scene("crypt.scene.toml", "side")
    game.run("node.delete")
    qtbot.waitUntil(lambda: "Soft lock" not in "".join(game.problems()), timeout=60_000)
    assert live.steps == ()


def test_the_progression_panel_marks_what_is_optional_and_a_click_goes_to_it(game):
    panel = game.window.docks.panels["progression"].bring_up()
    QApplication.processEvents()
    view = panel.view
    assert panel.summary.text() == "1 soft lock was found."
    assert "Every fight can be won" in panel.assumptions.text()
    cards = {card.title: (card.standing, area) for card, area in zip(view.unlocks.cards, view.areas, strict=True)}
    assert [cards[title][0] for title in ("town", "chest", "crypt", "loot")] == ["needed"] * 3 + ["optional"]
    assert len({(area.x(), area.y()) for area in view.areas}) == len(view.areas)
    view.fit()
    QTest.mouseClick(view.viewport(), LEFT, NO_KEYS, view.mapFromScene(cards["loot"][1].center()))
    assert (game.document.path, game.document.selection[0].id) == ("crypt.scene.toml", "loot")
