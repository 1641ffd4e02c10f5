import random

import pytest
from PySide6.QtWidgets import QLineEdit

from ofrenda.kinds.bubbles.tokens import to_rows
from ofrenda.rules.rng import Rng
from ofrenda_editor.kinds.bubbles.gem_forecast import forecast
from ofrenda_editor.viewport import edge_handles as resizing
from tests.editor.driver import RIGHT
from tests.editor.test_painting import drag_edge
from tests.support import field_text, full_rows, start


@pytest.fixture
def field(editor, folder):
    def open_field(grid="_ _ _ _ _", **properties):
        (folder / "pool.scene.toml").write_text(field_text(grid, **{"rows": 5} | properties))
        editor.window.projects.open(folder / "pool.scene.toml")
        return editor

    return open_field


def picture(editor):
    return " ".join("".join(row) for row in to_rows(editor.root.grid))


@pytest.mark.parametrize(
    ("keys", "path", "expected"),
    [
        ("D", [(0, 1), (6, 1)], "_____ bbbb _____ ____ _____"),
        ("L", [(0, 0), (2, 4)], "b____ b___ _b___ _b__ __b__"),
        ("R", [(3, 0), (4, 2)], "___bb ___b ___bb ____ _____"),
        ("B", [(0, 0)], "bbbbb bbbb bbbbb bbbb bbbbb"),
        ("H", [(0, 0), (0, 1)], "b___b b__b _____ ____ _____"),
        ("V", [(0, 0), (0, 1)], "b____ b___ _____ b___ b____"),
    ],
)
def test_the_boards_tools_paint_hexagons(field, keys, path, expected):
    editor = field()
    before = editor.document.to_bytes()
    editor.brush("b")
    editor.keys(keys)
    editor.drag(*path)
    assert picture(editor) == expected
    assert set(editor.root.grid[1::2, -1]) == {"_"}
    editor.keys("Ctrl+Z")
    assert editor.document.to_bytes() == before


def test_fill_follows_hexagonal_neighbours_and_gems_and_stones_are_painted_and_picked(field):
    editor = field("g r g g g\nr g g r\ng r g g g")
    editor.brush("x")
    editor.keys("B")
    editor.drag((1, 0))
    editor.brush("y3")
    editor.keys("D")
    editor.drag((0, 0))
    editor.keys("P")
    editor.drag((0, 0))
    editor.drag((4, 0))
    editor.drag((3, 0), button=RIGHT)
    assert picture(editor) == "y3xg_y3 xggr gxggg ____ _____"


def test_a_field_is_resized_at_its_edges_and_by_pairs_of_rows_at_the_top(field):
    editor = field("r g b o y\nr g b o")
    drag_edge(editor, resizing.RIGHT, -1)
    drag_edge(editor, resizing.TOP, -1.5)
    drag_edge(editor, resizing.BOTTOM, -2.6)
    assert (picture(editor), editor.root.rows) == (".... ... rgbo rgb", 4)


def test_loose_bubbles_and_clusters_show_before_the_stroke_ends(field):
    editor = field("r _ _ _ _")
    editor.drag((1, 2), (2, 2), (3, 2), release=False)
    assert (editor.level_editor.floating, editor.level_editor.clusters) == (
        {(1, 2), (2, 2), (3, 2)},
        [{(1, 2), (2, 2), (3, 2)}],
    )
    flagged = editor.cell_image((2, 2))
    editor.hover((0, 1))
    assert (editor.level_editor.floating, len(editor.level_editor.clusters[0])) == (set(), 6)
    assert editor.cell_image((2, 2)) != flagged


def test_the_zone_is_shaded_where_the_inspector_says(field):
    editor = field(rows=9)
    assert editor.fields["zone_first"].boxes[0].text() == "Central third"
    before = [editor.cell_image((2, row)) for row in (0, 4, 8)]
    editor.type(editor.fields["zone_last"].boxes[0], "8")
    assert [editor.cell_image((2, row)) != seen for row, seen in zip((0, 4, 8), before, strict=True)] == [
        False,
        False,
        True,
    ]


