"""A world's TMX comes back whole, with whatever was changed in Tiled."""

import copy
import os
import random
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from ofrenda.game.opening import load_level, open_path
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.dialogue import Character, Line
from ofrenda.kinds.world.nodes.marker import SHAPES, Marker
from ofrenda.kinds.world.nodes.objects import Chest, Gate
from ofrenda.kinds.world.nodes.paths import Path as Route
from ofrenda.kinds.world.nodes.places import Trigger
from ofrenda.kinds.world.nodes.scenery import DEPTHS, ImageLayer
from ofrenda.kinds.world.nodes.tile_layer import ORDERS, TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import LooseTile, tile_code
from ofrenda.scene.links import Link
from ofrenda.scene.node import Group, Node
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import prefabs_in, write_scene
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.kinds.world.exchange.pictures import to_png
from tests.exchange.support import Imported
from tests.support import SAMPLE, node_text

PATH = "places/w.scene.toml"
SIZE = (6, 5)
TILESETS = ("builtin:pueblo", "../art/own.tileset.toml", "../art/tall.tileset.toml")
CUSTOM = [{}, {"a": 1, "b": [1.5, "x"], "c": {"d": True}}, {"text": "<two>\nlines\x01", "count": "mine", "depth": 3}]
PREFAB = (
    'format = 1\ntype = "Group"\nid = "top"\n'
    + node_text("door", "Gate", position=[8, 0])
    + node_text("box", "Chest")
    + 'links = [{ on = "opened", node = "door", do = "open" }]\n'
)


@pytest.fixture
def game(tmp_path, source, qapp):
    (root := tmp_path / "game").joinpath("art").mkdir(parents=True)
    (root / "places").mkdir()
    shutil.copy(tmp_path / "source/Sheet.png", root / "art/picture.png")
    (root / "project.toml").write_text(f'format = 1\nid = "mine"\nmain_scene = "{PATH}"\n')
    (root / "vault.scene.toml").write_text(PREFAB)
    sheet = 'format = 1\nimage = "picture.png"\nsize = [3, 1]\ntile_size = 8\n'
    (root / "art/own.tileset.toml").write_text(sheet + "[tiles.2]\ncollision = [[1, 1, 2, 2]]\nkind = 'rock'\n")
    (root / "art/tall.tileset.toml").write_text(sheet + "fit = false\noffset = [2, -3]\n")
    return root


def blank(drawing, width, height):
    """The built-in tilesets come back by name, so drawing them would only take time."""
    return to_png(Image.new("1", (width, height)))


def export(game, world=None, path=PATH):
    if world:
        (game / path).write_bytes(write_scene(Scene(world, path)))
    project, _ = open_path(game / path)
    file = game.parent / "out" / path.rpartition("/")[2].replace(".scene.toml", ".tmx")
    export_scene(load_level(project, path), project, file, blank)
    return file


def instance(game, id, **values):
    node = prefabs_in(open_path(game)[0].files).instance(id, "../vault.scene.toml", PATH)
    for key, value in values.items():
        node.put(key, value)
    return node


