"""Each key of the blockers table, and the goals that count blockers."""

import pytest

from ofrenda.kinds.board.rules.inputs import Swap
from tests.board.support import layer, text
from tests.support import board_text, node_text, of_type, problems, start

PIECES = """
o y g b o
g b o y g
y g r o b
r r b g y
b o y p o
"""
REDS = Swap((2, 2), (2, 3))
"""Matches 0,3 to 2,3."""


def marks(type, tokens, id=""):
    return layer(type, text([tokens.get((x, y), ".") for x in range(5)] for y in range(5)), id)


def goal(kind, **properties):
    return node_text(f"goal_{kind}", "BlockerGoal", kind=kind, **properties)


def played(nodes, rows="", pieces=PIECES, swap=REDS, **properties):
    level = start(board_text(pieces, nodes, **{"refill": False} | properties), blockers=rows)
    events = level.tick([swap])
    assert events[0].type == "swap"
    return level, events


def cover(level):
    return level.state()["cover"]


def progress(level):
    return [(goal.progress(level.engine.tally), goal.target) for goal in level.engine.rules.goals]


def test_a_token_takes_its_rows_layers_unless_it_gives_its_own():
    level = start(board_text(PIECES, marks("BlockerLayer", {(0, 0): "pinata", (1, 0): "clay:9", (2, 0): "S2"})))
    assert cover(level) == [["clay", 1, 0, 9], ["stone", 2, 0, 2], ["pinata", 0, 0, 3]]


def test_a_project_can_change_a_built_in_row():
    level, _ = played(marks("BlockerLayer", {(0, 4): "s1"}), "[stone]\nharmed_by = ['beside']")
    assert cover(level) == []


def test_a_blocker_that_sits_as_a_piece_is_harmed_and_then_falls():
    level, events = played(marks("BlockerLayer", {(0, 2): "coconut", (1, 0): "coconut"}))
    assert cover(level) == [["coconut", 1, 1, 2], ["coconut", 0, 3, 1]]
    assert ((0, 2), (0, 3)) in of_type(events, "fell")[0].moves
    assert level.state()["grid"][3][0] == "_"


def test_it_is_swapped_for_a_match_and_is_no_offering():
    nodes = marks("BlockerLayer", {(2, 3): "coconut:3"}) + marks("ExitLayer", {(2, 3): "x"})
    level, events = played(nodes)
    assert (cover(level), of_type(events, "delivered")) == ([["coconut", 2, 3, 2]], [])


def test_three_in_a_row_of_them_are_no_match():
    level = start(board_text(PIECES, marks("BlockerLayer", dict.fromkeys([(0, 0), (1, 0), (2, 0)], "coconut"))))
    assert (len(cover(level)), of_type(level.opening(), "match")) == (3, [])


def test_a_large_blocker_fills_its_cells_and_loses_one_layer_a_step():
    level, events = played(marks("BlockerLayer", {(0, 1): "tomb"}) + goal("tomb"))
    assert [(hit.at, hit.layers_left) for hit in of_type(events, "broken")] == [((0, 1), 3)]
    assert (cover(level), progress(level)) == ([["tomb", 0, 1, 3]], [(0, 1)])
    assert [row[:2] for row in level.state()["grid"][1:3]] == [["_", "_"], ["_", "_"]]


@pytest.mark.parametrize(("color", "layers_left"), [("r", 1), ("g", 2)])
def test_only_matches_of_its_colour_harm_a_colour_bound_blocker(color, layers_left):
    level, _ = played(marks("BlockerLayer", {(0, 4): "lantern"}), f"[lantern]\ncolor = '{color}'")
    assert cover(level) == [["lantern", 0, 4, layers_left]]


def test_a_blast_of_any_colour_harms_a_colour_bound_blocker():
    pieces = PIECES.replace("r r b", "r- r b")
    level, _ = played(marks("BlockerLayer", {(4, 3): "lantern"}), "[lantern]\ncolor = 'g'", pieces)
    assert cover(level) == [["lantern", 4, 3, 1]]


