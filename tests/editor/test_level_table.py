import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.analysis.playtest.executors import InlineExecutor
from ofrenda_editor.document import workspace
from ofrenda_editor.kinds.campaign.layout import campaign_through
from tests.editor.driver import LEFT
from tests.editor.level_table import click_cells, column_of, shown, type_in, type_text
from tests.editor.test_playtest import PATIENCE
from tests.playtest.support import collect_goal_board, underlay_goal_board
from tests.support import world_text

LEVELS = {
    "level 1": collect_goal_board(60, moves=3, tags=["boss"]),
    "level 2": "# kept\n" + collect_goal_board(1, moves=10, notes='"ask inés"'),
    "level 10": underlay_goal_board(moves=12, status='"done"'),
}


@pytest.fixture
def page(editor, tmp_path, qtbot):
    (game := tmp_path / "game").mkdir()
    for name, text in LEVELS.items():
        (game / f"{name}.scene.toml").write_text(text, encoding="utf-8")
    (game / "project.toml").write_text('format = 1\nmain_scene = "level 1.scene.toml"\n')
    editor.window.projects.open(game)
    playtests = editor.window.docks.panels["playtest"].bring_up().playtests
    playtests.service.runner.executor = InlineExecutor()
    playtests.service.choose("greedy", 10)
    playtests.pages.setCurrentIndex(2)
    page = playtests.table
    page.game, page.playtests = game, playtests
    page.settle = lambda: qtbot.waitUntil(lambda: playtests.overview.is_done, timeout=PATIENCE)
    page.settle()
    return page


def files(page):
    return {file.name: file.read_bytes() for file in page.game.glob("*.toml")}


def sort_by(table, heading):
    header, column = table.horizontalHeader(), column_of(table, heading)
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(column) + 12, 8))


def test_levels_sort_as_numbers_and_pass_every_filter(page, editor):
    table, filters = page.view, page.filters
    assert shown(table, "Level") == list(LEVELS)
    assert shown(table, "Introduces") == ["Collecting pieces", "", "Carpet"]
    assert filters.mechanic.itemText(1) == "Collecting pieces: from level 1, in 2 levels"
    sort_by(table, "Win rate")
    assert shown(table, "Level")[0] == "level 1"
    sort_by(table, "Moves")
    sort_by(table, "Moves")
    assert shown(table, "Moves") == ["12", "10", "3"]
    editor.pick(filters.mechanic, filters.mechanic.itemText(1))
    assert (shown(table, "#"), filters.count.text()) == (["2", "1"], "2 of 3 levels")
    editor.type(filters.search, "ines")
    assert shown(table, "Level") == ["level 2"]
    editor.pick(filters.tag, "boss")
    assert (shown(table, "Level"), page.empty.isVisible()) == ([], True)


def test_many_cells_change_in_one_undo_step_and_no_tab_opens(page, editor):
    table, before = page.view, files(page)
    click_cells(table, "Moves", [0])
    editor.keys("Ctrl+A")
    type_text("+2")
    assert shown(table, "Moves") == ["5", "12", "14"]
    assert (len(editor.window.tabs.workspace.documents), editor.root.moves) == (1, 5)
    assert files(page)["level 2.scene.toml"] == before["level 2.scene.toml"].replace(b"moves = 10", b"moves = 12")
    editor.run("edit.undo")
    page.settle()
    assert (files(page), shown(table, "Moves")) == (before, ["3", "10", "12"])

    type_in(table, "Goal 1", [0, 2], "-50%")
    assert [text.split(" · ")[0] for text in shown(table, "Goal 1")] == ["30", "1", "All"]
    changed, editor.answers = files(page), ["OK"]
    type_in(table, "Colours", [0, 1], "9")
    assert ("from 3 to 6" in editor.asked[-1], len(editor.asked), files(page)) == (True, 1, changed)


def test_an_edit_of_many_levels_and_its_undo_show_their_progress(page, editor, monkeypatch):
    monkeypatch.setattr(workspace, "_MANY_FILES", 3)
    dialog, seen, before = editor.window.projects.file_progress, [], files(page)
    editor.window.tabs.workspace.progressed.connect(lambda: dialog.isVisible() and seen.append(dialog.caption.text()))
    type_in(page.view, "Moves", [0, 1], "+1")
    assert seen == []
    type_in(page.view, "Moves", [0, 1, 2], "+1")
    assert seen == ["Reading the levels…", "Editing the scenes…", "Writing the files…"]
    assert (shown(page.view, "Moves"), dialog.isVisible()) == (["5", "12", "13"], False)
    editor.activate()
    editor.run("edit.undo")
    editor.activate()
    editor.run("edit.undo")
    assert (seen[3:], files(page), dialog.isVisible()) == (seen[1:3], before, False)


def test_the_table_says_that_it_is_reading_until_it_has_listed_another_project(page, editor, tmp_path):
    seen, other = [], shutil.copytree(page.game, tmp_path / "other")
    page.playtests.overview.changed.connect(lambda: page.empty.isHidden() or seen.append(page.empty.text()))
    editor.window.projects.open(other)
    page.settle()
    assert (set(seen), page.empty.isHidden()) == ({"Reading the levels…"}, True)


def test_extra_moves_are_not_offered_beside_a_bubble_field(page, editor):
    playtests, offered = page.playtests, []
    editor.window.tabs.workspace.edits.create_scene("field.scene.toml", BubbleField.starter())
    for scene, index in (("field", 0), ("field", 2), ("level 1", 0)):
        editor.window.tabs.open_scene(f"{scene}.scene.toml")
        playtests.pages.setCurrentIndex(index)
        offered.append(not playtests.extra_moves.isHidden())
    assert offered == [False, True, True]


