import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.checks import file_problems
from ofrenda_editor.analysis.playtest.executors import InlineExecutor
from ofrenda_editor.analysis.playtest.pacing import curve_targets
from ofrenda_editor.kinds.board.generate.recipe import mechanics_of, outline_of
from ofrenda_editor.panels.playtest import service
from tests.generate.support import tune_roughly
from tests.support import node_text

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    tune_roughly(monkeypatch)
    monkeypatch.setattr(service, "PoolExecutor", lambda size, in_background: InlineExecutor())


def open_dialog(editor, count, *mechanics):
    editor.run("board.generate")
    dialog = editor.dialog
    dialog.form.count.setValue(count)
    editor.pick(dialog.form.example, "None")
    for mechanic, box in dialog.form.mechanics.items():
        box.setChecked(mechanic.id in mechanics)
    return dialog


def press(qtbot, dialog, button):
    assert button.isEnabled()
    button.click()
    qtbot.waitUntil(lambda: not dialog.stop.isEnabled(), timeout=300_000)


def files_of(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.toml")}


def test_a_campaign_on_a_sawtooth_is_one_undo_step(board, folder, qtbot, tmp_path):
    before = files_of(folder)
    dialog = open_dialog(board, 3, "underlay", "clay")
    board.pick(dialog.form.campaign, "A new campaign")
    dialog.form.curve.fields["curve"].edited.emit("sawtooth")
    dialog.form.curve.fields["tooth_levels"].edited.emit(2)
    press(qtbot, dialog, dialog.generate)
    assert (dialog.status.text(), files_of(folder)) == ("3 of 3 on target", before)
    board.answers = [tmp_path / "sheet.png"]
    dialog.save_sheet.click()
    assert QImage(str(tmp_path / "sheet.png")).width() == 600
    dialog.keep.click()

    project = Project(Folder(folder))
    paths = [stop.path for stop in project.load_scene("generated/campaign.scene.toml").root.stops]
    levels = [project.load_scene(path).root for path in paths]
    targets = [level.target_win_rate for level in levels]
    assert targets == [round(100 * curve_targets(project)[path]) for path in paths]
    assert targets[0] > targets[1] < targets[2]
    mechanics = [[each.id for each in mechanics_of(level, project)] for level in levels]
    assert mechanics == [["underlay"], ["underlay"], ["clay"]]
    assert not any(file_problems(project, path) for path in [*paths, "generated/campaign.scene.toml"])
    assert board.document.path == "generated/campaign.scene.toml"
    board.run("edit.undo")
    assert (files_of(folder), (folder / "generated").exists()) == (before, False)
    assert board.document.path == "board.scene.toml"
    board.run("edit.redo")
    assert (folder / paths[2]).exists()


def test_boards_are_varied_and_discarded_and_join_an_open_campaign(editor, folder, qtbot):
    stop = node_text("first", "LevelStop", level="board.scene.toml", position=[99, 99])
    (folder / "map.scene.toml").write_text(f'format = 1\ntype = "Campaign"\n{stop}')
    editor.window.projects.open(folder / "map.scene.toml")
    dialog = open_dialog(editor, 2, "underlay")
    press(qtbot, dialog, dialog.generate)
    gallery, old = dialog.gallery, dialog.batch.cards[1].board
    editor.click_item(gallery, gallery.item(1))
    assert ("on fresh seeds" in dialog.details.text(), "off the curve" in dialog.details.text()) == (True, False)
    press(qtbot, dialog, dialog.vary)
    new = dialog.batch.cards[1].board
    assert new is not old
    assert (outline_of(new) == outline_of(old)).all()
    tick = gallery.visualItemRect(gallery.item(0)).bottomLeft() + QPoint(14, -10)
    QTest.mouseClick(gallery.viewport(), LEFT, pos=tick)
    assert (dialog.keep.text(), dialog.discard.text()) == ("Add 1 Board", "Keep")
    assert "off the curve" in dialog.details.text()
    dialog.keep.click()
    assert [stop.path for stop in editor.root.stops] == ["board.scene.toml", "generated/level_02.scene.toml"]
    assert new.id in (folder / "generated/level_02.scene.toml").read_text()
    editor.run("edit.undo")
    assert [stop.position for stop in editor.root.stops] == [(99, 99)]


def test_the_chosen_bot_tunes_the_boards_and_the_first_is_opened(board, qtbot, monkeypatch):
    bots, start = set(), service.PlaytestService.start

    def note_bot(self, job, **options):
        if self.parent() is dialog:
            bots.add(job.options.bot)
        return start(self, job, **options)

    dialog = open_dialog(board, 1)
    monkeypatch.setattr(service.PlaytestService, "start", note_bot)
    board.pick(dialog.form.bot, "Casual")
    press(qtbot, dialog, dialog.generate)
    assert (bots, "the Casual bot's" in dialog.details.text()) == ({"casual"}, True)
    dialog.keep.click()
    assert board.document.path == "generated/level_01.scene.toml"


def test_pins_stay_and_a_stopped_board_can_be_replaced(open_board, qtbot):
    editor = open_board("\n".join([". . . . . . ."] * 2 + [". . r* . . . ."] + [". . . . . . ."] * 4))
    editor.run("board.generate")
    dialog = editor.dialog
    dialog.form.count.setValue(1)
    pins = dialog.form.pin_board
    first, last = (pins.area_of(cell).center().toPoint() for cell in ((3, 3), (2, 2)))
    QTest.mousePress(pins, LEFT, pos=first)
    QTest.mouseMove(pins, last)
    QTest.mouseRelease(pins, LEFT, pos=last)
    QTest.mouseClick(pins, LEFT, pos=first)
    assert pins.pins == {(2, 2), (3, 2), (2, 3)}
    dialog.generate.click()
    dialog.stop.click()
    assert "stopped" in dialog.details.text()
    assert not dialog.keep.isEnabled()
    editor.click_item(dialog.gallery, dialog.gallery.item(0))
    press(qtbot, dialog, dialog.replace)
    assert dialog.batch.kept[0].root.grid[2, 2] == "r*"
    editor.answers = ["Cancel", "Discard"]
    dialog.reject()
    assert dialog.isVisible()
    dialog.reject()
    assert not dialog.isVisible()


@pytest.mark.parametrize("name", ["../outside", "board.scene.toml", "a?b"])
def test_a_folder_that_cannot_be_used_is_refused_before_anything_is_played(board, name):
    dialog = open_dialog(board, 1)
    dialog.form.folder.setText(name)
    dialog.generate.click()
    assert name in dialog.form.problem.text()
    assert dialog.batch is None
    dialog.reject()