def random_world(rng, game):
    def point():
        return rng.randrange(400) / 4, rng.randrange(320) / 4

    def code(tilesets):
        return (
            tile_code(rng.randint(1, 3 if tilesets else 20), rng.randrange(len(tilesets) or 1)) | rng.randrange(8) << 28
        )

    def grid(cell):
        return np.array([[rng.choice([0, cell()]) for _ in range(SIZE[0])] for _ in range(SIZE[1])], np.uint32)

    def look():
        return {
            "visible": rng.random() < 0.8,
            "opacity": rng.choice([1, 0.5, 0.125, 0]),
            "tint": rng.choice(["#ffffff", "#ff8000"]),
            "depth": rng.choice(list(DEPTHS)),
        }

    def layer(id):
        sets = tuple(rng.sample(TILESETS, rng.randrange(4)))
        loose = tuple(LooseTile(*point(), code(sets), rng.choice([1, 0.3])) for _ in range(rng.randrange(3)))
        own = {"solid": rng.random() < 0.3, "order": rng.choice(list(ORDERS)), "offset": rng.choice([(0, 0), point()])}
        return TileLayer(id, tilesets=sets, tiles=grid(lambda: code(sets)), loose=loose, **own, **look())

    def marker(id):
        sets = tuple(rng.sample(TILESETS, rng.randrange(3)))
        shape = {"shape": rng.choice(list(SHAPES)), "points": tuple(point() for _ in range(rng.choice([0, 3])))}
        place = {"position": point(), "size": rng.choice([(0, 0), point()]), "rotation": rng.choice([0, 30, -90])}
        tile = {"tilesets": sets, "tile": rng.choice([0, code(sets)]), "solid": rng.random() < 0.3}
        return Marker(id, kind=rng.choice(["", "wall", "Chest"]), **shape, **place, **tile, **look())

    def character(id):
        node = Character(id, position=point())
        node.add(Line(f"{id}-line", text={"en": "Hello", "es": "Hola"}))
        return node

    makers = [
        layer,
        marker,
        character,
        Node,
        lambda id: Group(id, position=point()),
        lambda id: ImageLayer(id, image="../art/picture.png", offset=point(), repeat_x=rng.random() < 0.5, **look()),
        lambda id: AutoLayer(id, rules="builtin:pueblo", tiles=grid(lambda: rng.randint(1, 2)), seed=rng.randrange(9)),
        lambda id: Chest(id, position=point(), contents=("llave_oro",), links=(Link("opened", "gate", "open"),)),
        lambda id: Trigger(id, position=point(), size=(rng.randrange(40), 16), message={"en": "Hi", "es": "Ey"}),
        lambda id: Route(id, position=point(), points=(point(), point())),
        lambda id: instance(game, id, position=point()),
    ]
    world = World("w-1", rng.choice(["w", "Home"]), size=SIZE, tile_size=rng.choice([8, 16]), title="Home", zoom=150)
    nodes = [world, world.add(Gate("gate", position=point(), custom={"opens": {"node": "gate"}}))]
    for n in range(12):
        node = rng.choice([world, *nodes]).add(rng.choice(makers)(f"n{n}"))
        node.name, node.custom, node.locked = rng.choice([node.id, "Walls", "Player"]), rng.choice(CUSTOM), n == 3
        nodes.append(node)
    return world


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_world_comes_back_byte_for_byte(game, seed):
    back = Imported(game, export(game, random_world(random.Random(seed), game)))
    assert back.draft.files[PATH].decode() == (game / PATH).read_text()
    assert (list(back.draft.files), back.report) == ([PATH], "")


@pytest.mark.skipif(not shutil.which("tiled"), reason="needs Tiled")
@pytest.mark.parametrize("format", ["tmx", "json"])
def test_it_does_so_after_tiled_has_saved_it(game, tmp_path, format):
    file = export(game, random_world(random.Random(1), game))
    command = ["tiled", "--export-map", format, file, saved := file.with_suffix(f".{format}")]
    own = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    subprocess.run(command, check=True, capture_output=True, env=os.environ | own)
    back = Imported(game, saved)
    assert back.draft.files[PATH].decode() == (game / PATH).read_text()
    assert back.report == ""


@pytest.mark.parametrize("name", sorted(file.name for file in (SAMPLE / "worlds").glob("*.scene.toml")))
def test_the_samples_worlds_come_back_whole(tmp_path, qapp, name):
    project, path = open_path(SAMPLE / "worlds" / name)
    export_scene(load_level(project, path), project, file := tmp_path / name.replace(".scene.toml", ".tmx"), blank)
    back = Imported(SAMPLE, file)
    assert (back.draft.files, back.report) == ({path: write_scene(project.load_scene(path))}, "")


@pytest.fixture
def village(game):
    world = World("w-1", "w", size=SIZE, tile_size=16)
    world.add(TileLayer("ground", "Ground", tilesets=TILESETS[1:2], tiles=np.ones(SIZE[::-1], np.uint32)))
    world.add(AutoLayer("auto", "Auto", rules="builtin:pueblo", tiles=np.eye(*SIZE[::-1], dtype=np.uint32)))
    things = world.add(Node("things", "Things"))
    things.add(Gate("gate", "Gate", position=(24, 8)))
    things.add(Chest("chest", "Chest", position=(40, 8), links=(Link("opened", "gate", "open"),)))
    things.add(Character("ana", "Ana", position=(56, 8))).add(Line("hello", text="Hello"))
    world.add(instance(game, "vault", position=(24, 56)))
    return export(game, world)


class Map:
    """A map that is open in Tiled."""

    def __init__(self, file):
        self.file, self.tree = file, ElementTree.parse(file)

    def __getitem__(self, name):
        return self.tree.find(f".//*[@name='{name}']")

    def imported(self, game):
        self.tree.write(self.file)
        return Imported(game, self.file)


