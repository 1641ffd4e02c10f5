"""Boards with layers and goals, written for other tools."""

import json

from ofrenda.game.opening import load_level
from ofrenda_editor.exchange.scene_formats import export_scene
from tests.board.support import layer
from tests.support import SCENE, board_text, node_text, project_of

BOARD = board_text(
    "r . .\n. @ .\n. . #",
    layer("BlockerLayer", ". s2 .\n. . .\nw . .")
    + node_text("unpainted", "LockLayer")
    + layer("UnderlayLayer", "1 . .\n. . 2\n. . .")
    + node_text("every", "BlockerGoal")
    + node_text("some", "UnderlayGoal", count=1),
)


def export(file, scene=BOARD):
    project = project_of(scene)
    export_scene(load_level(project, SCENE), project, file, None)
    return {
        path.name: path.read_text(encoding="utf-8") for path in file.parent.iterdir() if "settings" not in path.name
    }


def test_each_painted_layer_gets_a_table_beside_the_pieces(tmp_path):
    assert export(tmp_path / "b.csv") == {
        "b.csv": "r,.,.\n.,'@,.\n.,.,#\n",
        "b.1-BlockerLayer.csv": ".,s2,.\n.,.,.\nw,.,.\n",
        "b.2-UnderlayLayer.csv": "1,.,.\n.,.,2\n.,.,.\n",
    }


def test_solid_holes_walls_and_gravity_are_written_with_their_tokens(tmp_path):
    scene = board_text(".- % .\n. @:bomb .\n. . .", layer("WallLayer", "rb . .\n. . .\n. . ."), gravity='"up"')
    files = export(tmp_path / "b.csv", scene)
    assert files == {"b.csv": ".-,%,.\n.,'@:bomb,.\n.,.,.\n", "b.1-WallLayer.csv": "rb,.,.\n.,.,.\n.,.,.\n"}
    level = json.loads(export(tmp_path / "b.json", scene)["b.json"])
    assert (level["root"]["properties"]["gravity"], level["nodes"][0]["properties"]["grid"][0][0]) == ("up", "rb")


def test_a_count_of_all_is_not_written_as_a_number(tmp_path):
    nodes = json.loads(export(tmp_path / "b.json")["b.json"])["nodes"]
    assert [node["properties"]["count"] for node in nodes[-2:]] == ["all", 1]
