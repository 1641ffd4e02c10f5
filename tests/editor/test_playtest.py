import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda_editor.panels.playtest import service
from tests.editor.driver import LEFT, NO_KEYS
from tests.editor.level_table import shown, type_in
from tests.playtest.support import collect_goal_board, job_of, run_playtest, underlay_goal_board

PATIENCE = 60_000


@pytest.fixture
def playtests(editor, folder, monkeypatch):
    monkeypatch.setattr(service, "cpu_count", lambda: 1)
    (folder / "board.scene.toml").write_text(underlay_goal_board(moves=12))
    editor.window.projects.open(folder)
    playtests = editor.window.docks.panels["playtest"].bring_up().playtests
    playtests.service.choose("greedy", 100)
    playtests.editor, playtests.folder = editor, folder
    return playtests


def settled(qtbot, playtests):
    level = playtests.level

    def is_drawn():
        return level.test and level.test.is_done and not level.readout.is_stale and level.readout.estimate.runs == 100

    qtbot.wait(200)
    qtbot.waitUntil(lambda: bool(is_drawn()), timeout=PATIENCE)
    qtbot.wait(120)
    return level.readout.estimate


def pixel(plot, x, y):
    return plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y)))


def mouse(plot, kind, at):
    moving = kind == QEvent.Type.MouseMove
    held = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else LEFT
    event = QMouseEvent(kind, at, plot.mapToGlobal(at), Qt.MouseButton.NoButton if moving else LEFT, held, NO_KEYS)
    QApplication.sendEvent(plot.viewport(), event)