def test_a_lock_of_many_layers_keeps_its_piece_until_the_last():
    level, events = played(marks("LockLayer", {(0, 3): "cage"}))
    assert (cover(level), of_type(events, "cleared")[0].cells) == ([["cage", 0, 3, 2]], ((1, 3), (2, 3)))


def test_a_painted_match_under_locks_that_no_match_harms_does_not_stand_for_ever():
    nodes = marks("LockLayer", dict.fromkeys([(0, 3), (1, 3), (2, 3)], "cage"))
    level = start(board_text(PIECES.replace("r r b", "r r r"), nodes), blockers="[cage]\nharmed_by = ['blast']")
    assert (level.outcome, cover(level)) == ("playing", [])


@pytest.mark.parametrize(("countdown", "at", "loss"), [(1, (4, 0), "countdown"), (2, (4, 0), None), (1, (0, 4), None)])
def test_a_countdown_loses_the_level_if_its_blocker_still_stands(countdown, at, loss):
    nodes = marks("BlockerLayer", {at: "firecracker"})
    level, events = played(nodes, f"[firecracker]\ncountdown = {countdown}", refill=True, seed=1)
    assert level.engine.loss == loss
    assert [(tick.at, tick.moves_left) for tick in of_type(events, "countdown")] == (
        [(at, countdown - 1)] if at == (4, 0) else []
    )
    if loss:
        assert (events[-1].reason, "countdown ran out" in level.loss_message) == ("countdown", True)


def test_a_move_that_wins_comes_before_the_countdown():
    nodes = marks("BlockerLayer", {(4, 0): "firecracker"}) + node_text("g", "CollectGoal", piece="r", count=3)
    assert played(nodes, "[firecracker]\ncountdown = 1")[0].outcome == "won"


def test_a_countdown_that_is_given_in_play_starts_then():
    level, _ = played(marks("BlockerLayer", {(0, 4): "1"}), "[clay]\ngives_blocker = 'firecracker'")
    assert level.state()["countdowns"] == [["firecracker", 0, 4, 10]]


def test_underlay_spreads_to_the_cells_cleared_with_a_piece_on_it_and_its_goal_counts_them():
    level, events = played(marks("UnderlayLayer", {(0, 3): "petals", (4, 0): "petals"}) + goal("petals"))
    assert [(spread.cells, spread.sources) for spread in of_type(events, "spread")] == [(((1, 3), (2, 3)), ((0, 3),))]
    assert (len(cover(level)), progress(level)) == (4, [(2, 23)])


def test_it_does_not_spread_to_another_match_of_the_same_step():
    pieces = PIECES.replace("y g r o b", "b b r o b")
    _, events = played(marks("UnderlayLayer", {(0, 3): "petals"}), pieces=pieces)
    assert len(of_type(events, "cleared")[0].cells) == 6
    assert of_type(events, "spread")[0].cells == ((1, 3), (2, 3))


def test_a_special_in_the_match_carries_it_along_its_blast():
    _, events = played(marks("UnderlayLayer", {(0, 3): "petals"}), pieces=PIECES.replace("r r b", "r r| b"))
    assert {(1, 0), (1, 4)} <= set(of_type(events, "spread")[0].cells)


@pytest.mark.parametrize(("sand", "is_collected"), [("1", True), ("2", False)])
def test_a_buried_object_is_collected_once_no_underlay_covers_any_of_it(sand, is_collected):
    nodes = marks("UnderlayLayer", {(0, 3): "1", (2, 3): sand}) + marks("UnderlayLayer", {(0, 3): "bone"}, "buried")
    level, events = played(nodes + goal("relic"))
    assert [(found.kind, found.at) for found in of_type(events, "uncovered")] == ([("bone", (0, 3))] * is_collected)
    assert (level.outcome == "won") == is_collected


