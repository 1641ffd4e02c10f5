import random
import tomllib
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from ofrenda.kinds.board.blocker_table import BLOCKERS
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.tables import PATTERNS
from tests.board import naive
from tests.board.random_blockers import random_blocker_board, random_blocker_table, table_text
from tests.board.support import random_layered_board, text
from tests.support import SCENE, board_text, of_type, project_of, start

BUILT_IN_BLOCKERS = tomllib.loads((BLOCKERS.home / BLOCKERS.path).read_text("utf-8"))
del BUILT_IN_BLOCKERS["format"]
BUILT_IN_PATTERNS = tomllib.loads((PATTERNS.home / PATTERNS.path).read_text("utf-8"))
del BUILT_IN_PATTERNS["format"]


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


def layers_of(engine, table=None):
    """The naive engine's picture of all that is not pieces. `table` holds the project's own rows of blockers."""
    geometry, gravity = engine.board.geometry, engine.rules.gravity
    layers = naive.Layers(exits=set(geometry.cells_of(engine.rules.exits)), counts=+Counter(engine.tally.counts))
    layers.table = BUILT_IN_BLOCKERS | (table or {})
    layers.portals = {geometry.cell(entrance): geometry.cell(exit) for entrance, exit in gravity.portals.items()}
    layers.spawners, layers.refill = set(geometry.cells_of(gravity.sources)), False
    if cell_layers := engine.board.cell_layers:
        left = {(id, bit): moves for id, bit, moves in cell_layers.countdowns()}
        layers.cover = sorted(
            naive.Blocker(id, geometry.cell(bit), depth, left.get((id, bit)))
            for id, bit, depth in cell_layers.entries()
        )
    return layers


def play_both(level, rng, table=None, flow=None, refill=None, **others):
    """Play a level out at random, and compare the engines after each move. Returns the events.

    Given `refill`, the naive engine works out for itself where new pieces enter. `others` are fields of its `Layers`.
    """
    engine, events = level.engine, []
    while level.outcome == "playing":
        layers = replace(layers_of(engine, table), **others)
        layers.flow = flow or layers.flow
        if refill is not None:
            layers.refill, layers.spawners = refill, set(engine.board.geometry.cells_of(engine.rules.spawners))
        board = naive.parse(level.state()["grid"], layers)
        legal = [swap for swap in naive.swaps(board, layers.locks) if not layers.flow.is_walled(*swap)]
        assert not naive.matches(board)
        assert engine.swaps.cells(engine.board.geometry) == legal

        swap = rng.sample(rng.choice(legal), 2)
        refills, before = engine.rng.copy(), engine.tally.copy()
        events += (latest := level.tick([Swap(*swap)]))
        if engine.cascades_cut_short or engine.loss == "never_rests":  # the naive engine would go on for ever
            break
        draw = partial(five_colors, refills, 5)
        after, points, patterns, collected = naive.play(board, *swap, draw, layers, refills.below)
        for shuffle in of_type(latest, "shuffled"):
            after |= {end: after[origin] for origin, end in shuffle.moves}

        actual = layers_of(engine, table)
        assert naive.parse(level.state()["grid"], actual) == after
        assert (actual.cover, actual.counts, engine.tally.score) == (layers.cover, layers.counts, before.score + points)
        gained = [now - then for now, then in zip(engine.tally.collected, before.collected, strict=True)]
        assert gained == [collected[letter] for letter in naive.COLORS]
        assert sorted(match.pattern for match in of_type(latest, "match")) == sorted(patterns)
        assert engine.given == [maker.count for maker in layers.makers]
        assert (engine.loss == "countdown") == any(blocker.countdown == 0 for blocker in layers.cover)
    return events


@pytest.mark.parametrize("seed", range(80))
def test_games_with_blockers_locks_underlay_offerings_and_portals_agree(seed):
    rng = random.Random(seed)
    play_both(start(random_layered_board(rng, colors=5, moves=8), seed), rng)


def play_with_random_patterns(seed):
    """The patterns that appeared, and those of them that were to put their special on the swapped cell."""
    rng = random.Random(seed)
    off, at_swap = (rng.sample(list(BUILT_IN_PATTERNS), count) for count in (rng.randint(0, 4), 5))
    rows = {id: BUILT_IN_PATTERNS[id] | {"name": id, "at_swap": True} for id in at_swap}
    scene = board_text(text(generated(rng, ".")), colors=5, moves=15).replace("grid", f"patterns_off = {off}\ngrid")
    events = play_both(start(scene, seed, patterns=table_text(rows)), rng, patterns_off=off, at_swap=at_swap)
    seen = {match.pattern for match in of_type(events, "match")}
    return seen, seen & set(at_swap)


def test_games_with_patterns_turned_off_and_specials_on_the_swapped_cell_agree():
    seen, at_swap = (set().union(*each) for each in zip(*map(play_with_random_patterns, range(30)), strict=True))
    assert seen == {*BUILT_IN_PATTERNS, ""}
    assert at_swap >= {"L_pattern", "T_pattern", "horizontal_line_4", "vertical_line_4"}


def play_with_random_blockers(seed):
    rng = random.Random(seed)
    table = random_blocker_table(rng)
    level = start(random_blocker_board(rng, table, colors=5, moves=8), seed, blockers=table_text(table))
    conveyors = level.engine.rules.conveyors
    cell = level.engine.board.geometry.cell
    belts = {cell(bit): (1, 0) for belt in conveyors.belts for bit in belt.cells} if conveyors else {}
    return play_both(level, rng, table, naive.Flow(conveyors=belts, wraps=True))


@pytest.mark.parametrize("first_seed", [0, 25])
def test_games_with_random_tables_of_blockers_agree(first_seed):
    seen = {event.type for seed in range(first_seed, first_seed + 25) for event in play_with_random_blockers(seed)}
    assert seen >= {"broken", "gave", "spread", "uncovered", "web_spread", "countdown"}
