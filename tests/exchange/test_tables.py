import json

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.tables import MONSTERS

SAVINGS = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "declared": lambda text: "sep=;\n" + text.replace(",", ";"),
    "spaces": lambda text: text.replace(",", " , "),
    "quoted": lambda text: '"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "trailing": lambda text: text.replace("\n", ",,\n"),
    "indented": lambda text: "," + text.strip().replace("\n", "\n,"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n,,\n\n"),
    "title": lambda text: "Nivel de prueba,,\n\n" + text,
    "crlf utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: ("Diseño\n" + text).encode("cp1252"),
}
however_saved = pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)


@however_saved
def test_a_table_of_numbers_is_a_tile_layer(source, import_files, saved):
    result = import_files(source("map_Sheet.csv", saved("0,-1,2\n-2147483647,1.0,-1\n")))
    assert b"0: 1 0 3\n1: 2h 2 0\n" in result.draft.files["worlds/map_Sheet.scene.toml"]
    assert (result.level.tile_size, result.node("Sheet").tilesets) == (8, ("../art/Sheet.tileset.toml",))


@however_saved
def test_a_table_of_tokens_is_a_board(source, import_files, saved):
    result = import_files(source("b.csv", saved("#,R-,o\n@,.,g|\nb*,_,y\n")))
    assert result.level.grid.tolist() == [["#", "r-", "o"], ["@", ".", "g|"], ["b*", "_", "y"]]
    assert ("only separators" in result.report) == bool(result.report) == (saved is SAVINGS["empty rows"])


@however_saved
def test_a_table_with_ids_is_a_data_table(source, import_files, saved):
    monsters = import_files(
        source("m.csv", saved("ID,Nombre,Notice radius,health\nnahual,Búho,2.5,7\ncalaca,,,9\n"))
    ).project.table(MONSTERS)
    assert [(row.title, row.notice_radius, row.health) for row in (monsters["nahual"], monsters["calaca"])] == [
        ("Búho", 2.5, 7),
        ("Calaca", 5, 9),
    ]


def test_decimal_commas_and_two_languages(source, import_files):
    row = import_files(source("monsters.csv", "id;name_es;name_en;speed\nx;Uno;One;1,5\n")).project.table(MONSTERS)["x"]
    assert (row.name, row.speed) == ({"es": "Uno", "en": "One"}, 1.5)


def test_another_games_letters_are_guessed_with_a_word_and_can_be_given_a_legend(source, import_files):
    file = source("b.txt", "My level\nensn\nnnsn\nnpnE\n")
    assert "`s` (2 cells) was guessed to be `.`" in import_files(file).report
    assert ["".join(row) for row in import_files(file, mapping={"letter:s": "r*"}).level.grid] == [
        "#.r*.",
        "..r*.",
        "...#",
    ]


def test_numbers_are_a_board_if_the_user_says_so(source, import_files):
    result = import_files(source("b.csv", "1,1,0\n1,1,1\n0,1,1"), kind="board", mapping={"letter:0": "#"})
    assert ["".join(row) for row in result.level.grid] == ["..#", "...", "#.."]


def test_a_set_of_layers_is_one_world_with_its_ground_below_and_its_entities_placed(source, import_files):
    files = [
        source(f"m_{name}.csv", text)
        for name, text in (("Blocks", "-1,-1,-1,9"), ("Entities", "7,3,3,-1"), ("Sheet", "0,0,0,0"))
    ]
    result = import_files(*files)
    assert [(node.type_name, getattr(node, "visible", None)) for node in result.level.children] == [
        *[("TileLayer", True), ("TileLayer", False), ("TileLayer", False)],
        *[("EnemySpawn", None), ("EnemySpawn", None), ("PlayerStart", None)],
    ]
    assert result.level.walls(result.project).tolist() == [[False, False, False, True]]


ITEM = {
    "id": "morral",
    "nombre": "Morral",
    "tipo": "especial",
    "efecto": "aumentar_ranuras",
    "valor": 3,
    "descripcion": "Más",
}


@pytest.mark.parametrize(
    "data", [ITEM, [ITEM], {"especiales": [ITEM]}, {"morral": {k: v for k, v in ITEM.items() if k != "id"}}]
)
def test_items_come_from_json(source, import_files, data):
    item = import_files(source("i.json", json.dumps(data))).project.table(ITEMS)["morral"]
    assert (item.title, item.effect, item.value, item.description, item.unknown) == ("Morral", "slots", 3, "Más", {})


def test_an_unknown_effect_is_reported(source, import_files):
    assert "`volar` is unknown" in import_files(source("i.json", json.dumps(ITEM | {"efecto": "volar"}))).report


FROZEN = "0 0 1 1 - - 7 7\n  2 2 - - - - 7\n\n\n3 3 3 3 3 3 3 3\n- - - - - - -\n"


