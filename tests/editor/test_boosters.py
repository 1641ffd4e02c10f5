"""Boosters, taps and the clock, from the Inspector and the Data panel to Try mode."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from tests.editor.driver import LEFT
from tests.editor.test_board_tables import open_table
from tests.support import ONE_SWAP


def click_booster(editor, id):
    trial = editor.level_editor.trial
    trial.seek(60)
    bar = trial.controls.bar
    editor.drag(QPointF(*bar.buttons[[booster.id for booster in bar.boosters].index(id)].center))


def test_boosters_are_granted_counted_and_removed_in_the_inspector(board):
    board.select(board.root.name)
    field = board.fields["boosters"]
    board.pick(field.adder.box, "Hammer")
    board.pick(field.adder.box, "Extra moves")
    board.type(field.numbers["hammer"].boxes[0], "3")
    assert b"boosters = { hammer = 3, extra_moves = 1 }" in board.document.to_bytes()
    assert field.adder.box.findText("Hammer") == -1
    QTest.mouseClick(field.numbers["hammer"].findChild(QToolButton), LEFT)
    assert board.root.boosters == {"extra_moves": 1}
    board.run("edit.undo")
    assert field.numbers["hammer"].boxes[0].value() == 3


def test_a_pattern_that_is_turned_off_loses_its_special_in_the_preview(open_board):
    editor = open_board("r r r r o\ng b o y g\no y g b o")
    assert editor.level_editor.preview.matches[0].ghost == "r-"
    editor.select(editor.root.name)
    editor.pick(editor.fields["patterns_off"].adder.box, "Row of 4")
    assert editor.level_editor.preview.matches[0].ghost is None


def test_a_time_limit_takes_the_place_of_the_moves(board):
    board.select(board.root.name)
    board.type(board.fields["time_limit"].boxes[0], "90")
    assert not board.fields["moves"].isVisible()
    board.keys("T")
    assert "Time limit: 1:30" in board.page.summary.text()


def test_a_booster_is_invented_previewed_and_tried(open_board):
    editor = open_board(ONE_SWAP)
    panel = open_table(editor, "Boosters", "broom")
    editor.pick(panel.form.fields["power"].box, "Its row")
    assert not panel.form.fields["moves"].isVisible()
    assert panel.preview.caption == "Hits the chosen cell"
    assert panel.preview.animation.hud_state(60).score == 70

    editor.page.view.setFocus()
    editor.keys("T")
    trial = editor.level_editor.trial
    assert trial.controls.bar.boosters == []
    editor.run("try.boosters")
    click_booster(editor, "broom")
    assert trial.caption().startswith("Broom: choose a cell")
    editor.drag((1, 0))
    trial.seek(60)
    assert (trial.level.score >= 50, trial.level.state()["moves_left"]) == (True, 20)
    trial.seek(0)
    assert trial.level.score == 0


def test_every_built_in_booster_has_a_preview_that_plays(board):
    panel = open_table(board, "Boosters")
    for id, item in list(panel.grid.items_by_id.items()):
        board.click_item(panel.grid, item)
        assert panel.preview.animation.steps, id
        before = panel.preview.grab().toImage()
        panel.preview.advance(1.3 - panel.preview.time)
        assert panel.preview.grab().toImage() != before, id


def test_a_colourless_seeker_is_made_painted_and_tapped(open_board):
    editor = open_board(ONE_SWAP)
    panel = open_table(editor, "Specials", "moth")
    for key in ("colorless", "fires_on_tap"):
        QTest.keyClick(panel.form.fields[key].box, Qt.Key.Key_Space)
    editor.type(panel.form.fields["seeks"].boxes[0], "1")
    editor.brush("@:moth")
    editor.drag((0, 0))
    editor.hover((0, 0))
    assert set(editor.level_editor.reach().waves) == {(0, 0), *((x, y) for x in (2, 3, 4) for y in (2, 3, 4))}
    editor.keys("T")
    trial = editor.level_editor.trial
    trial.seek(60)
    editor.drag((0, 0))
    trial.seek(60)
    assert (trial.level.state()["moves_left"], trial.level.engine.tally.fired["moth"]) == (19, 1)