def test_until_it_is_shown_the_panel_costs_nothing():
    script = """
import multiprocessing, sys
from PySide6.QtWidgets import QApplication
app = QApplication([])
import ofrenda_editor.cli
from tests.editor.driver import Editor
from tests.support import SAMPLE
editor = Editor()
editor.window.projects.open(SAMPLE)
app.processEvents()
from ofrenda_editor.kinds.world.live_proof import proof_worker
others = [child for child in multiprocessing.active_children() if child.pid not in proof_worker().pids]
print(editor.page is not None, others, [m for m in sys.modules if "pyqtgraph" in m or "analysis.playtest" in m])
editor.finish()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True [] []"


def test_painting_blockers_lowers_the_rate_and_undo_brings_it_back_from_the_cache(playtests, qtbot):
    editor, before = playtests.editor, settled(qtbot, playtests)
    assert before == run_playtest(job_of(underlay_goal_board(moves=12), runs=100)).results.estimate
    assert "not people" in playtests.caveat.text()
    editor.brush("BlockerLayer:3")
    editor.drag((0, 4), (6, 4))
    after = settled(qtbot, playtests)
    assert after.interval[1] < before.interval[0]
    assert playtests.level.readout.lines()[3].startswith(f"Before: {before.wins} %  ▼")
    assert editor.window.docks.panels["playtest"].windowTitle() == f"Playtest ({after.wins} %)"

    while editor.document.is_modified:
        editor.run("edit.undo")
    assert settled(qtbot, playtests) == before
    assert playtests.level.test.seconds == 0

    pids = playtests.service.executor.pool.pids
    editor.answers = ["Don't Save"]
    editor.window.close()
    assert not any(map(psutil.pid_exists, pids))


def test_dragging_the_line_sets_the_limit_in_one_step_and_tuning_sets_it_with_the_stars(playtests, qtbot):
    editor, level, plot = playtests.editor, playtests.level, playtests.level.limits.plot
    settled(qtbot, playtests)
    curve = level.test.results.curve(60)
    mouse(plot, QEvent.Type.MouseButtonPress, pixel(plot, 12, 0.8))
    for limit in (15, 18, 20):
        qtbot.wait(20)  # pyqtgraph drops moves that come too quickly
        mouse(plot, QEvent.Type.MouseMove, pixel(plot, limit, 0.8))
    assert (editor.root.moves, level.readout.estimate) == (20, curve[20])
    mouse(plot, QEvent.Type.MouseButtonRelease, pixel(plot, 20, 0.8))
    assert settled(qtbot, playtests) == curve[20]
    editor.run("edit.undo")
    assert (editor.root.moves, editor.document.is_modified) == (12, False)

    settled(qtbot, playtests)
    editor.type(level.tuner.target, "30")
    QTest.mouseClick(level.tuner.start, LEFT)
    qtbot.waitUntil(level.tuner.apply.isVisible, timeout=PATIENCE)
    assert "fresh seeds" in level.note.text()
    editor.page.view.setFocus()
    apply = level.tuner.apply
    QTest.mouseClick(editor.window.windowHandle(), LEFT, pos=apply.mapTo(editor.window, apply.rect().center()))
    assert (editor.root.moves < 12, editor.page.view.hasFocus()) == (True, True)
    assert 0 == editor.root.one_star < editor.root.two_stars < editor.root.three_stars
    assert settled(qtbot, playtests).rate == pytest.approx(0.3, abs=playtests.service.precision)
    editor.run("edit.undo")
    assert (editor.root.moves, editor.root.three_stars) == (12, 0)


def test_the_heat_map_covers_the_board_and_a_bar_opens_its_run(playtests, qtbot):
    editor, level = playtests.editor, playtests.level
    settled(qtbot, playtests)
    top, corner = editor.cell_image((3, 0)), editor.cell_image((0, 6))
    editor.pick(level.heat_chooser, "Goal cells left in losses")
    assert editor.cell_image((3, 0)) == top
    assert editor.cell_image((0, 6)) != corner
    editor.pick(level.heat_chooser, "Clears in a run")
    assert editor.cell_image((3, 0)) != top

    editor.pick(level.bars.chooser, "Moves left at a win")
    qtbot.wait(50)
    at = pixel(level.bars.plot, 3, 0.5)
    for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
        mouse(level.bars.plot, kind, at)
    replays = editor.window.docks.panels["replay"].built
    qtbot.waitUntil(lambda: bool(replays.session and replays.session.is_complete), timeout=PATIENCE)
    assert replays.session.now.samples[-1][2]["moves_left"] == 3


def test_a_world_and_a_broken_board_say_why_they_are_not_played(playtests, qtbot):
    playtests.editor.window.tabs.open_scene("world.scene.toml")
    playtests.editor.window.docks.panels["playtest"].reveal()  # a world has no tab for it
    qtbot.waitUntil(lambda: playtests.level.hint.isVisible() and "Open a board" in playtests.level.hint.text())
    (playtests.folder / "odd.scene.toml").write_text(collect_goal_board().replace(". . .", ". r:nothing .", 1))
    playtests.editor.window.tabs.open_scene("odd.scene.toml")
    qtbot.waitUntil(lambda: "Unknown special" in playtests.level.hint.text())
    assert playtests.level.test is None


def test_the_project_view_flags_a_spike_which_an_edit_in_the_table_removes(playtests, qtbot):
    editor, overview = playtests.editor, playtests.overview
    (playtests.folder / "a.scene.toml").write_text(collect_goal_board(8, moves=5))
    (playtests.folder / "c.scene.toml").write_text(collect_goal_board(24, moves=3))

    def played_through():
        qtbot.wait(400)
        qtbot.waitUntil(lambda: overview.is_done, timeout=PATIENCE)

    playtests.pages.setCurrentIndex(1)
    played_through()
    assert [entry.title for entry in overview.entries] == ["a", "board", "c"]
    assert [entry.target for entry in overview.entries] == pytest.approx([0.9, 0.65, 0.4])
    assert overview.entries[2].verdict == "spike"
    assert 2 in playtests.curve.flags.getData()[0]
    assert all(entry.picture for entry in overview.entries)

    playtests.pages.setCurrentIndex(2)
    table = playtests.table.view
    assert [shown(table, heading)[2] for heading in ("Level", "Target", "Moves")] == ["c", "40 % · Spike", "3"]
    type_in(table, "Moves", [2], "8")
    played_through()
    assert overview.entries[2].verdict == ""

    playtests.pages.setCurrentIndex(1)
    played_through()
    editor.type(playtests.curve.editor.boxes["last_win_rate"], "95")
    played_through()
    assert overview.entries[2].verdict == "spike"
    assert "last_win_rate = 95" in (playtests.folder / "project.toml").read_text()
    editor.run("scene.save_all")


def test_a_levels_own_target_steers_tune_and_the_project_view_and_tune_sets_a_time_limit(playtests, qtbot):
    editor, level, overview = playtests.editor, playtests.level, playtests.overview
    editor.select(editor.root.name)
    editor.type(editor.fields["time_limit"].boxes[0], "30")
    editor.type(editor.fields["target_win_rate"].boxes[0], "35")
    QTest.mouseClick(playtests.extra_moves, LEFT, pos=QPoint(6, playtests.extra_moves.height() // 2))
    playtests.service.runs = 100
    settled(qtbot, playtests)
    assert (level.tuner.target.value(), level.test.job.options.extra_moves) == (35, True)
    assert "they have 10 moves" in level.note.text()
    QTest.mouseClick(level.tuner.start, LEFT)
    qtbot.waitUntil(level.tuner.apply.isVisible, timeout=PATIENCE)
    tuned = level.tuner.tuned
    QTest.mouseClick(level.tuner.apply, LEFT)
    assert (editor.root.time_limit, editor.root.moves) == (3 * tuned.moves, 12)
    assert abs(tuned.check.rate - 0.35) < 0.2

    playtests.pages.setCurrentIndex(2)
    qtbot.waitUntil(lambda: [entry.target for entry in overview.entries] == [0.35], timeout=PATIENCE)
    qtbot.waitUntil(lambda: shown(playtests.table.view, "Target") != [], timeout=PATIENCE)
    type_in(playtests.table.view, "Target", [0], "0")
    qtbot.waitUntil(lambda: overview.entries[0].target == 0.9, timeout=PATIENCE)
    assert b"target_win_rate" not in editor.document.to_bytes()


def test_behind_another_panel_the_tab_follows_edits_until_the_dock_is_closed(playtests, qtbot):
    editor, before = playtests.editor, settled(qtbot, playtests)
    docks = editor.window.docks.panels
    docks["data"].bring_up()
    qtbot.waitUntil(lambda: not docks["playtest"].is_up)
    assert docks["playtest"].windowTitle() == f"Playtest ({before.wins} %)"
    editor.brush("BlockerLayer:3")
    editor.drag((0, 4), (6, 4))
    after = settled(qtbot, playtests)
    assert after.wins < before.wins
    assert docks["playtest"].windowTitle() == f"Playtest ({after.wins} %)"
    docks["playtest"].close()
    assert docks["playtest"].windowTitle() == "Playtest"
