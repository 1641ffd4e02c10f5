"""All that is measured in pixels keeps its place and size on the tiles."""

import numpy as np
import pytest

from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from tests.editor.conftest import WORLD
from tests.editor.support import drop_on_scene, on_disk
from tests.support import node_text

ROOM = """format = 1
type = "Group"
position = [56, 40]
preview = { size = [7, 5], tile_size = 16 }

[nodes.wall]
type = "TileLayer"
solid = true
tiles = '''
0 0 0 0 0 0 0
0 0 0 0 0 0 0
0 1 0 0 0 1 0
0 0 0 0 0 0 0
0 0 0 0 0 0 0
'''

[nodes.gate]
type = "Gate"
size = [48, 16]

[nodes.lamp]
type = "Decoration"
parent = "gate"
position = [16, -16]
"""
"""A gate of three tiles between two walls."""
INSTANCE = '\n[nodes.room]\ninstance = "room.scene.toml"\nposition = [120, 104]\n'
WARNING = "room was made for tiles of 16 px, and this world’s are 32 px."


@pytest.fixture
def open_world(editor, folder):
    def open_world(nodes="", tile_size=32, name="world"):
        (folder / "room.scene.toml").write_text(ROOM)
        text = WORLD.replace("size =", f"tile_size = {tile_size}\nsize =", 1) + nodes
        (folder / f"{name}.scene.toml").write_text(text)
        editor.window.projects.open(folder / f"{name}.scene.toml")
        return editor

    return open_world


def set_tile_size(editor, pixels):
    editor.document.select([editor.root])
    editor.type(editor.fields["tile_size"].boxes[0], str(pixels))
    assert editor.root.tile_size == pixels


def in_tiles(world, project):
    """The box of each thing, and the walls."""
    boxes = [tuple(n / world.tile_size for n in thing.box) for thing in world.find_all(WorldObject)]
    return boxes, np.argwhere(world.walls(project)).tolist()


def assert_gate_fills_its_gap(editor):
    left, top, right, bottom = (n / editor.root.tile_size for n in editor.node("gate").box)
    assert (right - left, bottom - top) == (3, 1)
    assert np.argwhere(editor.root.walls(editor.document.project)).tolist() == [[top, left - 1], [top, right]]
    assert [n / editor.root.tile_size for n in editor.node("lamp").origin] == [right - 0.5, top - 0.5]


def size_warnings(editor):
    return [p.message for p in editor.document.scene.problems(editor.document.project) if "made for" in p.message]


def test_every_property_in_pixels_follows_the_tile_size(open_world):
    editor = open_world(
        node_text("gate", "Gate", position=[112, 48], size=[96, 32])
        + node_text("spawn", "EnemySpawn", size=[0, 64])
        + node_text("huge", "Trigger", size=[4000, 1])
        + node_text("path", "Marker", size=[10.5, 4], points=[[0, 0], [32, -8]], rotation=45)
        + node_text("picture", "ImageLayer", offset=[32, 64])
        + node_text("loose", "TileLayer", offset=[4, 0], loose="8 40 1")
    )
    before = editor.document.to_bytes()
    set_tile_size(editor, 64)
    node = editor.node
    assert (node("gate").position, node("gate").size, node("spawn").size) == ((224, 96), (192, 64), (0, 128))
    assert (node("path").size, node("path").points, node("path").rotation) == ((21, 8), ((0, 0), (64, -16)), 45)
    assert (node("picture").offset, node("loose").offset, node("loose").loose[0][:2]) == ((64, 128), (8, 0), (16, 80))
    assert (node("huge").size, editor.root.size) == ((4096, 2), (12, 8))
    editor.run("edit.undo")
    assert editor.document.to_bytes() == before
    set_tile_size(editor, 8)
    assert node("huge").size == (1000, 1)  # 0 would mean one tile


def test_instances_and_their_overrides_follow_the_tile_size_and_come_back(open_world, folder):
    own = '\n[nodes."room/lamp"]\nsize = [32, 8]\n' + node_text("own", "Chest", parent="room", position=[0, 32])
    editor = open_world(INSTANCE + own, tile_size=16)
    layout, before = in_tiles(editor.root, editor.document.project), editor.document.to_bytes()
    set_tile_size(editor, 48)
    editor.run("scene.save")
    assert in_tiles(on_disk(folder / "world.scene.toml").root, editor.document.project) == layout
    assert size_warnings(editor) == []
    set_tile_size(editor, 16)
    assert editor.document.to_bytes() == before


def test_a_prefab_made_for_other_tiles_is_scaled_when_it_is_placed(open_world):
    editor = open_world()
    drop_on_scene(editor, "room.scene.toml", (6, 4))
    assert editor.node("gate").origin == (6.5 * 32, 4.5 * 32)
    assert_gate_fills_its_gap(editor)
    assert size_warnings(editor) == []
    editor.run("prefab.revert")
    assert_gate_fills_its_gap(editor)


def test_a_stored_instance_of_another_tile_size_stays_as_it_is_and_its_warning_gives_the_remedy(open_world, qtbot):
    editor = open_world(INSTANCE)
    assert (editor.node("gate").size, editor.document.is_modified) == ((48, 16), False)
    qtbot.waitUntil(lambda: any(WARNING in problem for problem in editor.problems()))
    editor.select("room")
    assert editor.action("prefab.scale").text() in size_warnings(editor)[0]
    editor.run("prefab.scale")
    assert_gate_fills_its_gap(editor)
    assert size_warnings(editor) == []


def test_scaling_an_instance_keeps_what_was_overridden_in_this_worlds_pixels(open_world):
    editor = open_world(INSTANCE + '\n[nodes."room/gate"]\nsize = [64, 32]\n')
    editor.select("room")
    editor.run("prefab.scale")
    assert (editor.node("gate").size, editor.node("lamp").position) == ((64, 32), (32, -32))


def test_pasted_nodes_are_scaled_to_the_tiles_of_their_new_world(open_world):
    editor = open_world(INSTANCE + node_text("door", "Exit", position=[24, 56], size=[16, 48]), 16, "small")
    layout = in_tiles(editor.root, editor.document.project)
    editor.document.select([editor.node("room"), editor.node("door")])
    editor.run("node.copy")
    open_world().run("node.paste")
    assert_gate_fills_its_gap(editor)
    boxes, walls = in_tiles(editor.root, editor.document.project)
    assert (boxes[1:], walls) == (layout[0][1:], layout[1])
    assert len(editor.root.find_all(TileLayer)) == 2
