"""Real files from other tools, in the folder that OFRENDA_CORPUS names, against what an independent reader found."""

import json
import math
import os
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import ImageLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.codes import PICTURE_MASK
from ofrenda.rules.actions import Press
from ofrenda_editor.kinds.world.exchange.ldtk import project as ldtk_project
from ofrenda_editor.kinds.world.exchange.tiled.files import read_tiled
from tests.exchange.support import Imported, as_tiled_draws, pixels

CORPUS = Path(os.environ.get("OFRENDA_CORPUS", "nowhere"))
EXPECTED = json.loads((CORPUS / "expected.json").read_text()) if CORPUS.is_dir() else []

pytestmark = pytest.mark.skipif(not EXPECTED, reason="OFRENDA_CORPUS is not set")
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")


def files(*formats, where=lambda entry: entry["orientation"] in ("orthogonal", "hex-rows")):
    chosen = [entry for entry in EXPECTED if entry["format"] in formats and where(entry)]
    return pytest.mark.parametrize("entry", chosen or [None], ids=lambda entry: entry and entry["file"])


def codes(layer):
    return np.concatenate((layer.tiles[layer.tiles != 0], [tile.code for tile in layer.loose])).astype(int)


def counts(layer):
    return len(codes(layer)), int((codes(layer) > PICTURE_MASK).sum())


def layers(world):
    return [layer for layer in world.find_all(TileLayer) if layer.name != "Mapped walls"]


def is_empty_table(entry):
    return entry["format"] == "csv-layer" and entry["levels"][0]["width"] == 0


@files("csv-layer", where=is_empty_table)
def test_a_table_with_no_cells_is_refused(entry, tmp_path):
    with pytest.raises(OfrendaError, match="no cells"):
        Imported(tmp_path, CORPUS / entry["file"])


@files("tmx", "tiled-json", "csv-layer", where=lambda e: e["orientation"] == "orthogonal" and not is_empty_table(e))
def test_maps_have_the_expected_tiles_and_objects(entry, tmp_path):
    result, (expected,) = Imported(tmp_path, CORPUS / entry["file"]), entry["levels"]
    found = [(layer.name, *counts(layer)) for layer in layers(result.level)]
    assert found == [(layer["name"], layer["cells"], layer["flipped"]) for layer in expected["tile_layers"]]
    assert len(result.level.find_all(WorldObject)) == expected["objects"]
    size = expected.get("bounds") or expected
    assert result.level.size == (size["width"] or 1, size["height"] or 1)
    assert [name for name in entry.get("missing", ()) if Path(name).name not in result.report] == []


@files("tmx", "tiled-json", where=lambda entry: entry["orientation"] != "orthogonal")
def test_other_orientations_are_refused_by_name(entry, tmp_path):
    with pytest.raises(OfrendaError, match=f"The map is {entry['orientation']}"):
        Imported(tmp_path, CORPUS / entry["file"])


@files("ldtk")
def test_ldtk_levels_have_the_expected_tiles_and_entities(entry, tmp_path, monkeypatch):
    monkeypatch.setattr(ldtk_project, "restore_rules", lambda layers, draft: None)
    for world, expected in zip(Imported(tmp_path, CORPUS / entry["file"]).levels, entry["levels"], strict=True):
        found = {layer.name: counts(layer) for layer in layers(world)}
        for layer in expected["tile_layers"]:
            if layer["tiles"] or layer["type"] != "IntGrid":
                assert found.pop(layer["name"]) == (layer["tiles"], layer["flipped"])
            if layer["type"] == "IntGrid":
                assert found.pop(layer["name"] + " values" * bool(layer["tiles"]))[0] == layer["cells"]
        assert (found, Counter(thing.name for thing in world.find_all(WorldObject))) == ({}, expected["entities"])


@files("ldtk")
def test_ldtk_rules_give_the_pictures_and_the_walls_of_the_stored_tiles(entry, tmp_path, monkeypatch, qapp):
    ruled = Imported(tmp_path, CORPUS / entry["file"])
    monkeypatch.setattr(ldtk_project, "restore_rules", lambda layers, draft: None)
    stored = Imported(tmp_path, CORPUS / entry["file"])
    assert ruled.report == stored.report
    for ours, theirs in zip(ruled.levels, stored.levels, strict=True):
        assert np.array_equal(ours.walls(ruled.project), theirs.walls(stored.project))
        assert np.abs(ruled.picture(tmp_path / "a.png", ours) - stored.picture(tmp_path / "b.png", theirs)).max() <= 3


