import random
from collections import Counter
from functools import partial

import pytest

from ofrenda.kinds.board.rules.level import Swap
from tests.board import naive
from tests.board.support import random_layered_board, text
from tests.support import SCENE, board_text, of_type, project_of, start


def generated(rng, plain):
    """A grid with holes, gaps and specials, in which `plain` gives the other cells."""
    width, height = rng.randint(3, 10), rng.randint(3, 10)
    holes, specials = rng.choice([0, 0, 0.15]), rng.choice([0, 0.1, 0.4])

    def token():
        if rng.random() < holes:
            return rng.choice("##_")
        if rng.random() < specials:
            return rng.choice([*(rng.choice("royg") + mark for mark in "-|*+"), "@"])
        return rng.choice(plain)

    return [[token() for _ in range(width)] for _ in range(height)]


def five_colors(rng, colors):
    number = rng.below(colors**5)
    return [naive.COLORS[number // colors**place % colors] for place in (4, 3, 2, 1, 0)]


@pytest.mark.parametrize("seed", range(150))
def test_painted_matches_and_swaps_agree(seed):
    rng = random.Random(seed)
    grid = generated(rng, rng.choice(["ro", "roy", "roygbp"]))
    project = project_of(board_text(text(grid)))
    facts = project.load_scene(SCENE).root.describe(project)
    board = naive.parse(grid)
    expected = {(frozenset(cells), pattern, at if made else None) for cells, pattern, at, made in naive.matches(board)}
    assert {(frozenset(m["cells"]), m["pattern"], m["at"]) for m in facts["matches"]} == expected
    assert facts["swaps"] == naive.swaps(board)


@pytest.mark.parametrize("seed", range(120))
def test_whole_games_agree(seed):
    rng = random.Random(seed)
    colors, refill = rng.randint(4, 6), rng.random() < 0.7
    level = start(board_text(text(generated(rng, ".")), colors=colors, refill=refill, moves=8), seed)
    engine = level.engine
    while level.outcome == "playing":
        board = naive.parse(level.state()["grid"])
        legal = naive.swaps(board)
        assert not naive.matches(board)
        assert engine.swaps.cells(engine.board.geometry) == legal

        swap = rng.sample(rng.choice(legal), 2)
        refills, before = engine.rng.copy(), engine.tally.copy()
        draw = partial(five_colors, refills, colors) if refill else None
        after, score, patterns, collected = naive.play(board, *swap, draw)
        events = level.tick([Swap(*swap)])

        for shuffle in of_type(events, "shuffled"):
            assert not naive.swaps(after)
            after |= {end: after[origin] for origin, end in shuffle.moves}
        assert naive.parse(level.state()["grid"]) == after
        assert engine.tally.score - before.score == score
        assert sorted(match.pattern for match in of_type(events, "match")) == sorted(patterns)
        gained = [now - then for now, then in zip(engine.tally.collected, before.collected, strict=True)]
        assert gained == [collected[letter] for letter in naive.COLORS]


def layers_of(engine):
    """The naive engine's picture of all that is not pieces."""
    geometry, gravity = engine.board.geometry, engine.rules.gravity
    layers = naive.Layers(exits=set(geometry.cells_of(engine.rules.exits)), counts=+Counter(engine.tally.counts))
    layers.counts += Counter(grown=engine.tally.added["web"])
    layers.portals = {geometry.cell(entrance): geometry.cell(exit) for entrance, exit in gravity.portals.items()}
    layers.spawners, layers.refill = set(geometry.cells_of(gravity.sources)), False
    for kind, bit, depth in engine.board.cell_layers.entries() if engine.board.cell_layers else ():
        if kind == "lock":
            layers.locks.add(geometry.cell(bit))
        elif kind == "underlay":
            layers.underlay[geometry.cell(bit)] = depth
        else:
            layers.blockers[geometry.cell(bit)] = [kind, depth]
    return layers


@pytest.mark.parametrize("seed", range(120))
def test_games_with_blockers_locks_underlay_offerings_and_portals_agree(seed):
    rng = random.Random(seed)
    level = start(random_layered_board(rng, colors=5, moves=8), seed)
    engine = level.engine
    while level.outcome == "playing":
        board, layers = naive.parse(level.state()["grid"]), layers_of(engine)
        legal = naive.swaps(board, layers.locks)
        assert not naive.matches(board)
        assert engine.swaps.cells(engine.board.geometry) == legal

        swap = rng.sample(rng.choice(legal), 2)
        refills, score, webs_broken = engine.rng.copy(), engine.tally.score, layers.counts["web"]
        after, points, *_ = naive.play(board, *swap, partial(five_colors, refills, 5), layers)
        if layers.counts["web"] == webs_broken:
            naive.spread(after, layers, refills.below)
        for shuffle in of_type(level.tick([Swap(*swap)]), "shuffled"):
            after |= {end: after[origin] for origin, end in shuffle.moves}

        layers.underlay, layers.counts = dict(+Counter(layers.underlay)), +layers.counts
        assert naive.parse(level.state()["grid"]) == after
        assert (layers_of(engine), engine.tally.score) == (layers, score + points)
