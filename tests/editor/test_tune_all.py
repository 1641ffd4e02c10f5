import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest

from ofrenda_editor.fields.form import RecordForm
from ofrenda_editor.panels.playtest import service
from ofrenda_editor.widgets.form import FormDialog
from tests.editor.driver import LEFT
from tests.editor.test_playtest import PATIENCE, mouse, pixel
from tests.playtest.support import collect_goal_board


@pytest.fixture
def playtests(editor, folder, monkeypatch):
    monkeypatch.setattr(service, "cpu_count", lambda: 1)
    (folder / "board.scene.toml").write_text(collect_goal_board(14, moves=4, target_win_rate=90))
    (folder / "closed.scene.toml").write_text(collect_goal_board(15, moves=21, target_win_rate=30))
    editor.window.projects.open(folder)
    playtests = editor.window.docks.panels["playtest"].bring_up().playtests
    playtests.service.choose("greedy", 30)
    playtests.editor = editor
    return playtests


def show(playtests, title):
    pages = playtests.pages
    index = next(index for index in range(pages.count()) if pages.tabText(index) == title)
    QTest.mouseClick(pages, LEFT, pos=pages.tabRect(index).center())


def work(qtbot, page):
    QTest.mouseClick(page.bar.start, LEFT)
    assert (page.bar.progress.isVisible(), page.bar.cancel.isVisible()) == (True, True)
    qtbot.waitUntil(page.bar.start.isVisible, timeout=PATIENCE)


def test_tune_all_lists_the_changes_and_applies_the_ticked_ones_in_one_step(playtests, qtbot, folder):
    editor, page = playtests.editor, playtests.tune_all
    (folder / "odd.scene.toml").write_text(collect_goal_board().replace(". . .", ". r:nothing .", 1))
    (folder / "steep.scene.toml").write_text(collect_goal_board(50, moves=2, target_win_rate=99))
    editor.window.tabs.workspace.refresh()
    show(playtests, "Tune All")
    QTest.mouseClick(page.limits, LEFT)
    dialog = page.findChild(FormDialog)
    editor.type(dialog.findChild(RecordForm).fields["tune_most_moves"].boxes[0], "12")
    dialog.accept()
    assert "tune_most_moves = 12" in (folder / "project.toml").read_text()
    before = {file: file.read_bytes() for file in folder.glob("*.toml")}

    work(qtbot, page)
    _, closed, odd, steep = map(page.list.topLevelItem, range(4))
    assert (closed.text(1), closed.text(2), closed.text(4).startswith("Moves 21 → ")) == ("30 %", "100 %", True)
    assert "Unknown special" in odd.text(4)
    assert (steep.text(4).startswith("99 % cannot be met"), steep.checkState(0)) == (True, Qt.CheckState.Unchecked)
    assert {file: file.read_bytes() for file in before} == before
    assert page.apply.text() == "Apply to 2 Levels"

    QTest.mouseClick(page.apply, LEFT)
    assert sorted(file.name for file in before if file.read_bytes() != before[file]) == [
        "board.scene.toml",
        "closed.scene.toml",
    ]
    assert (editor.root.moves > 4, editor.document.is_modified, page.apply.isVisible()) == (True, False, False)
    editor.run("edit.undo")
    assert ({file: file.read_bytes() for file in before}, editor.root.moves) == (before, 4)


def test_tune_all_can_be_cancelled_and_leaves_a_level_that_was_edited_since(playtests, qtbot):
    editor, page = playtests.editor, playtests.tune_all
    show(playtests, "Tune All")
    QTest.mouseClick(page.bar.start, LEFT)
    QTest.mouseClick(page.bar.cancel, LEFT)
    assert (page.list.topLevelItemCount(), page.bar.start.isVisible()) == (0, True)  # it had not listed them yet
    page.queue.progressed.connect(page.bar.cancel.click, Qt.ConnectionType.SingleShotConnection)
    work(qtbot, page)
    assert (page.list.topLevelItem(1).text(4), page.apply.isVisible()) == ("Cancelled", False)
    assert not playtests.service.runner.waiting

    work(qtbot, page)
    editor.select(editor.root.name)
    editor.type(editor.fields["colors"].boxes[0], "4")
    QTest.mouseClick(page.apply, LEFT)
    assert page.bar.status.text() == "Changed 1 level. 1 had been edited, and was left."
    assert (editor.root.moves, page.list.topLevelItem(0).text(4)) == (4, "It has changed since it was tuned.")


