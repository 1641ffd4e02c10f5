"""Seeded edits to every kind of scene. `python -m tests.versions.test_random_merges 0 2000` tries more."""

import random
import sys

import numpy as np
import pytest

from ofrenda.kinds.campaign.nodes import Landmark
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.scene.links import Link
from ofrenda.scene.node import Node
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import board_text, field_text, node_text, world_text
from tests.versions.support import (
    OURS,
    THEIRS,
    add,
    change,
    clean,
    delete,
    edited,
    load,
    merge_edits,
    move,
    paint,
    rename,
    resize,
    taking,
)

SIDE = 8
NODES = [f"n{number}" for number in range(8)]
SEEDS = range(40)


def rows(rng, tokens, short=0):
    return "\n".join(" ".join(rng.choices(tokens, k=SIDE - short * (row % 2))) for row in range(SIDE))


def position(rng):
    return float(rng.randrange(32, 200)), float(rng.randrange(32, 200))


def make_scene(rng, kind):
    """Its text; what paints a cell of it; and the type of its nodes."""
    if kind == 0:
        text = world_text(rows(rng, "#..").replace(" ", ""))
        return text, lambda x, y: paint(x, y, rng.randrange(2, 9)), Marker
    if kind == 1:
        text = board_text(rows(rng, "......rgb_"), node_text("goal", "ScoreGoal"))
        return text, lambda x, y: paint(x, y, rng.choice("yop"), None), Node
    if kind == 2:
        return field_text(rows(rng, "rgb.", short=1), rows=12), lambda x, y: paint(x, y, rng.choice("yop"), None), Node
    return 'format = 1\ntype = "Campaign"\n', None, Landmark


def node_edit(rng, id, node_type):
    edits = [rename(id, f"Name {rng.random()}"), change(id, custom={"n": rng.random()}), delete(id), move(id, "box")]
    if node_type is not Node:
        edits.append(change(id, position=position(rng)))
    return rng.choice(edits)


def start(seed):
    rng = random.Random(seed)
    text, brush, node_type = make_scene(rng, seed % 4)
    placed = (dict) if node_type is Node else (lambda: {"position": position(rng)})
    base = edited(text, add(Node, "box"), *(add(node_type, id, **placed()) for id in NODES))
    return rng, base, brush, node_type, placed


def a_resize(rng):
    return resize(rng.randrange(3), 2 * rng.randrange(2), rng.randrange(3), rng.randrange(3))


def as_set(text):
    """Where both sides put nodes at one place, either order is right."""
    return sorted(text.strip().split("\n\n"))


def check_different_things(seed):
    rng, base, brush, node_type, placed = start(seed)
    cells = rng.sample([(x, y) for x in range(SIDE - 1) for y in range(SIDE)], 12) if brush else []
    edits = [brush(*cell) for cell in cells] + [node_edit(rng, id, node_type) for id in rng.sample(NODES, 4)]
    edits += [add(node_type, f"new{number}", **placed()) for number in range(3)]
    rng.shuffle(edits)
    cut = rng.randrange(len(edits))
    first, second = edits[:cut], [*edits[cut:], *([a_resize(rng)] if rng.random() < 0.7 else [])]
    sides = rng.sample([first, second], 2)
    assert as_set(clean(merge_edits(base, *sides))) == as_set(edited(base, *first, *second))


def check_any_edits(seed):
    rng, base, brush, node_type, placed = start(seed)

    def edits():
        *changed, linked, target, parent = rng.sample(NODES, 6)
        painted = [brush(rng.randrange(SIDE - 1), rng.randrange(SIDE)) for _ in range(12)] if brush else []
        tangled = [move(linked, parent, 0), move(target, index=rng.randrange(4))]
        tangled += [change(linked, links=(Link("x", target, "y"),)), add(node_type, "new", parent, **placed())]
        cropped = resize(-rng.randrange(2), 0, -rng.randrange(2))
        resized = rng.choice([[], [a_resize(rng)], [cropped]])
        return [*painted, *(node_edit(rng, id, node_type) for id in changed), *tangled, *resized]

    merged = merge_edits(base, edits(), edits())
    for side in (OURS, THEIRS):
        scene = load(taking(merged, side))
        assert all(scene.node(link.target) for node in scene.root.walk() for link in node.links)
    picks = {each: np.array(rng.choices([OURS, THEIRS], k=each.choices)) for each in merged.conflicts}
    assert load(merged.result(picks).decode()).root


@pytest.mark.parametrize("check", [check_different_things, check_any_edits])
def test_edits_to_different_things_merge_to_both_and_every_result_loads(check):
    for seed in SEEDS:
        check(seed)


if __name__ == "__main__":
    load_editor_plugins()
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        for check in (check_different_things, check_any_edits):
            try:
                check(seed)
            except Exception as error:
                print(seed, check.__name__, repr(error)[:200])
