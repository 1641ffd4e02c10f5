"""The problems of puzzles, and of the bubbles table."""

import pytest

from ofrenda.diagnostics import OfrendaError
from tests.bubbles.support import puzzle
from tests.support import SCENE, problems, project_of

FREE_BREAD = ("FreeGoal", {"bubble": "bread"})
DROP_BREAD = ("DropGoal", {"bubble": "bread", "count": "all"})
WALLED_IN = "x r:soul x r r\nx x _ _"


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (puzzle("r r: r"), "`r:` at 1,0"),
        (puzzle("r r1:ice r"), "`r1:ice` at 1,0"),
        (puzzle("r @:log:0 r"), "`@:log:0` at 1,0"),
        (puzzle("r + r"), "`+` at 1,0"),
        (puzzle("r @ r"), "`@` at 1,0"),
        (puzzle("r r r", queue="r z"), "`z` cannot be bubble 2 of `queue`"),
        (puzzle("r r r", queue="ryb"), "with spaces between"),
        (puzzle("r r r", queue="r1"), "`r1` cannot be bubble 1"),
        (puzzle("r r r", queue="r _"), "`_` cannot be bubble 2"),
        (puzzle("r r r", queue="r " * 1001), "limit of 1000"),
        (puzzle("r r r", shots=-1), "`shots` must be a whole number"),
        (puzzle("r r r", ("FreeGoal", {"count": 0})), '"all"'),
    ],
)
def test_a_broken_puzzle_is_refused(scene, cause):
    with pytest.raises(OfrendaError) as raised:
        project_of(scene).load_scene(SCENE)
    assert cause in raised.value.problems[0].message


@pytest.mark.parametrize(
    ("scene", "severity", "cause"),
    [
        (puzzle("r @:crat r"), "error", "`crat` at 1,0"),
        (puzzle("@:log r r"), "error", "at 0,0, sticks out"),
        (puzzle("r @:basket r"), "error", "at 1,0, sticks out"),
        (puzzle("r r r\nr r\nr @:basket r", rows=3), "error", "at 1,2, sticks out"),
        (puzzle("r @:log r @:log r"), "error", "at 3,0, sticks out of the field or overlaps"),
        (puzzle("r r r", queue="@:nothing"), "error", "unknown special bubble `nothing`"),
        (puzzle("r r r", queue="@:log"), "error", "Log cannot be shot"),
        (puzzle("r r r", queue="r:ice"), "error", "Ice cannot be shot"),
        (puzzle("r r r", ("FreeGoal", {"bubble": "nothing"})), "error", "`bubble` cannot be `nothing`"),
        (puzzle("r r r", "FreeGoal"), "warning", "Little soul: the field holds no bubble"),
        (puzzle("r r:soul r", ("FreeGoal", {"count": 2})), "warning", "asks for 2, but the field holds 1"),
        (puzzle("r r r", ("PopGoal", {"color": "g"})), "warning", "Green leaf: the field holds no bubble"),
        (puzzle("r @:bread r", FREE_BREAD), "warning", "nothing can ever remove 1 bubble, at 1,0"),
        (puzzle("x r r\n@:bread _", DROP_BREAD), "warning", "at 0,1, can never fall"),
        (puzzle("r r:soul r", ("DropGoal", {"bubble": "soul", "count": 1})), "warning", "at 1,0, can never fall"),
        (puzzle(WALLED_IN, "FreeGoal"), "warning", "nothing can ever remove 1 bubble, at 1,0"),
        (puzzle(WALLED_IN, "ClearGoal"), "warning", "nothing can ever remove 1 bubble, at 1,0"),
        (puzzle("r x r", ("CeilingGoal", {"count": 3})), "warning", "nothing can ever remove 1 bubble, at 1,0"),
        (puzzle("r r r", "CeilingGoal"), "warning", "Ceiling: the goal asks for 6, but the field holds 3"),
        (puzzle("r r r", ("CeilingGoal", {"count": 2}), row_seconds=9), "warning", "fills the ceiling again"),
        (puzzle("r r r", two_stars=9, three_stars=5), "warning", "Put the three in order"),
    ],
)
def test_each_problem_is_named_once(scene, severity, cause):
    (problem,) = problems(scene)
    assert (problem.severity, cause in problem.message, bool(problem.line)) == (severity, True, True), problem


@pytest.mark.parametrize(
    "scene",
    [
        puzzle("r r r\n@:bread _", DROP_BREAD),
        puzzle(WALLED_IN, "FreeGoal", queue="@:firework"),
        puzzle(WALLED_IN.replace("x x _", "x @:crate _"), "FreeGoal"),
        puzzle(". . .", ("PopGoal", {"color": "g", "count": 500})),
        puzzle("r r r\n_ _\n_ @:kite _", "ClearGoal"),
        puzzle("@:crate _ _", ("FreeGoal", {"bubble": "crate"})),
    ],
)
def test_a_puzzle_that_can_be_won_has_no_problems(scene):
    assert problems(scene) == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('blast = "row"', "its blast never goes off"),
        ('sits = "over"', "the bubble beneath is never freed"),
        ('harmed_by = ["on"]', '"shot", "beside", "blast"'),
        ("layers = 10", "from 1 to 9"),
        ('picture = "bubbles/nothing"', "nothing has that name"),
    ],
)
def test_a_row_that_cannot_work_is_named(row, cause):
    (problem,) = project_of(puzzle("r r r"), bubbles=f"[mine]\n{row}").table_problems()
    assert (cause in problem.message, problem.line) == (True, 3)
