"""Specials that seek, have no colour, or fire on a tap or a swap; and patterns that are placed or turned off."""

from random import Random

import pytest

from ofrenda.kinds.board.bots import BOARD_BOTS
from ofrenda.kinds.board.rules.inputs import Swap, Tap
from ofrenda.kinds.board.turn import BoardTurn
from tests.board.support import layer
from tests.support import NO_SWAP, ONE_SWAP, board_text, node_text, of_type, problems, rows, start

GOAL = node_text("goal", "ScoreGoal", score=100_000)
DART = '[dart]\npower = "cell"\nseeks = 1\ncolorless = true\nfires_on_tap = true\n'


def grid_with(pieces, base=NO_SWAP):
    grid = rows(base)
    for (x, y), token in pieces.items():
        grid[y][x] = token
    return "\n".join(map(" ".join, grid))


def marks(cells):
    return grid_with(cells, ". . . . .\n" * 5)


def targets(nodes, specials=DART, pieces=None):
    level = start(board_text(grid_with({(2, 2): "@:dart"} | (pieces or {})), nodes), specials=specials)
    return of_type(level.tick([Tap((2, 2))]), "power")[0].targets


def test_a_tap_fires_the_special_for_a_move_and_saves_the_board_from_a_shuffle():
    level = start(board_text(grid_with({(2, 2): "@:dart"}), GOAL, moves=3), specials=DART)
    assert not of_type(level.opening(), "shuffled")
    tap, power, *_ = level.tick([Tap((2, 2))])
    assert (tap.type, tap.moves_left, power.special) == ("tap", 2, "dart")


@pytest.mark.parametrize("cell", [(0, 0), (2, 2), (4, 4), (9, 9), (-1, 0)])
def test_a_tap_on_anything_else_changes_nothing(cell):
    grid = grid_with({(2, 2): "g*", (4, 4): "@:tap_bomb"}, ONE_SWAP)
    level = start(board_text(grid, GOAL + layer("LockLayer", marks({(4, 4): "x"}))))
    before = level.hash()
    assert [event.type for event in level.tick([Tap(cell)])] == ["tap_refused"]
    assert level.hash() == before


@pytest.mark.parametrize("fires", [True, False])
def test_a_coloured_special_is_swapped_with_any_piece_only_if_its_row_says_so(fires):
    scene = board_text(grid_with({(0, 0): "p-"}, ONE_SWAP), GOAL)
    level = start(scene, specials=f"[striped_horizontal]\nfires_on_swap = {str(fires).lower()}\n")
    fired = [power.at for power in of_type(level.tick([Swap((0, 0), (0, 1))]), "power")]
    assert fired == ([(0, 1)] if fires else [])


def test_the_copal_has_no_privilege_beyond_its_row():
    scene = board_text(grid_with({(0, 0): "r:color_bomb"}, ONE_SWAP), GOAL)
    assert start(scene).state()["grid"][0][0] == "@"
    level = start(scene, specials="[color_bomb]\ncolorless = false\nfires_on_swap = false\n")
    assert level.state()["grid"][0][0] == "r:color_bomb"
    assert level.tick([Swap((0, 0), (0, 1))])[0].type == "swap_refused"


def test_a_colourless_special_has_no_colour_wherever_it_comes_from():
    grid = grid_with({(0, 0): "r:tap_bomb", (4, 0): ".:tap_bomb"}, ONE_SWAP)
    refills = node_text("refills", "Refills", column=1, pieces="b:tap_bomb")
    level = start(board_text(grid, GOAL + refills), patterns='[horizontal_line_3]\nmakes = "tap_bomb"\n')
    assert [level.state()["grid"][0][x] for x in (0, 4)] == ["@:tap_bomb"] * 2
    events = level.tick([Swap((2, 3), (2, 4))])
    assert of_type(events, "special_made")[0].token == "@:tap_bomb"
    level = start(board_text(ONE_SWAP, GOAL + refills))
    assert dict(of_type(level.tick([Swap((2, 3), (2, 4))]), "fell")[0].entered)[1, 0] == "@:tap_bomb"


def test_a_special_that_is_painted_without_the_colour_that_it_needs_is_reported():
    (problem,) = problems(board_text(grid_with({(1, 0): "@:bomb"}, ONE_SWAP), GOAL))
    assert "`bomb` at 1,0 has no colour" in problem.message
    assert any(p.severity == "error" for p in problems(board_text(grid_with({(1, 0): "@:nothing"}, ONE_SWAP), GOAL)))


def test_a_seeker_prefers_a_goals_cell_then_its_pieces_then_any_blocker_then_any_piece():
    clay = layer("BlockerLayer", marks({(4, 0): "1"}))
    underlay = layer("UnderlayLayer", marks({(1, 0): "1"})) + node_text("clear", "UnderlayGoal")
    hearts = node_text("hearts", "CollectGoal", count=5)
    heart = {(0, 1): "r"}
    assert targets(hearts + clay + underlay, pieces=heart) == ((1, 0),)
    assert targets(hearts + clay, pieces=heart) == ((0, 1),)
    assert targets(GOAL + clay, pieces=heart) == ((4, 0),)
    assert targets(GOAL, pieces=heart) == ((4, 4),)


