import multiprocessing

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from ofrenda.graphics.geometry import Vec2
from ofrenda_editor.panels.replay.reports import page as report_page
from tests.editor.driver import LEFT
from tests.game.support import CRYPT, TRIP, VILLAGE, write_game
from tests.reports.support import hand_over, sitting


@pytest.fixture
def game(tmp_path):
    game = write_game(tmp_path / "trip")
    hand_over(game, "trip", sitting(game, TRIP, 150))
    return game


@pytest.fixture
def panel(editor, game):
    editor.window.projects.open(game)
    return editor.window.docks.panels["replay"].bring_up()


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(report_page, "cpu_count", lambda: 0)


def finish(qtbot, page):
    qtbot.waitUntil(lambda: not page.task.is_busy, timeout=60_000)


def rows(tree):
    return [tree.topLevelItem(n) for n in range(tree.topLevelItemCount())]


def test_the_viewport_is_tinted_while_coverage_is_shown(editor, panel, qtbot, in_this_process):
    def redness_of_guards():
        view = editor.window.tabs.page.view
        view.centerOn(304, 176)
        color = view.viewport().grab().toImage().pixelColor(view.mapFromScene(304, 176))
        return color.red() - color.green()

    editor.run("replay.coverage")
    finish(qtbot, panel.reports.coverage)
    editor.window.tabs.open_scene(CRYPT)
    tinted = redness_of_guards()
    editor.run("replay.coverage")
    assert tinted > redness_of_guards() + 20


def test_coverage_lists_what_is_missed_and_a_click_goes_to_it(editor, panel, qtbot, in_this_process):
    editor.run("replay.coverage")
    finish(qtbot, page := panel.reports.coverage)
    assert page.summary.text().startswith("1 replay covers")

    def click_first_of(heading):
        group = next(row for row in rows(page.list) if row.text(0).startswith(heading))
        page.list.collapseAll()
        editor.click_item(page.list, group)
        editor.click_item(page.list, group.child(0))
        return group

    assert click_first_of("Exits taken: 1 / 2").childCount() == 1
    assert (editor.document.path, [node.id for node in editor.document.selection]) == (CRYPT, ["door"])

    picture = page.map.picture
    guards = picture.place.top_left + Vec2(304, 176) * (picture.place.width / picture.scene_map.bounds.width)
    color = picture.grab().toImage().pixelColor(*guards.rounded())
    assert color.red() > color.green() + 30
    QTest.mouseClick(picture, LEFT, pos=QPoint(*guards.rounded()))
    assert [node.id for node in editor.document.selection] == ["guards"]

    page.show_covered.click()
    assert click_first_of("Exits taken").childCount() == 2
    click_first_of("Combinations made")
    assert editor.window.docks.panels["data"].built.table.name == "combinations"


def test_cancel_ends_the_workers_and_the_toggle_goes_back_to_the_replay(editor, panel, qtbot):
    page, others = panel.reports.coverage, set(multiprocessing.active_children())
    editor.run("replay.coverage")
    next(page.task._run.steps)
    workers = set(multiprocessing.active_children()) - others
    assert workers
    page.bar.cancel.click()
    assert (page.bar.status.text(), page.result, page.save_csv.isEnabled()) == ("Cancelled", None, False)
    assert not any(worker.is_alive() for worker in workers)
    editor.run("replay.coverage")
    assert panel.timeline.isVisible()


def test_players_sums_a_folder_up_and_saves_it(editor, panel, game, tmp_path, qtbot, monkeypatch, in_this_process):
    sent, noted = tmp_path / "sent", sitting(game, TRIP, 150)
    noted.note("<b>lost</b>")
    hand_over(sent, "ana/1", noted)
    hand_over(sent, "ana/2", sitting(game, "0 press right", 20, seed=2))
    (sent / "junk.replay.toml").write_text("=")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(sent))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, title, name, kind: (name, ""))
    editor.run("replay.players")
    finish(qtbot, page := panel.reports.players)
    village, altar = rows(page.funnel)[:2]
    assert (village.text(1), altar.text(1), altar.text(2), altar.text(4)) == ("2 (100 %)", "1 (50 %)", "1", "100 %")
    assert page.map.picture.scene_map.node.scene.path == VILLAGE
    assert [row.text(0) for row in (*rows(page.notes), *rows(page.left_out))] == ["<b>lost</b>", "junk.replay.toml"]

    page.by_folder.click()
    finish(qtbot, page)
    assert "Players: 1." in page.summary.text()
    for button in (page.save_csv, page.save_page):
        button.click()
        finish(qtbot, page)
    assert "attempts,wins" in (tmp_path / "players.csv").read_text("utf-8")
    assert "&lt;b&gt;lost" in (tmp_path / "players.html").read_text("utf-8")

    page.lists.setCurrentWidget(page.notes)
    editor.click_item(page.notes, rows(page.notes)[0], double=True)
    qtbot.waitUntil(lambda: panel.session is not None, timeout=60_000)
    assert panel.timeline.isVisible()
