"""Bubble puzzles, made in the window."""

import pytest
from PySide6.QtTest import QTest

from ofrenda.kinds.bubbles.table import BUBBLES_TABLE
from ofrenda.kinds.bubbles.tokens import to_rows
from ofrenda_editor.panels.playtest import service
from tests.bubbles.support import puzzle
from tests.editor.driver import LEFT
from tests.editor.test_board_tables import open_table
from tests.editor.test_goal_strip import choose, offers, paint, shown
from tests.support import field_text, full_rows, node_text


@pytest.fixture
def open_field(editor, folder):
    def open_it(text):
        (folder / "pool.scene.toml").write_text(text)
        editor.window.projects.open(folder / "pool.scene.toml")
        return editor

    return open_it


def play_trial(editor, qtbot, cell):
    editor.drag(cell)
    qtbot.waitUntil(lambda: editor.level_editor.trial.level.shots_spent > 0)
    qtbot.waitUntil(lambda: not editor.level_editor.trial.level.is_busy)


def test_a_selected_lesson_shows_its_shot_and_try_mode_its_words(open_field):
    editor = open_field(field_text(full_rows(3, 5), rows=9) + node_text("step", "TutorialShot", text="Aim here"))
    plain = editor.page.view.grab().toImage()
    editor.document.select([editor.node("step")])
    assert editor.page.view.grab().toImage() != plain
    editor.level_editor.examine(True)
    assert editor.level_editor.caption.text() == "Aim here"


def test_a_gem_field_becomes_a_puzzle_in_the_strip(open_field):
    editor = open_field(field_text(full_rows(3, 5), rows=6))
    strip = editor.page.goal_strip
    assert [title for title, _ in shown(editor)] == ["Gems to win", "New row"]
    paint(editor, "g:soul", (1, 1), (2, 1))
    assert offers(editor) == ["Little soul"]
    strip.offers["Little soul"].button.click()
    for _ in range(2):
        next(iter(strip.limits.values())).remover.click()
    editor.run("goal.add")
    choose(editor, "Shots")
    editor.run("goal.add")
    choose(editor, "Drop Bubbles", "Bubbles to drop")
    assert shown(editor) == [("Shots", "25"), ("Little soul", "All (2)"), ("Bubbles to drop", "10")]
    assert (offers(editor), editor.document.problems, editor.level_editor.timeline.isVisible()) == ([], [], False)
    editor.keys(*["Ctrl+Z"] * 5)
    assert (editor.outline(), editor.root.gems_to_win, editor.level_editor.timeline.isVisible()) == ([], 15, True)


def test_a_puzzle_opens_without_the_timeline_and_its_form_without_gems(open_field):
    editor = open_field(puzzle("r r r", "ClearGoal"))
    assert not editor.level_editor.timeline.isVisible()
    assert [editor.fields[key].isVisible() for key in ("first_gem", "pop_score")] == [False, True]


def test_the_queue_is_typed_or_picked_and_a_bad_one_is_refused(open_field):
    editor = open_field(puzzle("r r r"))
    editor.type(editor.fields["queue"].box, "R g")
    next(action for action in editor.fields["queue"].menu.actions() if action.text() == "Firework").trigger()
    editor.type(editor.fields["queue"].box, "r z")
    assert (editor.root.queue, editor.document.history.count()) == ("r g @:firework", 2)


def test_a_bubble_that_is_invented_in_the_data_panel_is_painted_aimed_at_and_broken(open_field, qtbot):
    editor = open_field(puzzle("g _ _ _ g", ("PopGoal", {"count": 9}), rows=5))
    panel = open_table(editor, "Special bubbles", "pot")
    assert panel.preview.caption == "Can only fall"
    editor.type(panel.form.fields["layers"].boxes[0], "2")
    editor.pick(panel.form.fields["harmed_by"].adder.box, "A shot beside it")
    assert panel.preview.caption == "Breaks after 2 hits"
    empty = editor.cell_image((2, 0))
    paint(editor, "@:pot", (2, 0))
    whole = editor.cell_image((2, 0))
    paint(editor, "@:pot:1", (2, 0))
    assert empty != whole != editor.cell_image((2, 0))
    editor.brush("r")
    shot = editor.page.view.tools["aim"].preview(editor.level_editor.lattice.cell_area((2, 0)).center())
    assert (shot.hits, "1 is hit" in shot.caption) == ([(2, 0)], True)
    editor.page.view.setFocus()
    editor.keys("T")
    play_trial(editor, qtbot, (2, 0))
    assert (2, 0) not in editor.level_editor.trial.level.field.bubbles
    assert to_rows(editor.root.grid)[0][2] == "@:pot:1"