def test_a_seeker_clears_the_way_of_an_offering_and_passes_over_what_no_blast_harms():
    deliver = node_text("deliver", "OfferingGoal") + layer("ExitLayer", marks({(0, 4): "x"}))
    assert targets(deliver, pieces={(0, 0): "$"}) == ((0, 4),)
    shell = layer("BlockerLayer", marks({(4, 4): "shell"})) + node_text("shells", "BlockerGoal")
    level = start(
        board_text(grid_with({(2, 2): "@:dart"}), shell), specials=DART, blockers='[shell]\nharmed_by = ["beside"]\n'
    )
    assert of_type(level.tick([Tap((2, 2))]), "power")[0].targets == ((3, 4),)


def test_a_seeker_lands_where_its_power_does_most_and_never_twice_in_one_place():
    clay = layer("BlockerLayer", marks({(0, 0): "2", (3, 0): "2", (1, 4): "2"})) + node_text("pots", "BlockerGoal")
    assert targets(clay, DART.replace("cell", "row")) == ((3, 0),)
    assert targets(clay, DART.replace("seeks = 1", "seeks = 3")) == ((0, 0), (3, 0), (1, 4))


def test_a_pair_can_seek_with_a_power_of_its_own():
    scene = board_text(grid_with({(0, 0): "p*", (1, 0): "p:seeker_bird"}), GOAL)
    bomb, bird = of_type(start(scene).tick([Swap((0, 0), (1, 0))]), "power")[:2]
    assert (bomb.cells, bird.combination, bird.targets, len(bird.cells)) == ((), "bomb_bird", ((3, 3),), 9)


@pytest.mark.parametrize(("at_swap", "at"), [("true", (2, 2)), ("false", (1, 1))])
def test_a_drawn_pattern_can_put_its_special_on_the_swapped_cell(at_swap, at):
    patterns = f"[square]\nmask = '''\nX x\nx x\n'''\nmakes = \"seeker_bird\"\nat_swap = {at_swap}\n"
    grid = grid_with(dict.fromkeys([(1, 1), (2, 1), (1, 2), (3, 2)], "r"))
    made = of_type(start(board_text(grid, GOAL), patterns=patterns).tick([Swap((3, 2), (2, 2))]), "special_made")[0]
    assert (made.at, made.token) == (at, "r:seeker_bird")


def test_a_board_can_turn_patterns_off():
    grid = grid_with({(3, 4): "r"}, ONE_SWAP)

    def first_match(**properties):
        return of_type(start(board_text(grid, GOAL, **properties)).tick([Swap((2, 3), (2, 4))]), "match")[0]

    assert first_match().pattern == "horizontal_line_4"
    match = first_match(patterns_off=["horizontal_line_4"])
    assert (match.pattern, len(match.cells), match.at) == ("horizontal_line_3", 4, None)


def test_a_drawn_pattern_that_is_off_makes_no_swap_legal():
    patterns = "[square]\nmask = '''\nX x\nx x\n'''\n"
    grid = grid_with(dict.fromkeys([(1, 0), (2, 0), (1, 1), (3, 1)], "p"), ONE_SWAP)
    for off, first in (([], "swap"), (["square"], "swap_refused")):
        level = start(board_text(grid, GOAL, patterns_off=off), patterns=patterns)
        assert level.tick([Swap((3, 1), (2, 1))])[0].type == first


def test_checks_know_which_patterns_are_off():
    def messages(nodes, off):
        return [(p.severity, p.message) for p in problems(board_text(". . . . . .\n" * 6, nodes, patterns_off=off))]

    copals = node_text("goal", "SpecialGoal", special="color_bomb")
    assert messages(copals, ["horizontal_line_5"]) == []
    assert [severity for severity, _ in messages(copals, ["horizontal_line_5", "vertical_line_5"])] == ["warning"]
    assert "always match" in messages(GOAL, ["vertical_line_3"])[0][1]
    assert messages(GOAL, ["nothing"])[0][0] == "error"


@pytest.mark.parametrize("bot", ["random", "casual", "greedy", "expert"])
def test_bots_tap(bot):
    engine = start(board_text(grid_with({(2, 2): "@:dart"}), GOAL), specials=DART).engine
    middle = engine.board.geometry.bit((2, 2))
    assert BOARD_BOTS[bot].choose(BoardTurn(engine, Random(0).random)) == (middle, middle)


def test_a_tutorial_can_force_a_tap():
    step = layer("TutorialStep", marks({(0, 0): "s"}))
    scene = board_text(grid_with({(0, 0): "@:tap_bomb"}, ONE_SWAP), GOAL + step)
    level = start(scene)
    assert problems(scene) == []
    assert [level.tick([each])[0].type for each in (Swap((2, 3), (2, 4)), Tap((0, 0)))] == ["swap_refused", "tap"]
    assert "fires on a tap" in problems(board_text(ONE_SWAP, GOAL + step))[-1].message
