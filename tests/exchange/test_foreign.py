"""A file is never mistaken for another format."""

import json

import pytest
from click.testing import CliRunner

from ofrenda_editor.cli import main

LAYERS = {"layers": [{"name": "floor", "data": [0, 1, 0, 1]}], "width": 2, "height": 2}

FILES = [
    ("Ogmo", "room.json", {"ogmoVersion": "3.4.0", **LAYERS}),
    ("Ogmo", "room.oel", '<level width="32" height="32"/>'),
    ("Godot", "room.tscn", "[gd_scene load_steps=2 format=3]\n"),
    ("Godot", "room.txt", '\ufeff[gd_resource type="TileSet"]\n'),
    ("Sprite Fusion", "map.json", {"tileSize": 16, "mapWidth": 2, "mapHeight": 2, "layers": []}),
    ("Sprite Fusion", "map.json", {"id": "a", "name": "Map", "tileSize": 16, "spriteSheets": {}, "layers": []}),
    ("Tilesetter", "map.json", {"tile_size": 16, "map_width": 2, "map_height": 2, "layers": []}),
    ("GameMaker", "room.json", '{\n  "resourceType": "GMRoom",\n  "layers": [],\n}'),
    ("RPG Maker", "Map001.json", {"tilesetId": 1, "data": [0, 0], "events": [None], "width": 2, "height": 1}),
    ("RPG Maker", "Items.json", [None, {"id": 1, "name": "Potion"}]),
    ("RPG Maker", "Map001.rvdata2", b"\x04\x08o:\x0dRPG::Map\x00"),
    ("Unity", "room", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"),
    ("PICO-8", "cart.txt", "pico-8 cartridge // http://www.pico-8.com\n__map__\n0101\n0101\n0101\n"),
    ("PICO-8", "cart.p8.png", b"\x89PNG\r\n\x1a\n\x00"),
    ("Pyxel Edit", "map.json", {"tileswide": 2, "tileshigh": 2, "tilewidth": 16, "tileheight": 16, "layers": []}),
    ("Pyxel Edit", "map.txt", "tileswide 3\ntileshigh 3\n\nlayer 0\n0,1,0,\n0,1,0,\n0,1,0,\n"),
    ("Pyxel Edit", "map.xml", '<?xml version="1.0"?>\n<tilemap tileswide="2" tilewidth="16"/>'),
    ("Import the .tmx file", "map.lua", 'return {\n  version = "1.5",\n  tiledversion = "1.8.2",\n}'),
    ("Import the .ldtk file", "One.ldtkl", {"identifier": "One", "layerInstances": []}),
    ("sprite atlas", "hero.json", {"frames": [], "meta": {"app": "aseprite"}}),
    ("colour swatches", "colours.ase", b"ASEF\x00\x01"),
    ("Save it as CSV", "levels.xlsx", b"PK\x03\x04\x00"),
    ("This JSON is not", "room.json", LAYERS),
    ("This JSON is not", "room.json", {"id": 3, "name": "Cave", **LAYERS}),
    ("This JSON is not", "room.json", {"tileSize": 16, "tiles": [[0, 1, 1]] * 3}),
    ("This JSON is not", "schema.json", {"defs": {}}),
    ("This JSON is not", "monsters.json", [{"id": "bat", "name": "Bat", "health": 3, "speed": 2, "damage": 1}]),
    ("This XML is not", "room.xml", '<map width="2" height="2"><layer name="floor"/></map>'),
]


@pytest.mark.parametrize(("words", "name", "content"), FILES, ids=[f"{words} {name}" for words, name, _ in FILES])
def test_a_format_that_is_not_read_is_refused_by_name_and_nothing_is_written(source, tmp_path, words, name, content):
    file = source(name, content if isinstance(content, str | bytes) else json.dumps(content))
    good = source("good.csv", "r,o,y\n" * 3)
    result = CliRunner().invoke(main, ["import", str(good), str(file), "--into", str(tmp_path / "game")])
    assert (result.exit_code, (tmp_path / "game").exists()) == (2, False)
    assert f"{name}: error: " in result.stderr
    assert words in result.stderr
