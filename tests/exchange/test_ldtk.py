import json

from ofrenda.kinds.world.tiles.codes import LooseTile

TILES = [
    {"px": [0, 0], "src": [0, 0], "f": 1},
    {"px": [0, 0], "src": [8, 0], "f": 0, "a": 0.5},
    {"px": [4, 8], "src": [16, 0], "f": 0},
    {"px": [8, 8], "src": [0, 0], "f": 0},
]
GRID = {"__cWid": 2, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1}
LINK = {"__identifier": "opens", "__value": [{"entityIid": "b"}, None]}
LEVEL = {
    "identifier": "One",
    "pxWid": 16,
    "pxHei": 16,
    "layerInstances": [
        {
            **GRID,
            "__identifier": "Things",
            "__type": "Entities",
            "entityInstances": [
                {
                    "__identifier": "Lever",
                    "iid": "a",
                    "px": [8, 16],
                    "__pivot": [0.5, 1],
                    "width": 4,
                    "height": 8,
                    "fieldInstances": [LINK],
                },
                {"__identifier": "Player", "iid": "b", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8},
            ],
        },
        {
            **GRID,
            "__identifier": "Land",
            "__type": "IntGrid",
            "intGridCsv": [0, 1, 2, 0],
            "__tilesetDefUid": 7,
            "autoLayerTiles": TILES,
        },
    ],
}
DEFS = {
    "tilesets": [{"uid": 7, "identifier": "Set", "relPath": "Sheet.png", "tileGridSize": 8}],
    "layers": [
        {
            "uid": 1,
            "intGridValues": [
                {"value": 1, "identifier": "walls", "color": "#112233"},
                {"value": 2, "identifier": "water"},
            ],
        }
    ],
}


def test_stacked_and_off_grid_tiles_keep_their_order_and_values_make_walls(source, import_files):
    result = import_files(source("p.ldtk", json.dumps({"defs": DEFS, "levels": [LEVEL]})))
    assert [(node.name, getattr(node, "visible", True)) for node in result.level.children][:3] == [
        ("Land values", False),
        ("Land", True),
        ("Things", True),
    ]
    assert result.node("Land").tiles.tolist() == [[1 | 1 << 30, 0], [0, 0]]
    assert result.node("Land").loose == (LooseTile(0, 8, 2, 0.5), LooseTile(4, 16, 3), LooseTile(8, 16, 1))
    assert result.level.walls(result.project).tolist() == [[False, True], [False, False]]


def test_entities_stand_by_their_pivots_and_refer_to_each_other(source, import_files):
    result = import_files(source("p.ldtk", json.dumps({"defs": DEFS, "levels": [LEVEL]})))
    lever, player = result.node("Lever"), result.node("Player")
    assert (lever.position, player.position, player.type_name) == ((8, 12), (4, 4), "PlayerStart")
    assert lever.custom == {"opens": [{"node": player.id}, ""]}


def test_external_levels_in_several_worlds(source, import_files):
    source("p/One.ldtkl", json.dumps(LEVEL))
    stub = LEVEL | {"layerInstances": None}
    worlds = [
        {"identifier": name, "levels": [stub | {"externalRelPath": f"p/{name}.ldtkl"}]} for name in ("One", "Gone")
    ]
    result = import_files(source("p.ldtk", json.dumps({"defs": DEFS, "levels": [], "worlds": worlds})))
    assert [(level.name, bool(level.children)) for level in result.levels] == [
        ("p_One_One", True),
        ("p_Gone_One", False),
    ]
    assert "Gone.ldtkl" in result.report
