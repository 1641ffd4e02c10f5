"""Auto layers in files, in play, in the proof and in exports."""

import json

import numpy as np
import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.kinds.world.autotile.rule_sets import DEFAULT_RULES, open_rule_set
from ofrenda.platforms.qt.render import render_png, svg_to_png
from ofrenda.rules.actions import Press
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.kinds.world.exchange.baking import baked_world
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.autotile.support import HEAD, RULES, layer_of, project_with, rules_text, scene_text
from tests.exchange.support import Imported, pixels
from tests.support import SCENE, node_text
from tests.world.support import game

WALL = 'pattern = "1", tiles = [9]'
START = node_text("start", "PlayerStart", position=[16, 16])
STACKED = (
    'pattern = "2", tiles = [26], stop = false, offset = [8, 0]',
    'pattern = ". 1 . / . 2 . / . . .", tiles = [4], stop = false, opacity = 0.5',
    'pattern = ". . . / . 1 2 / . . .", tiles = [20], stop = false, flip_x = true',
    'pattern = "*", tiles = [1, 6]',
)


def test_solid_values_stop_the_hero_and_the_proof_but_solid_tiles_do_not():
    chest = node_text("chest", "Chest", position=[144, 16])
    project = project_with(scene_text("02010", START + chest), rules_text('pattern = "*", tiles = [9]'))
    level = load_level(project, SCENE).start(project, 0)
    level.tick([Press("right")])
    for _ in range(90):
        level.tick([])
    assert 64 < level.player.x < 96
    assert "chest" in [
        problem.node
        for problem in Prover(game(scene_text("02010", START + chest, DEFAULT_RULES))).prove().problems[SCENE]
    ]


@pytest.mark.parametrize(
    ("tiles_block", "walls", "boxes"), [("false", [0, 1, 0, 1], []), ("true", [0, 0, 1, 1], [[32, 16, 64, 32]])]
)
def test_the_shapes_and_solid_marks_of_its_tiles_block_if_it_says_so(tiles_block, walls, boxes):
    tileset = (
        b'format = 1\nimage = "builtin:pueblo"\nsize = [4, 1]\nsolid = [2]\n[tiles.3]\ncollision = [[0, 16, 32, 16]]'
    )
    rules = rules_text(
        'pattern = ". . . / . 1 2 / . . .", tiles = [3]', 'pattern = "2", tiles = [2]', 'pattern = "1", tiles = [1]'
    )
    scene = scene_text("0121") + f"tiles_block = {tiles_block}"
    files = project_with(scene, rules.replace("builtin:pueblo", "a.tileset.toml")).files
    world = load_level(project := Project(Overlay(files, {"a.tileset.toml": tileset})), SCENE)
    assert (world.walls(project).tolist(), world.collision_boxes(project).tolist()) == ([walls], boxes)


def test_a_layer_dresses_the_values_of_its_source_and_makes_no_walls_of_its_own():
    tops = node_text("tops", "AutoLayer", rules=RULES, source="auto", groups=["extra"])
    layer, project = layer_of("012", WALL, 'group = "extra", pattern = "*", tiles = [15]', nodes=tops)
    lower, upper = baked_world(layer.world, project).children
    assert [[baked.tiles.tolist() for baked in group.children] for group in (lower, upper)] == [
        [[[0, 9, 0]], [[0, 1, 0]]],
        [[[0, 15, 15]]],
    ]


