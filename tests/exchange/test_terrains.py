import numpy as np
from PIL import Image

from ofrenda.game.opening import load_level, open_path
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.terrains import Joins
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda.platforms.qt.render import svg_to_png
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.kinds.world.exchange.tiled.wang import terrains_of
from tests.exchange.support import as_foreign
from tests.support import world_text


def export(folder, tileset):
    (file := folder / "w.scene.toml").write_text(
        world_text("#. ..").replace("solid = true", f'tilesets = ["{tileset}"]')
    )
    project, path = open_path(file)
    export_scene(load_level(project, path), project, folder / "w.tmx", svg_to_png)
    return open_tileset(tileset, path, project)


def test_a_set_of_corners_gives_each_tile_the_joins_of_a_patch():
    tiles = {
        0: "0,1,0,2,0,1,0,1",
        1: "0,1,0,2,0,2,0,1",
        2: [0, 2, 0, 2, 0, 2, 0, 2],
        3: "0,1,0,1,0,1,0,1",
        4: "0x20201010",
    }
    wang_set = {
        "colors": [{"name": "Sand"}, {"name": "Brick"}],
        "wangtiles": [{"tileid": n, "wangid": id} for n, id in tiles.items()],
    }
    found = [(number, name, Joins("", "", 0).write(joins)) for number, name, joins in terrains_of(wang_set)]
    whole = "n ne e se s sw w nw"
    assert found == [(1, "Brick", "e se s"), (2, "Brick", "e se s sw w"), (3, "Brick", whole), (4, "Sand", whole)]


def test_terrains_go_to_tiled_and_come_back_fit_to_paint_with(tmp_path, import_files, qapp):
    original = export(tmp_path, "builtin:terrenos")
    result = import_files(as_foreign(tmp_path / "w.tmx"))
    (back,) = result.level.find_all(TileLayer)[0].shapes(result.project).tilesets
    assert list(back.terrains()) == ["Crypt wall", "Cenote", "Path of petals"]
    joins = [{n: tile.joins for n, tile in opened.tiles.items() if tile.joins} for opened in (original, back)]
    assert joins[0] == joins[1]


def test_a_drawn_tileset_goes_to_tiled_as_pictures(tmp_path, qapp):
    (tmp_path / "a.svg").write_text('<svg viewBox="0 0 32 16"><rect x="16" width="16" height="16" fill="red"/></svg>')
    (tmp_path / "a.tileset.toml").write_text('format = 1\nimage = "a.svg"\nsize = [2, 1]\ntile_size = 16\n')
    export(tmp_path, "a.tileset.toml")
    assert np.array(Image.open(tmp_path / "w_images/a_2.png"))[5, 5].tolist() == [255, 0, 0, 255]
