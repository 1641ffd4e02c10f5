"""Collision shapes smaller than a tile: in play, in pathfinding and in the proof."""

import io
import random

import numpy as np
import pytest
from PIL import Image

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.rules.entities import Entity
from ofrenda.kinds.world.rules.pathfinder import Pathfinder
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.support import SCENE
from tests.world.support import at, game, hold, node, spawn, types, wait, world

POST = [[4, 8, 8, 4]]
FENCE = [[7, 0, 2, 16]]
HALF = 10
"""Of the hero, on tiles of 32 px."""


def project_with(shapes, tiles, *nodes, layer="", tileset="", **tables):
    """Tile N, which is 16 px on cells of 32, has the Nth of `shapes`. `tiles` has a `/` between rows."""
    rows, sheet = tiles.split("/"), io.BytesIO()
    Image.new("RGB", (16 * len(shapes), 16)).save(sheet, "PNG")
    marks = "".join(f"[tiles.{n}]\ncollision = {shape}\n" for n, shape in enumerate(shapes, 1))
    text = (
        f'format = 1\ntype = "World"\nsize = [{len(rows[0].split())}, {len(rows)}]\n'
        f'[nodes.things]\ntype = "TileLayer"\ntilesets = ["own.tileset.toml"]\n{layer}\n'
        "tiles = '''\n" + "\n".join(rows) + "\n'''\n" + "".join(nodes)
    )
    files = {f"data/{name}.toml": f"format = 1\n{rows}".encode() for name, rows in tables.items()}
    cut = f'format = 1\nimage = "own.png"\nsize = [{len(shapes)}, 1]\ntile_size = 16\n{tileset}\n{marks}'
    return Project(Overlay(game(text).files, files | {"own.png": sheet.getvalue(), "own.tileset.toml": cut.encode()}))


def play(shapes, tiles, hero, *nodes, **more):
    project = project_with(shapes, tiles, node("start", "PlayerStart", hero), *nodes, **more)
    return load_level(project, SCENE).start(project, 0)


def geometry(*arguments, **more):
    project = project_with(*arguments, **more)
    root = project.load_scene(SCENE).root
    return root.walls(project).astype(int).tolist(), root.collision_boxes(project).tolist()


@pytest.mark.parametrize("flips", ["", "h", "v", "hv", "d", "hd", "vd", "hvd"])
def test_a_shape_is_scaled_and_flipped_as_its_picture_is(flips):
    mask = np.zeros((32, 32), bool)
    mask[4:20, 2:8] = True
    mask = (mask.T if "d" in flips else mask)[:: -1 if "v" in flips else 1, :: -1 if "h" in flips else 1]
    rows, columns = np.nonzero(mask)
    box = [32 + columns.min(), rows.min(), 33 + columns.max(), rows.max() + 1]
    assert geometry([[[1, 2, 3, 8]]], f"0 1{flips}") == ([[0, 0]], [box])


def test_a_shape_takes_the_place_of_the_whole_cell_on_a_solid_layer_and_on_loose_tiles():
    found = geometry([POST, []], "1 2 0", layer='solid = true\nloose = "60 32 1"', tileset="solid = [1]")
    assert found == ([[0, 1, 0]], [[8, 16, 24, 24], [68, 16, 84, 24]])


def test_the_shape_of_a_tile_that_keeps_its_size_goes_with_its_picture():
    assert geometry([POST], "1", tileset="fit = false\noffset = [2, -1]")[1] == [[6, 23, 14, 27]]


@pytest.mark.parametrize("shape", [[[1, 2, 3]], [[0, 0, 0, 4]], [[-1, 0, 2, 2]], [[0.5, 0, 2, 2]], [1, 2, 3, 4]])
def test_a_bad_shape_is_named_with_its_line(shape):
    with pytest.raises(OfrendaError) as refusal:
        open_tileset("own.tileset.toml", "", project_with([shape], "1"))
    (problem,) = refusal.value.problems
    assert (problem.line, "[left, top, width, height]" in problem.message) == (7, True)


def test_a_rectangle_is_cut_to_its_tile_and_one_outside_it_is_a_warning():
    project = project_with([[[8, 8, 100, 100], [16, 0, 4, 4]]], "1")
    opened = open_tileset("own.tileset.toml", "", project)
    assert (opened.collision(1), [problem.line for problem in opened.warnings]) == ([(8, 8, 8, 8)], [7])


def test_the_hero_stops_at_a_shape_and_walks_through_the_rest_of_its_cell():
    level = play([POST], "0 0 0/0 1 0/0 0 0", at(1, 0))
    hold(level, 40, "down")
    assert level.player.position == (48, 48 - HALF)
    hold(level, 40, "right")
    assert level.player.x == 96 - HALF


