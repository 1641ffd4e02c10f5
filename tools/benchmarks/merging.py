"""Merging two edits of a world of three full, random layers, against opening the two. All is in one process.

python -m tools.benchmarks.merging [SIDE]
"""

import sys
import time

import numpy as np

from ofrenda.game.opening import load_level
from ofrenda.kinds.world.nodes.objects import PlayerStart
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.versions.conflicts import Side
from ofrenda_editor.versions.markers import with_markers
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import ProjectFile
from tests.support import SCENE, project_of
from tests.versions.support import edited, paint, resize

RUNS = 5


def world(side):
    root, rng = World(size=(side, side)), np.random.default_rng(1)
    for number in range(3):
        root.add(TileLayer(f"layer{number}", tiles=rng.integers(1, 200, (side, side), np.uint32)))
    root.add(PlayerStart("start", position=(48.0, 48.0)))
    return write_scene(Scene(root, SCENE)).decode()


def strokes(rows, tile):
    return [paint(slice(20, 220), rows, tile, f"layer{number}") for number in range(3)]


def seconds(work, *arguments):
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        work(*arguments)
        times.append(time.process_time() - began)
    return min(times)


def open_both(*sides):
    for data in sides:
        load_level(project_of(data), SCENE)


def merge(*versions):
    file = ProjectFile(project_of(""), SCENE)
    merged = merge_versions(file, *map(file.version, versions))
    return with_markers(*(merged.result(merged.all_from(s)) for s in Side)) if merged.conflicts else merged.result({})


if __name__ == "__main__":
    load_editor_plugins()
    base = world(int(sys.argv[1]) if len(sys.argv) > 1 else 1024)
    ours = edited(base, *strokes(slice(10, 60), 201)).encode()
    cases = {
        "different cells": strokes(slice(100, 150), 202),
        "with a conflict": strokes(slice(50, 100), 202),
        "across a resize": [*strokes(slice(100, 150), 202), resize(left=16, top=16)],
    }
    for name, edits in cases.items():
        theirs = edited(base, *edits).encode()
        opening, merging = seconds(open_both, ours, theirs), seconds(merge, base.encode(), ours, theirs)
        print(f"{name}: opening both {opening:.2f} s, merging {merging:.2f} s, {merging / opening:.1f} times as long")