def test_a_table_as_deep_as_a_field_can_be_is_imported(source, import_files):
    field = import_files(source("deep.csv", "r,g,b,y\nr,g,b,\n" * 32)).level
    assert (len(field.grid), field.rows) == (64, 64)


def test_frozen_bubble_levels_are_won_by_clearing(source, import_files):
    result = import_files(source("levels", FROZEN.replace("\n", "\r\n")))
    assert result.draft.scenes == ["bubbles/levels/001.scene.toml", "bubbles/levels/002.scene.toml"]
    assert ("".join(result.level.grid[0]), result.level.gems_to_win, result.level.row_seconds) == ("rroo__kk", 0, 0)


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.csv", "1,2,3\n\n1,2\n1,2,3", 3, "Row 1 has 2 cells"),
        ("a.csv", "1,2,3\n1,2.5,3\n1,2,3", 2, "`2.5`, in column 1"),
        ("a.csv", "r,o,y\nr,zz,y\nr,o,y", 2, "`zz` is no board token"),
        ("a.csv", "r,o,y,notes\nr,g,y,fine\nr,o,y,fine", 1, "`notes` is no board token"),
        ("a.csv", "r,o\nr,o", None, "The table is 2×2"),
        ("monsters.csv", "id;health\nx;1,500", 2, "may be a decimal or thousands"),
        ("monsters.csv", "id,speed\nx,1,5", 2, "half of a decimal"),
        ("monsters.csv", "id,health\nx,lots", 2, "x: `health` must be a whole number"),
        ("monsters.csv", "id,health\nx,1\nx,2", 3, "an `id` of its own"),
        ("monsters.csv", "id,health,Salud\nx,1,2", 1, "`health` is there twice"),
        ("a.csv", "id,name\nx,y", None, "fit several tables"),
        ("levels", FROZEN.replace("3 3 3\n- ", "3 3 3\n"), 6, "Row 1 has 6 cells"),
        ("levels", FROZEN + "9 9", 7, "`9` is neither"),
        ("i.json", '[{"id": "x"\n', 2, "not valid JSON"),
    ],
)
def test_a_bad_or_ambiguous_table_names_its_line_and_cause(source, import_files, name, text, line, cause):
    with pytest.raises(OfrendaError) as raised:
        import_files(source(name, text))
    assert cause in raised.value.problems[0].message
    assert raised.value.problems[0].line == line


def test_blank_cells_keep_tiles_in_their_places(source, import_files):
    result = import_files(
        source("m_Sheet.csv", "0,0,0\n" * 3),
        source("m_Trees.csv", ",,\n,,\n,,7"),
        source("m_Rocks.csv", ",,\n1,,1\n,,"),
    )
    assert (result.node("Trees").tiles[2, 2], result.node("Rocks").tiles[1].tolist()) == (8, [2, 0, 2])
    assert ["".join(row) for row in import_files(source("b.txt", "ggggg\ngr gg\nggggg")).level.grid] == [
        "ggggg",
        "gr#gg",
        "ggggg",
    ]


def test_numbered_files_are_separate_levels_and_a_total_is_no_row(source, import_files):
    assert len(import_files(source("level_1.csv", "1,1"), source("level_2.csv", "1,1")).levels) == 2
    result = import_files(source("monsters.csv", "id,health\nx,1\nTotal,1"))
    assert ("Total" in result.project.table(MONSTERS), "taken for a total" in result.report) == (False, True)


def test_a_saved_legend_leaves_ofrendas_own_boards_alone(source, import_files, tmp_path):
    import_files(source("a.txt", "rnn\nnnn\nnnn"), mapping={"letter:r": "b"}).draft.commit(tmp_path / "game")
    assert import_files(source("b.txt", "nrn\nnnn\nnnn")).level.grid[0, 1] == "b"
    assert import_files(source("c.txt", "r..\n...\n...")).level.grid[0, 0] == "r"


def test_an_import_keeps_the_comments_of_the_files_that_it_adds_to(source, import_files, tmp_path):
    import_files(source("monsters.csv", "id,health\nghost,5\n")).draft.commit(tmp_path / "game")
    root = tmp_path / "game"
    for file in (root / "project.toml", root / "data/monsters.toml"):
        file.write_bytes(b"# Mine\r\n" + file.read_bytes().replace(b"\n", b"\r\n"))
    project = import_files(
        source("monsters.csv", "id,health\nghost,7\n"), source("a.csv", "r,g,b\ng,b,r\nb,r,g\n")
    ).project
    assert (project.table(MONSTERS)["ghost"].health, project.main_scene) == (7, "boards/a.scene.toml")
    assert all(project.files.read(path).startswith(b"# Mine\r\n") for path in ("project.toml", "data/monsters.toml"))