def test_a_scene_needs_its_rule_set_and_the_tilesets_and_pictures_of_that():
    files = {
        "art/a.tileset.toml": b'format = 1\nimage = "a.svg"\n',
        "art/a.svg": b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"/>',
    }
    base = project_with(scene_text("1"), HEAD.replace("builtin:pueblo", "art/a.tileset.toml"))
    project = Project(Overlay(base.files, files))
    assert project.load_scene(SCENE).files(project) == {RULES, *files}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('pattern = "1 1 / 1 1"', "a square of 1, 3, 5, 7 or 9 rows"),
        ('pattern = "wall"', "The pattern has `wall`"),
        ('pattern = "256"', "The pattern has `256`"),
        ('tiles = ["1 2 / 3"]', "blocks of up to 16×16"),
        ("tiles = [0]", "tiles such as 7"),
        ('outside = "sea"', "the number of a value"),
        ("every = [0, 1]", "`every` must be"),
    ],
)
def test_a_rule_that_cannot_be_read_is_refused_at_its_line(rule, words):
    with pytest.raises(OfrendaError, match=words) as refusal:
        open_rule_set(RULES, "", project_with("", rules_text(WALL, rule)))
    assert refusal.value.problems[0].line == 7


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('pattern = "2"', "Main, rule 2: It has no tile"),
        ('pattern = "!7", tiles = [1]', "value 7"),
        ('pattern = "2", tiles = [1], outside = 9', "value 9"),
        ('pattern = "2", tiles = ["2/1"]', "Tile 2/1 is in none"),
        ('pattern = ". 2 . / . 1 . / . . .", tiles = [1]', "rule 1 takes all its cells"),
        ('group = "mian", tiles = [1]', "Did you mean `main`?"),
        ('pattern = "2", tiles = [1], chanse = 3', "Did you mean `chance`?"),
    ],
)
def test_a_faulty_rule_is_a_warning_at_its_line_and_on_the_layer(rule, words):
    layer, project = layer_of("1", WALL, rule)
    (warning,) = layer.rule_set(project).warnings
    assert (words in warning.message, warning.line) == (True, 7)
    assert [f"{RULES}:7" in problem.message for problem in layer.warnings(project)] == [True]


def test_two_values_of_one_number_are_refused():
    with pytest.raises(OfrendaError, match="a `number` of its own"):
        open_rule_set(RULES, "", project_with("", HEAD.replace("number = 2", "number = 1")))


@pytest.mark.parametrize(
    ("cells", "properties", "words"),
    [
        ("13", {}, "does not have: 1,0"),
        ("1", {"groups": ["extar"]}, "Did you mean `extra`?"),
        ("1", {"rules": ""}, "has no rule set"),
    ],
)
def test_a_layer_says_what_it_names_in_vain(cells, properties, words):
    layer, project = layer_of(cells, WALL, **properties)
    assert [words in problem.message for problem in layer.warnings(project)] == [True]


@pytest.mark.parametrize("depth", ["below", "sorted"])
def test_a_layer_is_drawn_as_its_baked_tiles_and_comes_back_from_tiled_alike(qapp, tmp_path, depth):
    layer, project = layer_of("0110 2122 0220", *STACKED, depth=depth)
    world, file = layer.world, tmp_path / "picture.png"

    def picture(world, project):
        file.write_bytes(render_png(world, project))
        return pixels(file)

    drawn = picture(world, project)
    assert len(np.unique(drawn.reshape(-1, 4), axis=0)) > 20
    assert np.abs(drawn - picture(baked_world(world, project), project)).max() <= 2
    export_scene(world, project, tmp_path / "out.tmx", svg_to_png)
    back = Imported(tmp_path / "game", tmp_path / "out.tmx")
    assert np.abs(drawn - picture(back.level, back.project)).mean() < 1
    assert np.array_equal(back.level.walls(back.project), world.walls(project))


@pytest.mark.parametrize("half", [4, 40])
def test_the_likeness_of_a_layer_has_the_tiles_of_each_value_however_large_it_is(half):
    rules = 'pattern = "1", tiles = [19], stop = false', 'pattern = "*", tiles = [1]'
    layer, project = layer_of(" ".join(["1" * half + "2" * half] * 2 * half), *rules)
    assert [coat.tiles.tolist() for coat in layer.tile_source(project).sample(half)] == [[[1, 1]] * 2, [[19, 0]] * 2]


def test_json_and_csv_hold_the_values_the_tiles_and_the_walls(tmp_path):
    layer, project = layer_of("012", 'pattern = ". . . / 2 1 . / . . .", tiles = [9], flip_x = true')
    for name in ("out.json", "out.csv"):
        export_scene(layer.world, project, tmp_path / name, svg_to_png)
    level = json.loads((tmp_path / "out.json").read_text())
    assert level["nodes"][0]["properties"]["tiles"] == [[0, 1, 2]]
    assert [each["tiles"] for each in level["auto_layers"]["auto"]["layers"]] == [[[0, 9 | 1 << 30, 0]], [[0, 1, 0]]]
    assert list(level["tilesets"]) == ["builtin:pueblo"]
    tables = [file.read_text() for file in sorted(tmp_path.glob("*.csv"))]
    assert tables == ["-1,0,1\n", f"-1,{8 - 2**31},-1\n", "-1,0,-1\n"]