def test_a_blocker_that_falls_shields_the_underlay_beneath_it_from_a_blast():
    nodes = marks("UnderlayLayer", {(4, 3): "1"}) + marks("BlockerLayer", {(4, 3): "coconut:1"})
    level, _ = played(nodes, pieces=PIECES.replace("r r b", "r- r b"))
    assert cover(level) == [["underlay", 4, 3, 1]]


def test_a_broken_blocker_gives_pieces_to_the_nearest_cells():
    _, events = played(marks("BlockerLayer", {(0, 4): "jar"}), "[jar]\ngives_pieces = 'g* p @'")
    (gave,) = of_type(events, "gave")
    assert (gave.kind, gave.at, gave.pieces) == ("jar", (0, 4), (((0, 4), "g*"), ((0, 3), "p"), ((1, 4), "@")))


def test_a_goal_for_all_waits_for_the_blockers_that_others_give():
    level, _ = played(marks("BlockerLayer", {(0, 4): "jar"}) + goal("any"), "[jar]\ngives_blocker = 'stone'")
    assert (cover(level), progress(level)) == ([["stone", 0, 4, 1]], [(1, 2)])


@pytest.mark.parametrize(
    ("counts_for", "node", "count"),
    [("", goal("well", count=9), 2), ("p", node_text("g", "CollectGoal", piece="p", count=9), 2)],
)
def test_an_endless_blocker_gives_a_count_at_each_hit(counts_for, node, count):
    rows = f"[well]\nendless = true\ngives_when = 'hit'\ngives_count = 2\ncounts_for = '{counts_for}'"
    nodes = marks("BlockerLayer", {(0, 4): "well"}) + node
    level, _ = played(nodes, rows)
    assert (cover(level), progress(level)) == ([["well", 0, 4, 1]], [(count, 9)])
    assert not problems(board_text(PIECES, nodes, refill=False), blockers=rows)


def test_a_blocker_that_feeds_its_own_matches_cannot_keep_a_move_going():
    rows = "[well]\nsize = [3, 1]\nendless = true\ngives_when = 'hit'\ngives_pieces = 'r r r'"
    level, events = played(marks("BlockerLayer", {(0, 4): "well"}), rows)
    assert (level.engine.cascades_cut_short, level.engine.loss != "never_rests") == (1, True)
    assert len(of_type(events, "cleared")) < 110


@pytest.mark.parametrize(
    ("sits", "type"), [("piece", "BlockerLayer"), ("over", "LockLayer"), ("under", "UnderlayLayer")]
)
def test_any_blocker_can_grow_as_a_web_does_and_sets_its_goal_back(sits, type):
    level, events = played(marks(type, {(4, 0): "vine"}) + goal("vine"), f"[vine]\nsits = '{sits}'\ngrows = 'unharmed'")
    (grew,) = of_type(events, "web_spread")
    assert (grew.kind, grew.start, grew.at in ((3, 0), (4, 1))) == ("vine", (4, 0), True)
    assert (len(cover(level)), progress(level)) == (2, [(-1, 1)])


def test_a_copy_of_a_level_keeps_its_own_blockers():
    level = start(board_text(PIECES, marks("BlockerLayer", {(0, 2): "coconut", (1, 0): "firecracker"})))
    earlier, before = level.copy(), level.hash()
    level.tick([REDS])
    assert earlier.hash() == before != level.hash()


@pytest.mark.parametrize(
    ("one", "other", "expected"), [("3", "s1", ["stone", 3]), ("w", "1", ["web", 1]), ("2", "w", ["clay", 2])]
)
def test_of_two_blockers_on_one_cell_the_tougher_stays(one, other, expected):
    nodes = marks("BlockerLayer", {(0, 0): one}) + marks("BlockerLayer", {(0, 0): other}, "more")
    assert cover(start(board_text(PIECES, nodes))) == [[expected[0], 0, 0, expected[1]]]