def test_aiming_shows_the_landing_cell_and_all_that_would_pop_and_fall(field):
    editor = field("x g g x x\n_ _ g _\n_ _ _ r1 _")
    editor.keys("A")
    editor.brush("g")
    untouched = editor.cell_image((3, 2))
    editor.hover((1, 1))
    shot = editor.page.view.tools["aim"].preview(editor.level_editor.lattice.cell_area((1, 1)).center())
    assert (shot.path.lands, len(shot.pops), shot.falls) == ((1, 1), 4, [(3, 2)])
    assert shot.caption.endswith("4 pop · 1 falls · Gems: 1")
    assert editor.cell_image((3, 2)) != untouched
    editor.drag((1, 1))
    assert editor.document.history.count() == 0


def test_try_mode_plays_a_copy_and_pauses_with_its_tab(field, qtbot):
    editor = field("_ r r3 _ _", gems_to_win=3)
    trial = editor.level_editor.trial
    editor.keys("T")
    editor.drag((2, 0))
    qtbot.waitUntil(lambda: not trial.is_playing)
    assert (editor.level_editor.caption.text(), editor.page.summary.text()[:7]) == ("You won!", "Gems: 3")
    assert (picture(editor), editor.document.history.count()) == ("_rr3__", 0)
    editor.run("try.restart")
    assert (trial.level.gems, trial.is_playing) == (0, True)
    editor.window.tabs.open_scene("board.scene.toml")
    assert not trial.is_playing


def test_the_timeline_follows_the_inspector(field):
    editor = field(full_rows(2))
    timeline = editor.level_editor.timeline
    assert list(timeline.stars.xData) == [*range(3, 68, 8), *range(72, 98, 5)]
    assert (timeline.earliest.text(), timeline.lines["earliest"].value()) == ("Earliest win: 35 s", 35)
    editor.type(editor.fields["golden_chance"].boxes[0], "0")
    editor.type(editor.fields["first_gem"].boxes[0], "4")
    assert (timeline.earliest.text(), timeline.expected.text()) == ("Earliest win: 95 s", "Expected win: 95 s")
    editor.type(editor.fields["gems_to_win"].boxes[0], "0")
    assert (timeline.earliest.text()[:9], timeline.lines["target"].isVisible()) == ("No target", False)


def test_the_expected_time_agrees_with_gems_drawn_by_the_rules():
    level = start(field_text("r1 " + full_rows(2)[2:]))
    gems, rng, times = level.rules.gems, random.Random(1), []
    for _ in range(1500):
        field, gem_rng, value, schedule = level.field.copy(), Rng(rng.getrandbits(32)), 1, gems.schedule()
        while value < 15:
            value += gems.value(field.bubbles[gems.spawn(field, gem_rng)])
            time = next(schedule) / 60
        times.append(time)
    assert forecast(level.rules).expected == pytest.approx(sum(times) / len(times), abs=0.8)


def test_a_new_field_has_no_problems(board):
    board.keys("Ctrl+N")
    board.dialog.findChild(QLineEdit).setText("pool")
    board.confirm("Bubble field\n")
    assert (board.root.type_name, board.document.problems) == ("BubbleField", [])


def test_try_mode_takes_the_games_keys(field, qtbot):
    editor = field("_ r r3 _ _", gems_to_win=3)
    editor.keys("T")
    editor.page.view.setFocus()
    editor.keys("Space")
    qtbot.waitUntil(lambda: editor.level_editor.trial.level.outcome == "won")


def test_a_size_past_the_limit_is_refused_whole_and_the_timeline_can_be_hidden(field):
    editor = field()
    editor.type(editor.fields["extent"].boxes[0], "99")
    editor.keys("G")
    assert (editor.root.extent, editor.level_editor.timeline.isVisible()) == ((5, 5), False)