def test_notes_tags_and_status_are_kept_in_the_level_and_cost_no_playtest(page, editor):
    table, entries = page.view, page.playtests.overview.entries
    tests = [entry.test for entry in entries]
    type_in(table, "Tags", [0, 1], "+ice, +new")
    type_in(table, "Tags", [0, 1, 2], "-new")
    type_in(table, "Notes", [2], "<b>Too long</b>")
    type_in(table, "Target", [2], "30")
    click_cells(table, "Status", [0, 1])
    editor.keys("F2")
    editor.pick(QApplication.focusWidget(), "In review")
    page.settle()
    assert shown(table, "Tags") == ["boss, ice", "ice", ""]
    assert shown(table, "Status") == ["In review", "In review", "Finished"]
    assert shown(table, "Notes") == ["", "ask inés", "<b>Too long</b>"]
    assert (editor.root.tags, editor.root.status, entries[2].target) == (("boss", "ice"), "review", 0.3)
    assert [entry.test for entry in entries] == tests


def test_cells_are_copied_pasted_and_reset_as_in_a_spreadsheet(page, editor):
    table, before = page.view, files(page)
    click_cells(table, "Moves", [0, 1])
    editor.keys("F2")
    type_text("")
    assert files(page) == before
    editor.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "3\n10\n"
    QApplication.clipboard().setText("7\trework\r\n8\tFinished\r\n9\t\r\n")
    click_cells(table, "Moves", [1])
    editor.keys("Ctrl+V")
    assert (shown(table, "Moves"), shown(table, "Status")) == (["3", "7", "8"], ["Draft", "Rework", "Finished"])
    click_cells(table, "Tags", [0])
    editor.keys("Del")
    assert b"tags" not in files(page)["level 1.scene.toml"]


def test_pasting_a_text_too_long_for_any_cell_is_refused(page, editor):
    before, editor.answers = files(page), ["OK"]
    QApplication.clipboard().setText("x" * 200_000)
    click_cells(page.view, "Moves", [0])
    editor.keys("Ctrl+V")
    assert "The copied cells cannot be read." in editor.asked[-1]
    assert files(page) == before


def test_a_campaign_is_ordered_along_the_curve_in_one_step_and_its_world_and_lessons_stay(page, editor, qtbot):
    names = ["level 10", "lesson", "level 1", "world", "level 2"]
    (page.game / "lesson.scene.toml").write_text(LEVELS["level 1"])
    campaign = campaign_through([f"{name}.scene.toml" for name in names], "map.scene.toml")
    campaign.stops[4].stars_needed = 4
    (page.game / "world.scene.toml").write_text(world_text("... ..."))
    (page.game / "map.scene.toml").write_bytes(write_scene(Scene(campaign, "map.scene.toml")))
    editor.window.tabs.workspace.refresh()
    editor.window.tabs.open_scene("map.scene.toml")
    before, places = editor.document.to_bytes(), [stop.origin for stop in editor.root.stops]

    editor.run("campaign.order")
    QTest.mouseClick(editor.page.findChild(QProgressDialog).findChild(QPushButton), LEFT)
    page.settle()
    assert editor.document.to_bytes() == before

    editor.run("campaign.order")
    qtbot.waitUntil(lambda: editor.document.is_modified, timeout=PATIENCE)
    stops = editor.root.stops
    assert [stop.name for stop in stops] == ["level 10", "lesson", "level 2", "world", "level 1"]
    assert ([stop.origin for stop in stops], [stop.stars_needed for stop in stops]) == (places, [0, 0, 0, 0, 4])
    editor.activate()
    editor.run("edit.undo")
    assert editor.document.to_bytes() == before


def test_calibrate_shows_predicted_beside_real_rates_and_keeps_the_bot_in_one_step(page, editor, qtbot, tmp_path):
    playtests, rows = page.playtests, ["level,attempts,wins", "nowhere,4,1"]
    for count in range(4, 9):
        (page.game / f"take{count}.scene.toml").write_text(collect_goal_board(count, moves=2))
        rows.append(f"take{count},100,{9 - count}")
    (sheet := tmp_path / "rates.csv").write_text("\n".join(rows))
    playtests.service.runs = 50
    calibrate, before = playtests.calibrate, files(page)
    playtests.pages.setCurrentIndex(playtests.pages.count() - 1)
    for is_cancelled in (True, False):
        editor.answers = [sheet]
        QTest.mouseClick(calibrate.bar.start, LEFT)
        if is_cancelled:
            QTest.mouseClick(calibrate.bar.cancel, LEFT)
        qtbot.waitUntil(calibrate.bar.start.isVisible, timeout=PATIENCE)
        assert calibrate.keep.isVisible() != is_cancelled
    problem, first = map(calibrate.list.topLevelItem, range(2))
    assert problem.text(0).startswith("rates.csv:2: No board")
    assert [first.text(column) for column in range(3)] == ["take4", "100", "5 %"]
    assert (len(calibrate.chart.points.getData()[0]), files(page)) == (5, before)
    assert "left out of the fit" in calibrate.summary.text()

    QTest.mouseClick(calibrate.keep, LEFT)
    settings, fitted = editor.window.tabs.workspace.project.settings, calibrate.calibrations[0].values
    assert {key: getattr(settings, key) for key in fitted} == fitted
    assert files(page) != before
    assert playtests.bot.currentText() == "Calibrated"
    editor.activate()
    editor.run("edit.undo")
    assert files(page) == before