@files("match3-txt", "match3-csv")
def test_boards_have_the_expected_letters(entry, tmp_path):
    result, (expected,) = Imported(tmp_path, CORPUS / entry["file"]), entry["levels"]
    assert result.level.extent == (expected["width"], expected["height"])
    assert {subject[7:]: found.count for subject, found in result.draft.subjects.items()} == expected["tokens"]
    assert (result.level.grid == "#").sum() == expected["tokens"].get("e", 0)


@files("frozen-bubble")
def test_frozen_bubble_levels_have_the_expected_colours(entry, tmp_path):
    for field, expected in zip(Imported(tmp_path, CORPUS / entry["file"]).levels, entry["levels"], strict=True):
        colors = Counter(str("roygbpwk".index(token)) for token in field.grid.flat if token != "_")
        assert (colors, field.gems_to_win) == (expected["colours"], 0)


def other_layers(source):
    for layer in source.children("layers"):
        yield from [layer.text("name")] if layer.text("type") in ("objectgroup", "imagelayer") else other_layers(layer)


@needs_tiled
@files("tmx", "tiled-json", where=lambda entry: entry.get("renders"))
def test_tile_layers_are_drawn_as_tiled_draws_them(entry, tmp_path, qapp):
    file = CORPUS / entry["file"]
    result = Imported(tmp_path, file)
    if "Each tile keeps its picture" in result.report:
        pytest.skip("its sheet has been resized, and Tiled's rasteriser shifts the tiles")
    things = {thing.box: thing.parent.name.lower() for thing in result.level.find_all(WorldObject)}
    for node in [*result.level.find_all(WorldObject), *result.level.find_all(ImageLayer)]:
        node.parent.children.remove(node)
    ours = result.picture(tmp_path / "ours.png")
    # Tiled hides layers by name, in any case, and names repeat.
    others = set(map(str.lower, other_layers(read_tiled(file)))) - {
        layer.name.lower() for layer in layers(result.level)
    }
    hidden = [word for name in others for word in ("--hide-layer", name)]
    theirs = as_tiled_draws(file, tmp_path / "theirs.png", *hidden)

    # Tiled's picture begins at a whole chunk of an infinite map, and grows for layers' offsets.
    bounds, side = entry["levels"][0].get("bounds") or {"x": 0, "y": 0}, result.level.tile_size
    offsets = np.array([(0, 0), *(layer.offset for layer in layers(result.level))])
    left, top = (
        bounds[axis] % 16 * side + math.ceil(-least) for axis, least in zip("xy", offsets.min(axis=0), strict=True)
    )
    difference = np.abs(theirs[top : top + ours.shape[0], left : left + ours.shape[1]] - ours)
    for box in (box for box, layer in things.items() if layer not in others):  # its outline could not be hidden
        difference[int(box.top) - side : int(box.bottom) + side, int(box.left) - side : int(box.right) + side] = 0
    assert difference.max() <= 3


def summary(world):
    things = [
        (
            type(t),
            t.name,
            np.round(t.origin, 2).tolist(),
            getattr(t, "kind", ""),
            isinstance(t, Marker) and (t.size, t.tile, t.points),
            sorted(t.custom),
        )
        for t in world.find_all(WorldObject)
    ]
    return [(layer.name, layer.solid, layer.visible, counts(layer)) for layer in layers(world)], things


@files("tmx", "tiled-json")
def test_a_round_trip_keeps_tiles_objects_and_the_picture(entry, tmp_path, qapp):
    first = Imported(tmp_path, CORPUS / entry["file"])
    second = Imported(tmp_path, first.export(tmp_path / "out.tmx"))
    assert summary(second.level) == summary(first.level)
    assert np.array_equal(second.level.walls(second.project), first.level.walls(first.project))
    if max(first.level.size) * first.level.tile_size < 2000:
        assert np.abs(first.picture(tmp_path / "a.png") - second.picture(tmp_path / "b.png")).mean() < 0.05


def test_the_zelda_layers_make_one_playable_world_that_looks_like_its_ground(tmp_path, qapp):
    result = Imported(tmp_path, CORPUS / "zelda/map")
    level = result.level.start(result.project, 0)
    assert (len(result.levels), result.level.tile_size, len(level.enemies)) == (1, 64, 35)
    level.tick([Press("down")])
    for _ in range(600):
        level.tick([])
    assert level.player.y < 49 * 64  # a wall stopped the hero before the edge did
    result.level.children = [node for node in result.level.children if node.name in ("Floor", "Details")]

    assert np.abs(result.picture(tmp_path / "a.png") - pixels(CORPUS / "zelda/graphics/tilemap/ground.png")).max() <= 3
