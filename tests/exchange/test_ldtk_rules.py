"""LDtk's auto-layer rules, as ours."""

import copy
import json

import pytest

from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda_editor.kinds.world.exchange.baking import baked_layers

GRID = {"__cWid": 4, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 7}
EDGE = {"uid": 20, "size": 3, "pattern": [0, 0, 0, -1, 1, 0, 0, 0, 0], "tileRectsIds": [[1]], "flipX": True}
MOSS = {"uid": 21, "size": 1, "pattern": [-1000001], "tileIds": [2], "perlinActive": True}
TOPS = {"uid": 22, "size": 1, "pattern": [2000], "tileRectsIds": [[0]]}
DEFS = {
    "tilesets": [{"uid": 7, "identifier": "Set", "relPath": "Sheet.png", "tileGridSize": 8}],
    "layers": [
        {
            "uid": 1,
            "identifier": "Land",
            "intGridValues": [{"value": 1, "identifier": "walls", "color": "#112233", "groupUid": 1}],
            "autoRuleGroups": [{"uid": 10, "name": "Edges", "rules": [EDGE, MOSS]}],
        },
        {"uid": 2, "identifier": "Tops", "autoSourceLayerDefUid": 1, "autoRuleGroups": [{"uid": 11, "rules": [TOPS]}]},
    ],
}


def tile(rule, cell, id, flips=0):
    return {"px": [8 * cell, 0], "src": [8 * id, 0], "f": flips, "d": [rule["uid"], cell]}


def project(moss=0, edge=1):
    land = {"__identifier": "Land", "__type": "IntGrid", "layerDefUid": 1, "intGridCsv": [0, 1, 1, 0]}
    land["autoLayerTiles"] = [tile(MOSS, moss, 2), tile(EDGE, 1, edge), tile(EDGE, 2, edge, 1)]
    tops = {"__identifier": "Tops", "__type": "AutoLayer", "layerDefUid": 2}
    tops["autoLayerTiles"] = [tile(TOPS, 1, 0), tile(TOPS, 2, 0)]
    level = {"pxWid": 32, "pxHei": 8, "layerInstances": [GRID | tops, GRID | land]}
    return copy.deepcopy({"defs": DEFS, "levels": [level | {"identifier": name} for name in ("One", "Two")]})


@pytest.mark.parametrize(("moss", "row"), [(0, [3, 2, 2 | 1 << 30, 0]), (3, [0, 2, 2 | 1 << 30, 3])])
def test_levels_share_a_rule_set_that_lays_the_stored_tiles_whatever_the_noise(source, import_files, moss, row):
    result = import_files(source("p.ldtk", json.dumps(project(moss))))
    (land, tops), (other, _) = (level.children for level in result.levels)
    assert (land.rules, land.tiles.tolist(), tops.painted) == (other.rules, [[0, 1, 1, 0]], land)
    assert [next(baked_layers(layer, result.project)).tiles.tolist() for layer in (land, tops)] == [
        [row],
        [[0, 1, 1, 0]],
    ]
    assert (result.report, list(land.warnings(result.project))) == ("", [])
    land.tiles[0] = (1, 1, 0, 0)
    assert result.level.walls(result.project).tolist() == [[True, True, False, False]]


def test_tiles_that_the_rules_would_not_lay_are_kept_with_a_note(source, import_files):
    result = import_files(source("p.ldtk", json.dumps(project(edge=0))))
    assert result.level.find_all(AutoLayer) == []
    assert result.node("Land").tiles.tolist() == [[3, 1, 1 | 1 << 30, 0]]
    assert "Land: its tiles are kept, without its rules" in result.report


@pytest.mark.parametrize(
    "damage", [{"pattern": ["x"]}, {"pattern": [777]}, {"xModulo": 0}, {"tileRectsIds": [3]}, {"size": 40}, {"uid": []}]
)
def test_a_damaged_rule_costs_only_the_rules(source, import_files, damage):
    data = project()
    data["defs"]["layers"][0]["autoRuleGroups"][0]["rules"][0] |= damage
    result = import_files(source("p.ldtk", json.dumps(data)))
    assert result.node("Land").tiles.tolist() == [[3, 2, 2 | 1 << 30, 0]]
    assert "without its rules" in result.report