def test_changes_in_tiled_come_back_and_the_rest_stays(game, village):
    tiled = Map(village)
    pueblo = tiled["pueblo"].get("firstgid")
    data = tiled["Ground"].find("data")
    data.text = data.text.replace("1,1", f"3,{pueblo}", 1)
    tiled["Gate"].attrib |= {"x": "0", "width": "32", "name": "Door"}
    tiled["Chest"].find(".//*[@name='present']").set("value", "false")
    ElementTree.SubElement(tiled["Chest"].find("properties"), "property", name="mood", value="shy")
    tiled["Things"].append(twin := copy.deepcopy(tiled["Ana"]))
    twin.attrib |= {"id": "90", "name": "Eva", "y": "16"}
    ElementTree.SubElement(tiled["Things"], "object", id="91", type="Lever", x="72", y="8")
    tiled["box"].set("y", "64")
    back = tiled.imported(game)
    ground, door, chest, eva = map(back.node, ("Ground", "Door", "Chest", "Eva"))
    assert (ground.tiles[0, :3].tolist(), ground.tilesets) == ([3, tile_code(1, 1), 1], (TILESETS[1], TILESETS[0]))
    assert (door.id, door.position, door.size) == ("gate", (16, 8), (32, 16))
    assert (chest.present, chest.custom, chest.links) == (False, {"mood": "shy"}, (Link("opened", "gate", "open"),))
    assert (eva.position, eva.children[0].text, back.node("Ana").children[0].id) == ((56, 24), "Hello", "hello")
    assert (back.node("vault").is_instance, back.node("box").write()) == (True, {"position": [0, 16]})
    assert (back.node("Lever").type_name, back.node("Auto").type_name, back.report) == ("Lever", "AutoLayer", "")


def test_what_cannot_come_back_as_it_was_is_reported(game, village):
    tiled = Map(village)
    tiled["Things"].remove(tiled["Gate"])
    tiled["vault"].remove(tiled["door"])
    tiled["Auto"].find("layer").set("opacity", "0.5")
    tiled["Chest"].set("rotation", "10")
    back = tiled.imported(game)
    assert (back.node("Chest").links, back.node("vault").is_instance, back.level.find_all(AutoLayer)) == ((), False, [])
    for words in (
        "Chest: its `links` no longer names Gate",
        "hold their changes: Auto, vault",
        "cannot have the shape",
    ):
        assert words in back.report


def test_layers_follow_their_new_order_and_objects_their_new_layer(game, village):
    tiled = Map(village)
    tiled.tree.getroot().remove(ground := tiled["Ground"])
    tiled.tree.getroot().append(ground)
    tiled["Things"].remove(chest := tiled["Chest"])
    tiled["vault"].append(chest)
    back = tiled.imported(game)
    assert [node.name for node in back.level.children] == ["Auto", "Things", "vault", "Ground"]
    assert (back.node("Chest").parent.name, back.node("Chest").origin) == ("vault", (40, 8))


def test_a_loose_tile_that_was_stretched_in_tiled_becomes_a_marker(game):
    world = World("w-1", "w", size=SIZE, tile_size=16)
    world.add(TileLayer("art", "Art", tilesets=TILESETS[1:2], loose=(LooseTile(3, 20, 1), LooseTile(30, 20, 2))))
    tiled = Map(export(game, world))
    tiled.tree.find(".//object[@type='Tile']").set("width", "32")
    back = tiled.imported(game)
    assert (back.node("Art").loose, back.node("Tile").size) == ((LooseTile(30, 20, 2),), (32, 16))


def test_a_tileset_that_was_changed_in_tiled_comes_back_as_a_copy(game, village):
    tiled = Map(village)
    shapes = ElementTree.SubElement(tiled["own"].find("tile[@id='0']"), "objectgroup")
    ElementTree.SubElement(shapes, "object", width="16", height="16")
    back = tiled.imported(game)
    assert (back.node("Ground").tilesets != TILESETS[1:2], back.level.walls(back.project).all()) == (True, True)


def test_in_another_project_it_looks_and_is_wired_alike(game, village, tmp_path):
    home, away = Imported(game, village), Imported(tmp_path / "other", village)
    assert np.array_equal(home.picture(tmp_path / "a.png"), away.picture(tmp_path / "b.png"))
    assert [(n.id, n.type_name, n.links) for n in away.level.walk()] == [
        (n.id, n.type_name, n.links) for n in home.level.walk()
    ]
    assert away.report == "These come back as plain nodes, since this project lacks their prefabs or rules: vault."


def test_under_another_name_it_is_a_copy_with_an_id_of_its_own(game, village):
    back = Imported(game, village.rename(village.with_name("twin.tmx")))
    assert (back.draft.scenes, back.level.id != "w-1") == (["worlds/twin.scene.toml"], True)


def test_a_damaged_scene_in_the_map_leaves_an_ordinary_map(game, village):
    tiled = Map(village)
    tiled["ofrenda"].set("value", "eJw")
    back = tiled.imported(game)
    assert ("signals and dialogue are lost" in back.report, back.node("Chest").custom) == (True, {})
