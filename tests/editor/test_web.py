"""Run in Browser, and the Export dialog's preset for the web."""

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from ofrenda.game.opening import open_path
from ofrenda_editor.exchange.web.bytecode import unzipped
from ofrenda_editor.exchange.web.server import SiteServer
from ofrenda_editor.shell.export import browser_run
from tests.editor.driver import LEFT
from tests.web.support import fetch, manifest_in, stand_in_for_the_player


@pytest.fixture
def browser(monkeypatch, tmp_path):
    """Lists the server behind each address that is opened."""

    def serve(files):
        servers.append(SiteServer(files))
        return servers[-1]

    def open_url(url):
        opened.append(next(server for server in servers if server.url == url.toString()))
        return True

    servers, opened = [], []
    stand_in_for_the_player(monkeypatch, tmp_path / "template")
    monkeypatch.setattr(browser_run, "SiteServer", serve)
    monkeypatch.setattr(QDesktopServices, "openUrl", open_url)
    yield opened
    for server in servers:
        server.close()


def served_game(server):
    return fetch(server, "/" + manifest_in(fetch(server, "/")[1])["files"]["game"]["url"])[1]


def test_run_in_browser_serves_unsaved_edits_at_one_address(board, browser, qtbot, tmp_path):
    board.run("run.browser")
    qtbot.waitUntil(lambda: len(browser) == 1, timeout=60_000)
    board.activate()
    board.drag((0, 0))
    board.run("run.browser")
    qtbot.waitUntil(lambda: len(browser) == 2, timeout=60_000)
    (archive := tmp_path / "served.ofrenda").write_bytes(served_game(browser[0]))
    assert browser[0] is browser[1]
    assert open_path(archive).project.load_scene("board.scene.toml").root.grid[0, 0] == "r"


def test_a_game_that_cannot_start_opens_no_browser(editor, browser, folder, qtbot):
    (folder / "project.toml").write_text("format = 1\n")
    editor.window.projects.open(folder)
    editor.answers = ["OK"]
    editor.run("run.browser")
    qtbot.waitUntil(lambda: bool(editor.asked), timeout=60_000)
    assert ("no main scene" in editor.asked[0], browser) == (True, [])


def test_the_web_preset_writes_a_zip_and_plays_it(board, browser, qtbot, tmp_path):
    board.keys("Ctrl+E")
    dialog = board.dialog
    board.click_item(dialog.presets.list, dialog.presets.list.item(2))
    dialog.form.fields["zip"].findChild(QCheckBox).click()
    QTest.mouseClick(dialog.confirm, LEFT)
    qtbot.waitUntil(dialog.play.isVisible, timeout=60_000)
    QTest.mouseClick(dialog.play, LEFT)
    qtbot.waitUntil(lambda: bool(browser), timeout=60_000)
    assert browser[0].files == unzipped((tmp_path / "game-web.zip").read_bytes())