@pytest.mark.parametrize("miss", [-9.5, -3, -0.4, 0, 1, 6, 10])
@pytest.mark.parametrize("gap", [9, 10, 11, 13])
def test_a_player_gets_through_any_gap_that_the_body_fits_without_aiming(gap, miss):
    level = play([[[0, 7, 16, 2]], [[0, 7, 1, 2], [1 + gap, 7, 15 - gap, 2]]], "0 0 0/1 2 1/0 0 0", [44 + miss, 16])
    hold(level, 60, "down")
    assert (level.player.y > 64) == (gap >= 10)


def test_a_shape_stops_sight_shots_and_blocks():
    level = play([FENCE], "0 0 0 1 0 0", at(0), node("block", "Block", at(1)))
    assert [level.obstacles.is_clear(at(2), (x, 16)) for x in (109, 115)] == [True, False]
    hold(level, 200, "right")
    assert level.layout.box_of(level.nodes["block"], level.progress).centre == tuple(at(2))
    for shape, hit in ((FENCE, False), ([[7, 0, 2, 2]], True)):
        level = play([shape], "0 0 1 0 0", at(0), spawn(at(4), monster="still"), monsters=TURRET)
        assert ("hero_hurt" in types(wait(level, 240))) == hit


TURRET = '[still]\nbehaviour = "turret"\nspeed = 0\nnotice_radius = 9\n'


@pytest.mark.parametrize("behaviour", ["chase", "wander"])
@pytest.mark.parametrize(("size", "way"), [(1, "near"), (1.6, "near"), (2, "far"), (3.1, "far"), (3.3, None)])
def test_a_monster_takes_the_nearest_gap_that_it_fits(size, way, behaviour):
    walls = " ".join(["." * 11] * 4 + ["#.#####..##"] + ["." * 11] * 4)
    monster = f'[big]\nsize = {size}\nnotice_radius = 12\nspeed = 4\nbehaviour = "{behaviour}"\n'
    level = world(walls, at(1, 7), spawn(at(1, 1), monster="big"), monsters=monster)
    (enemy,), taken = level.enemies, None
    for _ in range(400):
        level.tick([])
        if not taken and enemy.y > 5 * 32:
            taken = "near" if enemy.x < 4 * 32 else "far"
    assert taken == way


def generated(seed):
    """Shapes, and a map of 6×5 that is strewn with them, flipped at random."""
    rng = random.Random(seed)

    def rectangle():
        left, top = rng.randrange(14), rng.randrange(14)
        return [left, top, rng.randint(1, 16 - left), rng.randint(1, 16 - top)]

    shapes = [[rectangle() for _ in range(rng.randint(1, 2))] for _ in range(4)]
    tokens = [f"{n}{flips}" for n in range(1, 5) for flips in ("", "h", "v", "d", "hvd")]
    rows = [[rng.choice(tokens) if rng.random() < 0.6 else "0" for _ in range(6)] for _ in range(5)]
    rows[0][0] = rows[4][5] = "0"
    return shapes, "/".join(map(" ".join, rows))


def walked(obstacles, start, size=1):
    """Everywhere that a real body gets by steps of 2 px, which is the grain of the shapes."""
    body, reached, pending = Entity(start, 32, 1, size), {start}, [start]
    while pending:
        here = pending.pop()
        for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2)):
            if (there := (here[0] + dx, here[1] + dy)) not in reached:
                body.position = here
                body.collide(obstacles, dx, dy)
                if body.position == there:
                    reached.add(there)
                    pending.append(there)
    return reached


SEEDS = range(40)


def test_the_proof_agrees_with_real_play_on_generated_maps():
    verdicts = []
    for seed in SEEDS:
        nodes = node("start", "PlayerStart", at(0)), node("end", "Exit", at(5, 4))
        project = project_with(*generated(seed), *nodes)
        root = project.load_scene(SCENE).root
        goal = root.scene.node("end").box
        verdicts.append(any(map(goal.holds, walked(root.obstacles(project), (16, 16)))))
        problems = Prover(project).prove().problems[SCENE]
        assert all(problem.node != "end" for problem in problems) == verdicts[-1], seed
    assert 10 < sum(verdicts) < 30


@pytest.mark.parametrize("size", [0.55, 0.95, 1.35])
def test_a_chaser_arrives_exactly_when_its_body_can_on_generated_maps(size):
    arrivals = 0
    for seed in SEEDS:
        project = project_with(*generated(seed))
        obstacles, body = project.load_scene(SCENE).root.obstacles(project), Entity((16, 16), 32, 2 + seed % 6, size)
        goal = tuple(at(5, 4))
        way = Pathfinder(obstacles).towards(goal, body.half)
        assert way.leads_from(16, 16) == (goal in walked(obstacles, (16, 16), size)), seed
        for _ in range(900 if way.leads_from(16, 16) else 0):
            body.head_for(way.waypoint(body.x, body.y, 48) or goal, obstacles)
            body.move(obstacles)
            if Box.around(goal, 8, 8).holds(body.position):
                arrivals += 1
                break
        else:
            assert not way.leads_from(16, 16), seed
    assert arrivals
