"""Layers above the actors, or sorted with them: alike in the viewport, the game and renders."""

import pytest
from PIL import Image
from PySide6.QtCore import QPointF

from ofrenda.game.opening import load_level, open_path
from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.world.view.objects import world_drawing
from ofrenda.kinds.world.view.presenter import WorldPresenter
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.view.presenter import Drawing
from tests.support import SCENE, node_text, project_of

GREEN = "#00ff00"
SHEET = 'format = 1\nimage = "tree.png"\n'
STACKED = SHEET + "size = [1, 2]\n[tiles.1]\nfoot = 1\n"
TREES = {
    "stacked": (STACKED, "0 0 0/0 1 0/0 2 0/0 0 0"),
    "with a trunk": (STACKED + "[tiles.2]\ncollision = [[12, 4, 8, 8]]\n", "0 0 0/0 1 0/0 2 0/0 0 0"),
    "unmarked": (SHEET + "size = [1, 2]\n", "0 0 0/0 1 0/0 2 0/0 0 0"),
    "one tall tile": (SHEET + "tile_size = [32, 64]\nfit = false\n", "0 0 0/0 0 0/0 1 0/0 0 0"),
}


def write_world(folder, tree, depth, *nodes):
    """A green tree fills the cells 1,1 and 1,2."""
    tileset, tiles = TREES[tree]
    Image.new("RGB", (32, 64), GREEN).save(folder / "tree.png")
    (folder / "tree.tileset.toml").write_text(tileset)
    layer = node_text("trees", "TileLayer", tilesets=["tree.tileset.toml"], depth=depth)
    grid = "tiles = '''\n" + tiles.replace("/", "\n") + "\n'''\n"
    (folder / "world.scene.toml").write_text(
        'format = 1\ntype = "World"\nsize = [3, 4]\n' + layer + grid + "".join(nodes)
    )
    project = open_path(folder).project
    return load_level(project, "world.scene.toml"), project


def color(drawing, x, y):
    return to_qpixmap(drawing.to_image(96, 128)).toImage().pixelColor(x, y).name()


def in_game(world, project):
    return Drawing(WorldPresenter(world, world.start(project, 0), project).paint, Rect(0, 0, 96, 128))


@pytest.mark.parametrize(
    ("tree", "depth", "y", "is_hidden"),
    [
        ("stacked", "below", 58, False),
        ("stacked", "above", 92, True),
        ("stacked", "sorted", 58, True),
        ("stacked", "sorted", 92, False),
        ("unmarked", "sorted", 58, False),
        ("stacked", "sorted", 76, True),
        ("with a trunk", "sorted", 58, True),
        ("with a trunk", "sorted", 76, False),
        ("one tall tile", "sorted", 58, True),
        ("one tall tile", "sorted", 92, False),
    ],
)
def test_a_tree_hides_the_hero_and_an_object_that_stand_behind_it(qapp, folder, tree, depth, y, is_hidden):
    hero = write_world(folder, tree, depth, node_text("start", "PlayerStart", position=[48, y]))
    assert (color(in_game(*hero), 48, y) == GREEN) == is_hidden
    chest = write_world(folder, tree, depth, node_text("chest", "Chest", position=[48, y - 2]))
    for drawing in (in_game(*chest), world_drawing(*chest)):
        assert (color(drawing, 48, y) == GREEN) == is_hidden


@pytest.mark.parametrize("scenery", ["Marker", "ImageLayer"])
@pytest.mark.parametrize(("y", "is_hidden"), [(58, True), (92, False)])
def test_a_marker_and_an_image_are_sorted_by_their_bottom(qapp, folder, scenery, y, is_hidden):
    values = {
        "Marker": {"tilesets": ["tree.tileset.toml"], "tile": 1, "position": [16, 64]},
        "ImageLayer": {"image": "tree.png", "offset": [0, 32]},
    }
    nodes = node_text("tree", scenery, depth="sorted", **values[scenery]), node_text("c", "Chest", position=[16, y])
    assert (color(world_drawing(*write_world(folder, "one tall tile", "below", *nodes)), 16, y) == GREEN) == is_hidden


@pytest.mark.parametrize("size", [(96, 128), (240, 320)])
def test_a_layer_alone_is_drawn_alike_at_every_depth(qapp, size):
    def picture(depth):
        layer = node_text("a", "TileLayer", tilesets=["builtin:pueblo"], depth=depth, offset=[4, 8], loose="10 70 20")
        text = f"format = 1\ntype = \"World\"\nsize = [3, 4]\n{layer}tiles = '''\n1 9h 0\n0 0 0\n0 0 19vd\n9 0 0\n'''"
        project = project_of(text)
        return to_qpixmap(world_drawing(project.load_scene(SCENE).root, project).to_image(*size)).toImage()

    assert picture("below") == picture("sorted") == picture("above")


def test_the_viewport_follows_the_depth_that_is_chosen_in_the_inspector(editor, folder):
    nodes = node_text("start", "PlayerStart", position=[48, 58]), node_text("chest", "Chest", position=[48, 90])
    write_world(folder, "stacked", "below", *nodes)
    editor.window.projects.open(folder / "world.scene.toml")
    editor.select("trees")

    def hidden():
        pixels = [editor.pixel(QPointF(48, y)) for y in (58, 90)]
        image = editor.page.view.viewport().grab().toImage()
        return [image.pixelColor(pixel).name() == GREEN for pixel in pixels]

    assert hidden() == [False, False]
    for depth, expected in (("Sorted", [True, False]), ("Above", [True, True])):
        editor.pick(editor.fields["depth"].box, depth)
        assert hidden() == expected
    editor.run("node.hide")
    assert hidden() == [False, False]
