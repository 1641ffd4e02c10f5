"""Random boards with walls, solid holes, gravity and conveyors."""

import random
from itertools import pairwise

import pytest

from ofrenda.kinds.board.rules.inputs import Swap
from tests.board.flow_support import random_flow_board, random_spawners
from tests.board.test_against_naive import play_both
from tests.support import SCENE, of_type, problems, project_of, start


@pytest.mark.parametrize("seed", range(70))
def test_whole_games_agree_with_the_naive_engine(seed):
    rng = random.Random(seed)
    scene, flow = random_flow_board(rng, colors=5, moves=5)
    refill = project_of(scene).load_scene(SCENE).root.refill
    play_both(start(scene, seed), rng, flow=flow, refill=refill)


def play_with_random_spawners(seed):
    """The tokens that entered."""
    rng = random.Random(seed)
    scene, flow = random_flow_board(rng, colors=5, moves=5)
    project = project_of(scene)
    root = project.load_scene(SCENE).root
    geometry = root.rules(project).painted.geometry
    nodes, makers = random_spawners(rng, geometry.cells_of(geometry.cells), *root.extent)
    level = start(scene + nodes, seed)
    for maker, count in zip(makers, level.engine.given, strict=True):
        maker.count = count
    events = play_both(level, rng, flow=flow, refill=root.refill, makers=makers)
    return {token for fell in of_type(events, "fell") for _, token in fell.entered}


def test_games_with_random_spawners_agree_with_the_naive_engine():
    assert set().union(*map(play_with_random_spawners, range(30))) >= {"$", "p", "@", "g|", "r-", "b-", "o*"}


@pytest.mark.parametrize("seed", range(25))
def test_check_ends_and_every_path_joins_its_move_without_crossing_a_wall(seed):
    rng = random.Random(1000 + seed)
    scene, flow = random_flow_board(rng, colors=4, moves=3)
    assert not any(problem.is_error for problem in problems(scene))
    level = start(scene, seed)
    engine, events = level.engine, level.opening()
    while level.outcome == "playing":
        events += level.tick([Swap(*rng.choice(engine.swaps.cells(engine.board.geometry)))])
    gravity, bit = engine.rules.gravity, engine.board.geometry.bit
    for fell in of_type(events, "fell"):
        ends = {path[-1]: path[0] for path in fell.paths}
        assert len(fell.paths) == len(fell.moves) + len(fell.entered)
        assert all(ends[end] == origin for origin, end in fell.moves)
        assert all(bit(ends[end]) & gravity.sources for end, _ in fell.entered)
        for here, there in (step for path in fell.paths for step in pairwise(path)):
            assert gravity.portals.get(bit(here)) == bit(there) or not flow.is_walled(here, there)
