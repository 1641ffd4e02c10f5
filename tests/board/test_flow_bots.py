"""What the bots make of walls, gravity and conveyors."""

import random

import pytest

from ofrenda.kinds.board.bots import expert, greedy
from ofrenda.kinds.board.turn import BoardTurn
from tests.board.flow_support import conveyors
from tests.board.test_layers import marks
from tests.support import board_text, node_text, start

TWO_SWAPS = """
r r g b o
g b r y g
o y g b o
g b p y g
p p g b o
"""


def choices(bot, scene):
    """The row of the swap that `bot` picks, for each of many seeds."""
    engine = start(scene).engine
    moves = (bot(BoardTurn(engine, random.Random(seed).random)) for seed in range(40))
    return [min(engine.board.geometry.cell(cell)[1] for cell in move) for move in moves]


@pytest.mark.parametrize(("gravity", "row"), [("down", 3), ("up", 0)])
def test_greedy_prefers_the_move_that_is_further_downstream(gravity, row):
    assert choices(greedy, board_text(TWO_SWAPS, gravity=f'"{gravity}"')).count(row) >= 36


def test_expert_sees_the_match_that_a_belt_will_make():
    grid = "r r g y o\ng b r b y\no y g b y\ng b p o g\np p g b o"
    goal = node_text("goal", "CollectGoal", piece="y", count=3)
    belt = conveyors(". . > > >\n" + ". . . . .\n" * 4, wraps=True)
    engine = start(board_text(grid, goal + belt, refill=False)).engine
    turn = BoardTurn(engine, random.Random(0).random)
    assert turn.after(expert(turn)).is_won
    assert not all(turn.after(move).is_won for move in turn.moves())


def test_the_way_of_an_offering_leads_round_a_wall_to_the_exit():
    nodes = marks("WallLayer", {(x, 1): "b" for x in range(4)}) + marks("ExitLayer", {(4, 4): "x"})
    engine = start(board_text(TWO_SWAPS, nodes)).engine
    geometry = engine.board.geometry
    route = geometry.cells_of(BoardTurn(engine, random.random).to_exits(geometry.bit((3, 1))))
    assert route == ((4, 2), (4, 3), (4, 4))
