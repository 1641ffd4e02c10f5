"""The bots see what a move does to each kind of blocker."""

from random import Random

import pytest

from ofrenda.kinds.board.bots import expert, greedy
from ofrenda.kinds.board.turn import BoardTurn
from tests.board.test_blockers import goal, marks
from tests.support import board_text, start

PIECES = """
g g b g o
y o p b y
p b y o p
o y p b y
r r b r o
"""
TOP, BOTTOM = ((2, 0), (3, 0)), ((2, 4), (3, 4))
"""With nothing at stake, a bot prefers the lower."""
GREEN = "[lantern]\ncolor = 'g'"
BURIED = marks("UnderlayLayer", {(0, 0): "2", (0, 4): "1", (1, 4): "1"}) + marks("UnderlayLayer", {(0, 0): "mask"}, "b")


def choice(bot, nodes, rows, seed):
    engine = start(board_text(PIECES, nodes, colors=6), blockers=rows).engine
    turn = BoardTurn(engine, Random(seed).random)
    moves = {tuple(map(engine.board.geometry.cell, move)) for move in turn.moves()}
    assert {TOP, BOTTOM} <= moves
    return tuple(map(engine.board.geometry.cell, bot(turn)))


@pytest.mark.parametrize("bot", [greedy, expert])
@pytest.mark.parametrize(
    ("nodes", "rows"),
    [
        (marks("BlockerLayer", {(0, 1): "coconut"}) + goal("coconut"), ""),
        (marks("BlockerLayer", {(0, 1): "lantern", (2, 3): "lantern"}) + goal("lantern"), GREEN),
        (
            marks("BlockerLayer", {(0, 1): "firecracker", (0, 3): "2", (1, 3): "2"}) + goal("clay"),
            "[firecracker]\ncountdown = 1",
        ),
        (marks("UnderlayLayer", dict.fromkeys([(0, 0), (0, 4), (1, 4), (2, 4)], "petals")) + goal("petals"), ""),
        (BURIED + goal("mask"), ""),
        (marks("BlockerLayer", {(1, 1): "jar", (0, 3): "1"}) + goal("stone"), "[jar]\ngives_blocker = 'stone'"),
    ],
    ids=["falls", "colour", "countdown", "spreads", "buried", "gives"],
)
def test_a_bot_takes_the_move_that_matters(bot, nodes, rows):
    """Now and then the expert guesses at a lucky cascade after the other move."""
    assert [choice(bot, nodes, rows, seed) for seed in range(10)].count(TOP) >= 9
