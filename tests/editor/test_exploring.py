"""The Explore tab of the Replay panel."""

import pytest

from tests.explore.support import write_game
from tests.game.support import edit


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game")


@pytest.fixture
def panel(editor, game):
    editor.window.projects.open(game)
    return editor.window.docks.panels["replay"].bring_up()


def test_each_finding_opens_its_replay(editor, game, panel, qtbot):
    edit(
        game / "level.scene.toml",
        "[nodes.end]",
        '[nodes.box]\ntype = "Chest"\nname = "<b>Box"\nposition = [16, 16]\nkey = "llave_plata"\n\n[nodes.end]',
    )
    editor.run("replay.explore")
    tab = panel.explore
    assert (panel.side.currentWidget(), tab.bar.isVisible(), tab.run.isEnabled()) == (tab, True, False)
    qtbot.waitUntil(lambda: not tab.is_busy, timeout=60_000)
    won, stuck = (tab.findings.item(row) for row in range(tab.findings.count()))
    assert (won.text()[:4], stuck.text()[:36]) == ("Won:", "Stuck: The bot stops at level/<b>Box")
    for item, outcome in ((won, "won"), (stuck, "playing")):
        editor.click_item(tab.findings, item)
        qtbot.waitUntil(lambda: not panel.task.is_busy, timeout=60_000)
        assert (panel.session.now.recorder.run.outcome, panel.session.problems) == (outcome, [])
    assert panel.session.now.length - panel.playback_view.ticks == 4 * 60


def test_it_can_be_stopped_and_a_broken_game_is_named(editor, game, panel, qtbot):
    tab = panel.explore
    editor.run("replay.explore")
    editor.run("replay.explore_stop")
    assert (tab.is_busy, tab.status.text(), tab.cancel.isEnabled()) == (False, "Exploring was stopped.", False)
    edit(game / "level.scene.toml", '"Altar"', '"Alter"')
    editor.run("replay.explore")
    qtbot.waitUntil(lambda: not tab.is_busy, timeout=60_000)
    assert tab.status.text().startswith("The game cannot be explored: ")
    assert "level.scene.toml" in tab.status.text()


def test_the_locks_are_tried_on_request_and_their_replay_asserts_them(editor, game, qtbot):
    editor.window.projects.open(game)
    dock = editor.window.docks.panels["replay"]
    dock.reveal()
    editor.activate()
    panel, height = dock.content, dock.height()
    panel.explore.locks.trigger()
    editor.run("replay.explore")
    qtbot.waitUntil(lambda: not panel.explore.is_busy, timeout=60_000)
    assert dock.height() > height
    editor.click_item(panel.explore.findings, panel.explore.findings.item(1))
    qtbot.waitUntil(lambda: not panel.task.is_busy, timeout=60_000)
    [result] = panel.session.result.assertions
    assert (result.assertion.condition, result.holds) == ("saw(exit_locked:end)", True)
