"""Generated tables, fields and games, played by the engine and by the naive one."""

from collections import Counter
from random import Random

import pytest

from ofrenda.kinds.bubbles.bots import greedy
from ofrenda.kinds.bubbles.level import Switch
from ofrenda.kinds.bubbles.reachability import field_reach
from ofrenda.kinds.bubbles.shot import trace
from ofrenda.kinds.bubbles.sights import ANGLES
from ofrenda.kinds.bubbles.tokens import PART, gem_of, parse_bubble
from ofrenda.kinds.bubbles.turn import BubbleTurn
from ofrenda.rules.rng import Rng
from tests.bubbles.naive import NaiveField
from tests.bubbles.support import puzzle, shoot, table_text
from tests.support import SCENE, of_type, project_of

SEEDS = range(100)


def random_row(rng):
    """Keys that do not apply to a row are set too: they must have no effect."""
    return {
        "sits": rng.choice(["cell", "cell", "cell", "over", "inside"]),
        "wild": rng.random() < 0.2,
        "shape": rng.choice(["one", "one", "one", "wide", "large"]),
        "layers": rng.choice([1, 1, 2, 3]),
        "harmed_by": [harm for harm in ("shot", "beside", "blast") if rng.random() < 0.55],
        "absorbs": rng.random() < 0.4,
        "floats": rng.random() < 0.15,
        "blast": rng.choice(["none", "none", "none", "around", "row", "color"]),
        "radius": rng.randint(1, 2),
        "extra_shots": rng.choice([0, 0, 1]),
        "points": rng.choice([0, 7]),
        "family": rng.choice(["", "", "s0"]),
        "worth": rng.randint(1, 3),
    }


def random_token(rng, table):
    if rng.random() < 0.75:
        return rng.choice([*"roroy...__x", "r1", "o3"])
    id = rng.choice(list(table))
    return f"{'@' if table[id]['sits'] == 'cell' else rng.choice('roy.')}:{id}{rng.choice(['', '', '', ':2'])}"


def random_goal(rng, table):
    return rng.choice(
        [
            ("ClearGoal", "", 0),
            ("CeilingGoal", "", rng.choice([0, 3])),
            ("PopGoal", rng.choice(["any", "r"]), 20),
            ("FreeGoal", rng.choice(list(table)), rng.choice([0, 2])),
            ("DropGoal", rng.choice(["", *table]), rng.choice([0, 4])),
        ]
    )


def goal_keys(kind, subject, count):
    keys = {"color" if kind == "PopGoal" else "bubble": subject} if subject else {}
    return keys if kind == "ClearGoal" else keys | {"count": count or "all"}


def random_game(seed):
    rng = Random(seed)
    table = {f"s{n}": random_row(rng) for n in range(4)}
    width, height = rng.randint(4, 8), rng.randint(2, 7)
    grid = "\n".join(" ".join(random_token(rng, table) for _ in range(width - y % 2)) for y in range(height))
    small = [f"@:{id}" for id, row in table.items() if row["sits"] == "cell" and (row["wild"] or row["shape"] == "one")]
    settings = {
        "rows": height + rng.randint(2, 5),
        "visible_rows": rng.choice([0, 4, 6]),
        "colors": 3,
        "shots": rng.randint(4, 14),
        "queue": " ".join(rng.choices([*"rob.", *small], k=rng.choice([0, 3, 8]))),
    }
    goals = [random_goal(rng, table) for _ in range(rng.randint(1, 2))]
    scene = puzzle(grid, *((goal[0], goal_keys(*goal)) for goal in goals), **settings)
    project = project_of(scene, bubbles=table_text(table))
    level, draws = project.load_scene(SCENE).root.start(project, seed), Rng(seed)
    return level, NaiveField(level.rules.deal(draws).tokens(), table | {"stone": {}}, settings, goals, draws), rng


def describe(level):
    def parts(token):
        bubble, special = parse_bubble(token), level.field.specials.in_token(token)
        layers = level.field.specials.layers_of(token) if special and not special.row.matches else 0
        return bubble.color.strip("@"), gem_of(token), bubble.special, layers

    state = level.state()
    return {key: state[key] for key in ("goals", "shots_left", "gems", "score")} | {
        "cells": {cell: token if token == PART else parts(token) for cell, token in level.field.bubbles.items()},
        "outcome": level.outcome,
        "hand": [token for token in (level.loaded, level.next) if token],
    }


def test_whole_games_go_alike_and_nothing_happens_that_the_checks_rule_out():
    seen = Counter()
    for seed in SEEDS:
        level, naive, rng = random_game(seed)
        reach = field_reach(level.rules)
        untouched = reach.field.filled
        assert describe(level) == naive.state(), seed
        while level.outcome == "playing":
            if rng.random() < 0.3:
                level.tick([Switch()])
                naive.hand.reverse()
            aimed = greedy(BubbleTurn(level, rng.random)).degrees
            degrees = round(aimed, 1) if rng.random() < 0.7 else rng.randint(-780, 780) / 10
            nearest_cells = naive.landing(degrees)
            events = shoot(level, degrees)
            cell = of_type(events, "stuck")[0].at
            assert cell in nearest_cells, seed
            naive.shoot(cell)
            assert describe(level) == naive.state(), seed
            fallen = sum(level.field.layout.bit[at] for event in of_type(events, "dropped") for at, _ in event.bubbles)
            assert not fallen & untouched & ~reach.droppable, seed
            untouched &= level.field.filled
            seen.update(event.type for event in events)
        assert not reach.field.filled & ~untouched & ~reach.removable, seed
    for type in ("popped", "dropped", "bubble_hit", "bubble_blast", "shots_gained", "gem_collected", "won", "lost"):
        assert seen[type] >= 10, seen


@pytest.mark.parametrize("seed", range(8))
def test_a_bot_sees_every_cell_that_its_angles_reach(seed):
    level, _, _ = random_game(seed)
    if seed % 2:
        level.field.push("r" * level.field.row_length(-1))
    openings = BubbleTurn(level, Random(0).random).openings()
    slanted = {trace(level.field, degrees).lands for degrees in ANGLES if degrees}  # straight up can be a tie
    assert slanted <= set(openings)
    assert len(openings) - len(slanted) <= 1