def test_tune_all_goes_on_behind_another_panel(playtests, qtbot):
    page, docks = playtests.tune_all, playtests.editor.window.docks.panels
    show(playtests, "Tune All")
    QTest.mouseClick(page.bar.start, LEFT)
    docks["data"].bring_up()
    qtbot.waitUntil(lambda: not (docks["playtest"].is_up or page.bar.start.isHidden()), timeout=PATIENCE)
    assert page.apply.text() == "Apply to 2 Levels"


def test_explain_offers_an_edit_which_is_one_undo_step(playtests, qtbot):
    editor, page = playtests.editor, playtests.explain
    show(playtests, "Explain")
    work(qtbot, page)
    assert ("down to skill" in page.skill.text(), page.boosters.topLevelItemCount()) == (True, 4)
    (item,) = page.edits.findItems("Colours 5 → 4", Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(page.edits.viewport(), LEFT, pos=page.edits.visualItemRect(item).center())
    QTest.mouseClick(page.apply, LEFT)
    assert (editor.root.colors, page.found, page.hint.isVisible()) == (4, None, True)
    editor.run("edit.undo")
    assert editor.root.colors == 5

    QTest.mouseClick(page.bar.start, LEFT)
    editor.window.docks.panels["playtest"].close()
    assert not page.queue.is_busy


def test_the_curve_is_made_a_sawtooth_and_then_drawn_point_by_point(playtests, qtbot, folder):
    editor, chart = playtests.editor, playtests.curve
    for name in ("board", "closed", "d", "e"):
        (folder / f"{name}.scene.toml").write_text(collect_goal_board(3))
    editor.window.tabs.workspace.refresh()
    show(playtests, "Project")

    def shows(*targets):
        qtbot.waitUntil(lambda: [round(100 * y) for y in chart.target.getData()[1]] == list(targets), timeout=PATIENCE)

    def spot(level, rate):
        return pixel(chart.plot, level - 1, rate / 100)

    def drawn(at):
        return round(100 * chart.plot.getViewBox().mapSceneToView(chart.plot.mapToScene(at)).y())

    shows(90, 73, 57, 40)
    editor.type(chart.editor.boxes["first_win_rate"], "40")
    editor.pick(chart.editor.shape, "Sawtooth")
    shows(55, 48, 40, 32)
    editor.type(chart.editor.boxes["tooth_levels"], "3")
    shows(55, 40, 25, 55)
    editor.pick(chart.editor.shape, "Point by point")
    qtbot.waitUntil(lambda: chart.editor.is_drawing)
    shows(55, 40, 25, 55)

    QTest.mouseClick(chart.plot.viewport(), LEFT, pos=spot(2, 80))
    shows(55, high := drawn(spot(2, 80)), 25, 55)
    mouse(chart.plot, QEvent.Type.MouseButtonPress, spot(4, 55))
    for rate in (40, 20, 10):
        qtbot.wait(20)  # pyqtgraph drops moves that come too quickly
        mouse(chart.plot, QEvent.Type.MouseMove, spot(4, rate))
    mouse(chart.plot, QEvent.Type.MouseButtonRelease, spot(4, 10))
    qtbot.waitUntil(lambda: chart.target.getData()[1][3] == pytest.approx(0.1, abs=0.021))
    editor.run("edit.undo")
    shows(55, high, 25, 55)
    QTest.mouseClick(chart.plot.viewport(), Qt.MouseButton.RightButton, pos=spot(1, 55))
    shows(high, high, 25, 55)

    show(playtests, "Level")
    qtbot.waitUntil(lambda: playtests.level.tuner.target.value() == high, timeout=PATIENCE)
    editor.run("edit.undo")
    qtbot.waitUntil(lambda: playtests.level.tuner.target.value() == 55, timeout=PATIENCE)


def test_a_chart_with_no_data_says_so(playtests, qtbot, folder):
    level = playtests.level
    assert [chart.notice.text() for chart in (level.limits, level.bars)] == ["No runs yet"] * 2
    qtbot.waitUntil(lambda: not (level.limits.notice.text() or level.bars.notice.text()), timeout=PATIENCE)
    playtests.editor.run("scene.close")
    for name in ("board", "closed"):
        (folder / f"{name}.scene.toml").unlink()
    playtests.editor.window.tabs.workspace.refresh()
    show(playtests, "Project")
    qtbot.waitUntil(lambda: "no boards or bubble fields" in playtests.curve.notice.text())
