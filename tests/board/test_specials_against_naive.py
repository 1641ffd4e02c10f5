"""Random tables of specials, played with taps and boosters by both engines."""

import random
from functools import partial

from ofrenda.kinds.board.rules.inputs import Boost, Swap, Tap
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from tests.board import naive
from tests.board.random_blockers import table_text
from tests.board.support import layer, text
from tests.board.test_against_naive import five_colors, layers_of
from tests.support import board_text, node_text, of_type, project_of, start

HITTERS = {"hammer": {"power": "cell"}, "mortar": {"power": "square"}, "broom": {"power": "row"}}
BOOSTERS = HITTERS | {
    "glove": {"action": "swap"},
    "wand": {"action": "special", "makes": "own0"},
    "shuffle": {"action": "shuffle"},
    "extra_moves": {"action": "extend", "moves": 2},
}
NEVER_MET = 1000


def random_specials(rng):
    def row():
        flags = {key: rng.random() < 0.5 for key in ("colorless", "fires_on_swap", "fires_on_tap")}
        return {"power": rng.choice(list(naive.POWERS)), "seeks": rng.choice([0, 1, 1, 3]), **flags}

    return {f"own{n}": row() for n in range(3)}


def random_board(rng, specials):
    """Its scene, and what its goals ask for."""
    width, height = rng.randint(4, 8), rng.randint(4, 8)

    def grid(tokens, share):
        return text([rng.choice(tokens) if rng.random() < share else "." for _ in range(width)] for _ in range(height))

    own = [f"{'@' if row['colorless'] else letter}:{id}" for id, row in specials.items() for letter in "roy"]
    wanted = rng.sample(["r", "g", "clay", "underlay", "lock"], 2)
    nodes = [
        layer("BlockerLayer", grid(["1", "3", "s2", "w", "coconut"], rng.choice([0, 0.12]))),
        layer("LockLayer", grid("x", 0.06)),
        layer("UnderlayLayer", grid("12", rng.choice([0, 0.2]))),
    ]
    for what in wanted:
        type, key = ("CollectGoal", "piece") if what in naive.COLORS else ("BlockerGoal", "kind")
        nodes.append(node_text(f"goal_{what}", type, count=NEVER_MET, **{key: what}))
    granted = "{" + ", ".join(f"{id} = 9" for id in BOOSTERS) + "}"
    return board_text(grid([*own, "#", "$", "@", "g*", "b-"], 0.3), "".join(nodes), moves=6, boosters=granted), wanted


def random_input(rng, board, layers):
    """An input that the naive engine takes to be legal."""
    taps, swaps = naive.taps(board, layers), naive.swaps(board, layers.locks, layers.specials)
    chance = rng.random()
    if chance < 0.15 and (pairs := naive.glove_swaps(board, layers)):
        return Boost("glove", tuple(rng.sample(rng.choice(pairs), 2)))
    if chance < 0.35:
        return Boost(rng.choice(list(HITTERS)), (rng.choice(sorted(naive.blastable(board, layers))),))
    if chance < 0.42 and (plain := naive.plain(board, layers)):
        return Boost("wand", (rng.choice(sorted(plain)),))
    if chance < 0.5:
        return Boost(rng.choice(["shuffle", "extra_moves"]))
    if taps and (chance < 0.75 or not swaps):
        return Tap(rng.choice(taps))
    return Swap(*rng.sample(rng.choice(swaps), 2))


def play_naively(action, board, layers, refills):
    draw = partial(five_colors, refills, 5)
    if isinstance(action, Boost):
        return naive.boost(board, action.cells, BOOSTERS[action.booster], draw, layers, refills.below)
    cells = (action.at, action.at) if isinstance(action, Tap) else (action.start, action.end)
    return naive.play(board, *cells, draw, layers, refills.below)


def play_both(seed):
    rng = random.Random(seed)
    specials = random_specials(rng)
    scene, wanted = random_board(rng, specials)
    tables = {"specials": table_text(specials), "boosters": table_text(BOOSTERS)}
    level = start(scene, seed, **tables)
    engine, cells_of, events = level.engine, level.engine.board.geometry.cells_of, []
    animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project_of(scene, **tables))
    for _ in range(8):
        if level.outcome != "playing":
            break
        layers = layers_of(engine)
        layers.specials, layers.wanted = specials, wanted
        board = naive.parse(level.state()["grid"], layers)
        assert engine.swaps.cells(engine.board.geometry) == naive.swaps(board, layers.locks, specials)
        assert list(cells_of(engine.taps)) == naive.taps(board, layers)

        action, score, moves = random_input(rng, board, layers), level.score, engine.moves_left
        refills = engine.rng.copy()
        events += (latest := level.tick([action]))
        shuffles = of_type(latest, "shuffled")
        if action == Boost("shuffle") and shuffles:
            board |= {end: board[origin] for origin, end in shuffles.pop(0).moves}
            assert naive.swaps(board, layers.locks, specials)
        after, points, *_ = play_naively(action, board, layers, refills)
        for shuffle in shuffles:
            after |= {end: after[origin] for origin, end in shuffle.moves}
        actual = layers_of(engine)
        assert naive.parse(level.state()["grid"], actual) == after, (seed, action)
        assert (actual.cover, actual.counts, level.score) == (layers.cover, layers.counts, score + points)
        gained = BOOSTERS[action.booster].get("moves", 0) if isinstance(action, Boost) else -1
        assert engine.moves_left == moves + gained
    if seed % 4 == 0:
        animation.add(events)
        still = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project_of(scene, **tables))
        assert (animation._pieces, animation.hud_state(1e9)) == (still._pieces, hud_state_of(engine))
    return events


def test_games_with_random_specials_taps_and_boosters_agree():
    events = [event for seed in range(24) for event in play_both(seed)]
    assert {event.type for event in events} >= {"tap", "boost", "swap"}
    assert {boost.booster for boost in of_type(events, "boost")} == set(BOOSTERS)
    assert max(len(power.targets) for power in of_type(events, "power")) == 3
