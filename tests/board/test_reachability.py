"""Goals that no play can meet."""

import random

import pytest

from ofrenda.game.opening import load_level
from ofrenda.kinds.board.nodes.reachability import reachability
from ofrenda.kinds.board.tables import PATTERNS
from ofrenda.kinds.board.turn import BoardTurn
from tests.board.support import layer, random_layered_board
from tests.support import SCENE, board_text, node_text, problems, project_of

OPEN = ". . . . .\n" * 3
ON_THE_ISLAND = ". . . . .\n" * 4 + ". . . . {}"
CRAMPED = ". . . # #\n# . # # #\n# . # # #\n# # # # #\n# # # # ."
"""It has room for a T, whose special hits a row and a column, and for no line of four."""

ONLY_THREES = "".join(
    f"[{id}]\nmakes = ''\n"
    for id in ("L_pattern", "T_pattern", *(f"{way}_line_{n}" for way in ("horizontal", "vertical") for n in (4, 5)))
)


def unmet(grid, nodes, refill=True, **tables):
    found = problems(board_text(grid, nodes, refill=refill), **tables)
    return " ".join(problem.message for problem in found if problem.node == "goal")


@pytest.mark.parametrize(
    ("kind", "mark", "goal"),
    [
        ("UnderlayLayer", "1", node_text("goal", "UnderlayGoal")),
        ("BlockerLayer", "2", node_text("goal", "BlockerGoal")),
        ("BlockerLayer", "w", node_text("goal", "BlockerGoal", kind="web")),
        ("LockLayer", "x", node_text("goal", "BlockerGoal", kind="lock")),
    ],
)
def test_a_cell_that_no_match_touches_and_no_blast_crosses_is_reported(kind, mark, goal):
    nodes = layer(kind, ON_THE_ISLAND.format(mark)) + goal
    assert "can ever clear 1 cell, at 4,4" in unmet(CRAMPED, nodes)
    assert unmet(CRAMPED.replace(". . .", "@ @ ."), nodes) == ""


def test_a_blast_reaches_an_island_over_the_holes():
    nodes = layer("UnderlayLayer", ". . . . 1\n" + ". . . . .\n" * 4) + node_text("goal", "UnderlayGoal")
    grid = ". . . # .\n# . # # #\n# . # # #\n# # # # #\n# # # # #"
    assert unmet(grid, nodes) == ""
    assert "at 4,0" in unmet(grid, nodes, patterns=ONLY_THREES)


def test_gravestones_that_leave_no_room_for_a_special_stand_for_ever():
    goal = node_text("goal", "BlockerGoal")
    stones = ". . . {0} .\n{0} {0} {0} {0} .\n. . . {0} ."
    assert "6 cells, at 3,0; 0,1" in unmet(OPEN, layer("BlockerLayer", stones.format("s1")) + goal)
    assert unmet(OPEN, layer("BlockerLayer", stones.format("3")) + goal) == ""


def test_breaking_clay_may_make_room_for_the_special_that_breaks_a_gravestone():
    blockers = layer("BlockerLayer", ". . . {} s1\ns1 s1 s1 s1 s1\ns1 s1 s1 s1 s1")
    goal = node_text("goal", "BlockerGoal", kind="stone", count=1)
    assert unmet(OPEN, blockers.format("2") + goal) == ""
    assert "cannot be met" in unmet(OPEN, blockers.format("s1") + goal)


def test_what_lies_behind_a_wall_that_cannot_be_broken_is_sealed_off():
    nodes = layer("BlockerLayer", ". . . s1 {}\n. . . s1 .\n. . . s1 .") + layer("UnderlayLayer", "1 . . . 1\n" * 3)
    tables = {"patterns": ONLY_THREES}
    assert "3 cells, at 4,0; 4,1; 4,2" in unmet(OPEN, nodes.format("1") + node_text("goal", "UnderlayGoal"), **tables)
    assert unmet(OPEN, nodes.format(".") + node_text("goal", "UnderlayGoal"), **tables) == ""
    assert unmet(OPEN, nodes.format("1") + node_text("goal", "UnderlayGoal", count=3), **tables) == ""


def test_a_web_does_not_hide_a_gravestone_that_cannot_be_broken():
    blockers = layer("BlockerLayer", "w . . . .\n. . . . .\n. . . . s1")
    assert "at 4,2" in unmet(OPEN, blockers + node_text("goal", "BlockerGoal"), patterns=ONLY_THREES)
    assert unmet(OPEN, blockers + node_text("goal", "BlockerGoal", count=9), patterns=ONLY_THREES) == ""


def test_the_bombs_that_a_copal_makes_count_towards_a_goal():
    goal = node_text("goal", "SpecialGoal", special="bomb", count=3)
    assert "give 1 at most" in unmet("r* . . . .\n" + OPEN, goal, patterns=ONLY_THREES)
    assert unmet("r* @ . . .\n" + OPEN, goal, patterns=ONLY_THREES) == ""


def test_play_never_clears_a_permanent_layer_or_makes_a_special_that_was_ruled_out():
    ruled_out = 0
    for seed in range(150):
        rng = random.Random(seed)
        scene = random_layered_board(rng, colors=3, moves=30).replace("@", "#")
        if seed % 2:
            scene = scene.translate(str.maketrans("", "", "-|*+"))
        project = project_of(scene, patterns=ONLY_THREES if seed % 3 else "")
        rules = load_level(project, SCENE).rules(project)
        permanent, made, *_ = reachability(rules, project.table(PATTERNS).values())
        engine = load_level(project, SCENE).start(project, seed).engine
        while engine.outcome == "playing":
            engine.swap(*BoardTurn(engine, rng.random).random_move())
        assert set(permanent.entries()) <= set(
            engine.board.cell_layers.entries() if engine.board.cell_layers else ()
        ), seed
        assert {*engine.tally.fired, *engine.board.specials} <= made | {*rules.painted.specials}, seed
        ruled_out += bool(permanent.layers_left())
    assert ruled_out > 30