def test_the_preview_of_every_built_in_bubble_shows_it_go(open_field):
    editor = open_field(puzzle("r r r"))
    preview, project = open_table(editor, "Special bubbles").preview, editor.document.project
    for id, row in project.table(BUBBLES_TABLE).items():
        preview.show_row(row, project)
        level = preview.animation.level
        for _ in range(80):
            preview.advance(0.1)
            if level is not preview.animation.level:
                break
        preview.grab()
        assert f"@:{id}" in level.tally.popped | level.tally.dropped, id


def test_a_large_bubble_that_does_not_fit_is_flagged_until_it_is_undone(open_field, qtbot):
    editor = open_field(puzzle(full_rows(3, 5), rows=6))
    before = editor.cell_image((1, 1))
    paint(editor, "@:basket", (2, 1))
    assert (editor.cell_image((1, 1)) != before, editor.level_editor.rules.painted.misfits) == (True, [])
    assert editor.level_editor.hover(editor.level_editor.lattice.cell_area((1, 1)).center()).endswith("large bubble")
    paint(editor, "@:log", (0, 0))
    assert editor.level_editor.rules.painted.misfits == [(0, 0)]
    qtbot.waitUntil(lambda: "sticks out" in str(editor.problems()))
    editor.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: editor.problems() == ["No problems."])


def test_a_field_that_scrolls_is_tried_where_its_first_view_lies(open_field, qtbot):
    editor = open_field(puzzle(full_rows(8, 5, "g") + "\nb b b r r", rows=16, visible_rows=6, queue="r"))
    editor.keys("T")
    play_trial(editor, qtbot, (3, 9))
    assert editor.level_editor.trial.level.field.tokens()[8] == ["b", "b", "b", "_", "_"]


def test_tune_sets_the_shots_and_the_stars(open_field, qtbot, monkeypatch):
    monkeypatch.setattr(service, "cpu_count", lambda: 1)
    editor = open_field(puzzle(full_rows(2, 6), ("CeilingGoal", {"count": 4}), shots=30, colors=3, rows=8))
    playtests = editor.window.docks.panels["playtest"].bring_up().playtests
    playtests.service.choose("greedy", 100)
    level = playtests.level
    qtbot.waitUntil(lambda: bool(level.test and level.test.is_done and level.tuner.start.isEnabled()), timeout=60_000)
    editor.type(level.tuner.target, "50")
    qtbot.waitUntil(level.tuner.start.isEnabled, timeout=60_000)
    QTest.mouseClick(level.tuner.start, LEFT)
    qtbot.waitUntil(level.tuner.apply.isVisible, timeout=60_000)
    tuned = level.tuner.tuned
    assert f"Shots 30 → {tuned.moves}" in level.note.text()
    QTest.mouseClick(level.tuner.apply, LEFT)
    assert (editor.root.shots, editor.root.star_scores) == (tuned.moves, tuned.stars)
    assert (tuned.moves < 12, 0 < tuned.stars[1] < tuned.stars[2]) == (True, True)
    assert tuned.check.rate == pytest.approx(0.5, abs=0.2)


def test_a_bubble_of_the_project_is_offered_as_a_goal_even_if_it_earns_nothing(open_field):
    editor = open_field(puzzle(full_rows(3, 5), rows=6))
    open_table(editor, "Special bubbles", "pot")
    paint(editor, "x", (1, 1))
    paint(editor, "@:pot", (2, 2))
    assert offers(editor) == ["Drop Pot"]


@pytest.mark.parametrize("length", [1, 1000])
def test_the_whole_queue_is_drawn_below_the_field(open_field, length):
    editor = open_field(puzzle("r r r r r", rows=5))
    pictures = []
    for last in "gb":
        editor.fields["queue"].edited.emit("r " * (length - 1) + last)
        pictures.append(editor.page.view.viewport().grab().toImage())
    assert pictures[0] != pictures[1]
