"""Walls, solid holes, gravity and conveyors, by example."""

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.board.rules.inputs import Swap
from tests.board.flow_support import conveyors
from tests.board.support import layer
from tests.board.test_layers import RANDOM, THE_SWAP, marks
from tests.support import NO_SWAP, ONE_SWAP, board_text, node_text, of_type, problems, start

GOAL = node_text("goal", "ScoreGoal", score=10)
FAR_GOAL = node_text("goal", "ScoreGoal", score=100_000)
RING = "> v . . .\n^ < . . .\n" + ". . . . .\n" * 3
TOP_ROW = ". . > > >\n" + ". . . . .\n" * 4


def settled(grid, nodes="", **properties):
    """The rows of a board that takes no new pieces, once its deal has come to rest."""
    state = start(board_text(grid, nodes, refill=False, **properties)).state()
    return ["".join(row) for row in state["grid"]]


def messages(grid, nodes, goal=GOAL, **properties):
    return [problem.message for problem in problems(board_text(grid, goal + nodes, **properties))]


def test_a_wall_stops_a_swap_but_not_a_match_or_a_blast():
    walled = start(board_text(ONE_SWAP.replace("o", "@", 1), marks("WallLayer", {(2, 3): "b"})))
    assert [event.type for event in walled.tick([THE_SWAP])] == ["swap_refused"]

    crossed = marks("WallLayer", {(0, 4): "r", (3, 4): "r"})
    events = start(board_text(ONE_SWAP.replace("r r", "r r-"), crossed)).tick([THE_SWAP])
    assert of_type(events, "cleared")[0].cells == tuple((x, 4) for x in range(5))


def test_a_piece_slides_round_the_end_of_a_wall_but_not_through_a_line_of_them():
    grid = "_ r #\n_ % _\n_ _ _"
    assert settled(grid, marks("WallLayer", {(0, 0): "b"}, 3)) == ["__#", "_#_", "r__"]
    assert settled(grid, marks("WallLayer", {(0, 0): "b", (1, 0): "b"}, 3)) == ["_r#", "_#_", "___"]


def test_a_solid_hole_stops_a_fall_and_what_lies_under_it_fills_by_slides():
    assert settled("r _ g\n# _ %\n_ _ _") == ["__g", "#_#", "r__"]
    level = start(board_text("% . .\n_ . .\n_ . ."))
    columns = {x for fell in of_type(level.opening(), "fell") for (x, _), _ in fell.entered}
    assert (columns, "_" in str(level.state()["grid"])) == ({1}, False)


@pytest.mark.parametrize(
    ("gravity", "expected"),
    [("up", ["_r_", "___", "___"]), ("left", ["___", "r__", "___"]), ("right", ["___", "__r", "___"])],
)
def test_pieces_fall_the_way_of_the_boards_gravity(gravity, expected):
    assert settled("_ _ _\n_ r _\n_ _ _", gravity=f'"{gravity}"') == expected


def test_new_pieces_enter_at_the_edge_that_pieces_fall_from_and_a_script_feeds_a_row():
    script = node_text("script", "Refills", row=1, pieces="@ $ p")
    level = start(board_text(". . .\n_ _ _\n. . .", script, gravity='"left"'))
    (fell,) = of_type(level.opening(), "fell")
    assert fell.entered == (((0, 1), "@"), ((1, 1), "$"), ((2, 1), "p"))
    assert fell.paths == (((2, 1), (1, 1), (0, 1)), ((2, 1), (1, 1)), ((2, 1),))
    nowhere = node_text("script", "Refills", row=6, pieces="r")
    assert any("No piece enters in row 6" in m for m in messages(ONE_SWAP, nowhere, gravity='"left"'))


def test_a_fall_follows_the_arrows_and_its_event_gives_the_path():
    snake = layer("GravityLayer", ". . .\n. . .\n> > ^")
    level = start(board_text("r _ #\n_ _ _\n_ _ _", snake + marks("WallLayer", {(2, 0): "b"}, 3), refill=False))
    first = of_type(level.opening(), "fell")[0]
    assert first.paths == (((0, 0), (0, 1), (0, 2), (1, 2), (2, 2)),)


def test_where_streams_meet_the_one_with_its_own_gravity_goes_first_and_the_other_fills_what_is_left():
    arrow = marks("GravityLayer", {(0, 1): ">"}, 3)
    assert settled("_ g #\nr _ #\n# _ #", arrow) == ["__#", "_g#", "#r#"]


def test_streams_that_meet_head_on_are_no_problem():
    halves = layer("GravityLayer", ". . . . .\n" * 3 + "^ ^ ^ ^ ^\n" * 2)
    assert messages(ONE_SWAP, halves) == []


@pytest.mark.parametrize(("arrows", "cell"), [({(1, 1): ">", (2, 2): "<", (1, 2): "^"}, "2,2"), ({(3, 2): "^"}, "3,1")])
def test_gravity_that_loops_is_named_and_play_goes_on(arrows, cell):
    loop = marks("GravityLayer", arrows)
    (message,) = (message for message in messages(ONE_SWAP, loop) if "Gravity loops" in message)
    assert cell in message
    assert start(board_text(ONE_SWAP.replace("o", "_"), loop)).tick([THE_SWAP])


