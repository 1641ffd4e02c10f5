"""Random boards with walls, solid holes, gravity and conveyors."""

import random
from functools import partial
from itertools import pairwise

import pytest

from ofrenda.kinds.board.rules.level import Swap
from tests.board import naive
from tests.board.flow_support import random_flow_board
from tests.board.test_against_naive import five_colors, layers_of
from tests.support import SCENE, of_type, problems, project_of, start


def naive_layers(engine, flow, refill):
    """Where new pieces enter is left for the naive engine to work out."""
    layers = layers_of(engine)
    layers.flow, layers.refill = flow, refill
    layers.spawners = set(engine.board.geometry.cells_of(engine.rules.spawners))
    return layers


@pytest.mark.parametrize("seed", range(100))
def test_whole_games_agree_with_the_naive_engine(seed):
    rng = random.Random(seed)
    scene, flow = random_flow_board(rng, colors=5, moves=5)
    refill = project_of(scene).load_scene(SCENE).root.refill
    level = start(scene, seed)
    engine = level.engine
    while level.outcome == "playing":
        board, layers = naive.parse(level.state()["grid"]), naive_layers(engine, flow, refill)
        legal = [swap for swap in naive.swaps(board, layers.locks) if not flow.is_walled(*swap)]
        assert not naive.matches(board)
        assert engine.swaps.cells(engine.board.geometry) == legal

        swap = rng.sample(rng.choice(legal), 2)
        refills, score = engine.rng.copy(), engine.tally.score
        after, points, *_ = naive.play(board, *swap, partial(five_colors, refills, 5), layers)
        for shuffle in of_type(level.tick([Swap(*swap)]), "shuffled"):
            after |= {end: after[origin] for origin, end in shuffle.moves}

        assert naive.parse(level.state()["grid"]) == after
        assert (naive_layers(engine, flow, refill), engine.tally.score) == (layers, score + points)


@pytest.mark.parametrize("seed", range(40))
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