def test_a_belt_advances_once_the_move_is_at_rest_and_not_for_a_refused_swap():
    level = start(
        board_text(ONE_SWAP, FAR_GOAL + conveyors(". . . > v\n. . . ^ <\n" + ". . . . .\n" * 3), refill=False)
    )
    assert not of_type(level.tick([Swap((0, 0), (1, 0))]), "conveyed")
    events = level.tick([THE_SWAP])
    assert [event.type for event in events][:5] == ["swap", "match", "cleared", "fell", "conveyed"]
    assert [row[3:] for row in level.state()["grid"][:2]] == [["y", "b"], ["g", "o"]]


def test_what_a_belt_lines_up_matches_and_scores():
    grid = ONE_SWAP.replace("g b o\n", "g b p\n", 1).replace("y g\n", "p g\n", 1).replace("g b o\n", "g p o\n", 1)
    belt = conveyors(". . . > >\n" + ". . . . .\n" * 4, wraps=True)
    level = start(board_text(grid, FAR_GOAL + belt, refill=False))
    assert [match.color for match in of_type(level.tick([THE_SWAP]), "match")] == ["r", "p"]
    assert level.score == 60


def test_an_offering_that_a_belt_carries_to_an_exit_is_delivered():
    nodes = conveyors(". . . > >\n" + ". . . . .\n" * 4, wraps=True) + marks("ExitLayer", {(4, 0): "x"})
    level = start(
        board_text(ONE_SWAP.replace("g b o", "g $ o", 1), nodes + node_text("g", "OfferingGoal"), refill=False)
    )
    level.tick([THE_SWAP])
    assert level.outcome == "won"


@pytest.mark.parametrize("holder", [marks("LockLayer", {(4, 0): "x"}), marks("BlockerLayer", {(4, 0): "s1"})])
def test_a_lock_or_a_blocker_jams_its_belt(holder):
    assert of_type(start(board_text(ONE_SWAP, conveyors(TOP_ROW, wraps=True))).tick([THE_SWAP]), "conveyed")
    jammed = start(board_text(ONE_SWAP, conveyors(TOP_ROW, wraps=True) + holder, refill=False))
    assert not of_type(jammed.tick([THE_SWAP]), "conveyed")


def test_a_blocker_that_falls_follows_gravity_and_rides_a_belt():
    nodes = marks("BlockerLayer", {(4, 1): "coconut"}) + marks("GravityLayer", {(4, 1): "^", (4, 0): "^"})
    grid = ONE_SWAP.replace("b o", "b _", 1)
    level = start(board_text(grid, nodes + conveyors(TOP_ROW, wraps=True), refill=False))
    assert level.state()["cover"] == [["coconut", 4, 0, 2]]
    (conveyed,) = of_type(level.tick([THE_SWAP]), "conveyed")
    assert ((4, 0), (2, 0)) in conveyed.moves
    assert level.state()["cover"] == [["coconut", 2, 0, 2]]


def test_a_conveyor_that_leads_nowhere_is_named_and_stands_still():
    assert messages(ONE_SWAP, conveyors(RING)) == messages(ONE_SWAP, conveyors(TOP_ROW, wraps=True)) == []
    for nodes, cell in (
        (conveyors(TOP_ROW), "4,0"),
        (conveyors(RING) + marks("WallLayer", {(0, 0): "r"}), "0,0"),
        (conveyors(TOP_ROW.replace("> >", ". ."), wraps=True), "4,0"),
    ):
        (message,) = messages(ONE_SWAP, nodes)
        assert f"conveyor at {cell} leads nowhere" in message
        assert not of_type(start(board_text(ONE_SWAP, nodes)).tick([THE_SWAP]), "conveyed")


def test_cells_that_only_a_belt_fills_are_not_said_never_to_fill():
    walls = marks("WallLayer", {(x, 3): "b" for x in range(2, 5)} | {(1, 4): "b"})
    belt = conveyors(". . . . .\n" * 4 + "> > > > >", wraps=True)
    assert any("No new piece can reach 2 cells" in message for message in messages(NO_SWAP, walls))
    assert not any("No new piece" in message for message in messages(NO_SWAP, walls + belt))


def test_an_offering_that_walls_keep_from_every_exit_is_reported():
    grid, goal = ONE_SWAP.replace("o", "$", 1), node_text("goal", "OfferingGoal")
    exits = marks("ExitLayer", {(0, 4): "x"})
    for columns, is_reported in ((range(5), True), (range(4), False)):
        walls = marks("WallLayer", {(x, 0): "b" for x in columns})
        assert any("can give none" in message for message in messages(grid, exits + walls, goal)) == is_reported


def test_a_wall_on_a_hole_counts_if_a_cell_lies_beyond_it():
    grid = "# # #\n# . .\n. . .\n. . ."
    assert not any("is a hole" in m for m in messages(grid, layer("WallLayer", ". b .\nr . .\n. . .\n. . .")))
    assert any("0,0 is a hole" in m for m in messages(grid, layer("WallLayer", "rb . .\n. . .\n. . .\n. . .")))


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        (board_text(RANDOM, gravity='"north"'), "down"),
        (board_text(ONE_SWAP, marks("WallLayer", {(1, 2): "l"})), "`l` at 1,2"),
        (board_text(ONE_SWAP, marks("ConveyorLayer", {(0, 3): "x"})), "`x` at 0,3"),
        (board_text(ONE_SWAP.replace("o", "%-", 1)), "`%-` at 0,0"),
    ],
)
def test_an_unknown_direction_or_mark_is_refused(scene, said):
    with pytest.raises(OfrendaError, match=said):
        start(scene)
