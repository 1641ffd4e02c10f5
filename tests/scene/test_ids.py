"""One rule for the ids of rows; and files that break it still open."""

import json

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.board.model.tokens import Piece, parse_piece
from ofrenda.scene.ids import id_error
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.exchange.importing.draft import ImportOptions
from ofrenda_editor.exchange.importing.importer import draft_import
from tests.support import NO_SWAP, SCENE, board_text, node_text, project_of, rows, start

STORED_IDS = [
    "piñata",
    "mega bomba",
    "bomba y cruz",
    "tipo B",
    "la  gran bomba",
    "50%",
    "d'oro",
    "a.b",
    "x" * 70,
    "爆弾",
]


def specials(id):
    return f'[{json.dumps(id, ensure_ascii=False)}]\npower = "row"\n'


def as_released(id, cells):
    """A board as the first release saved it, with the id written as it is."""
    grid = rows(NO_SWAP)
    for column, row in cells:
        grid[row][column] = f"r:{id}"
    return "\n".join(f"{n}: " + " ".join(f"{token:<2}" for token in row).rstrip() for n, row in enumerate(grid))


@pytest.mark.parametrize("id", ["bomb", "Mega-Bomba_2", "7", "x" * 64])
def test_plain_ids_are_accepted(id):
    assert id_error(id) == ""


@pytest.mark.parametrize("id", [*STORED_IDS, "", "format", "a\n"])
def test_ids_with_other_characters_are_refused(id):
    assert id_error(id)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("specials.csv", "id,power\npiñata,row\n", r"specials.csv:2: .*piñata: An id has .* Use `pinata`"),
        ("specials.csv", "id,power\nok,row\nmega bomba,cross\n", r"specials.csv:3: .*Use `mega_bomba`"),
        ("items.json", '[{"id": "poción", "nombre": "Poción"}]', "Use `pocion`"),
    ],
)
def test_import_refuses_a_bad_id_and_suggests_another(source, tmp_path, name, text, message):
    with pytest.raises(OfrendaError, match=message):
        draft_import([source(name, text)], tmp_path / "game", ImportOptions())


def test_import_updates_a_stored_row_whatever_its_id(source):
    root = source("game/project.toml", "format = 1\n").parent
    source("game/data/specials.toml", "format = 1\n" + specials("piñata"))
    draft = draft_import([source("specials.csv", "id,power\npiñata,cross\n")], root, ImportOptions())
    assert '["piñata"]\npower = "cross"' in draft.files["data/specials.toml"].decode()


def test_a_bad_id_in_a_table_file_gets_a_warning():
    [problem] = project_of("", specials=specials("mega bomba")).table_problems()
    assert (problem.severity, problem.line) == ("warning", 2)
    assert "mega_bomba" in problem.message


@pytest.mark.parametrize("id", STORED_IDS)
@pytest.mark.parametrize("cells", [[(0, 0)], [(4, 1)], [(1, 2), (2, 2), (4, 2), (0, 4)]])
def test_a_board_saved_with_a_bad_id_opens_whole_and_saves(id, cells):
    expected = [[parse_piece(token) for token in row] for row in rows(NO_SWAP)]
    for column, row in cells:
        expected[row][column] = Piece(0, id)
    text = board_text(as_released(id, cells))
    for _ in range(2):
        project = project_of(text, specials=specials(id))
        scene = project.load_scene(SCENE)
        assert [list(map(parse_piece, row)) for row in scene.root.grid] == expected
        assert not [problem for problem in scene.problems(project) if problem.is_error]
        text = write_scene(scene)


def test_a_board_with_a_bad_id_plays():
    level = start(board_text(as_released("mega bomba", [(0, 0)]), refill=True), specials=specials("mega bomba"))
    assert any("r:mega%20bomba" in row for row in level.engine.board.tokens())


def test_spawners_and_scripts_saved_with_a_bad_id_open():
    nodes = node_text("a", "Spawner", piece="r:bomba y cruz") + node_text("b", "Refills", pieces="g r:mega bomba $")
    scene = project_of(board_text(NO_SWAP, nodes)).load_scene(SCENE)
    assert parse_piece(scene.node("a").piece) == Piece(0, "bomba y cruz")
    assert list(map(parse_piece, scene.node("b").pieces.split())) == [Piece(3), Piece(0, "mega bomba"), Piece(None)]


@pytest.mark.parametrize(
    ("first_row", "message"), [("r:mine y z b o", "Unknown token `z` at 2,0"), ("r:mine y g b o y", "Row 0 has 6")]
)
def test_a_typo_after_a_special_is_still_reported(first_row, message):
    with pytest.raises(OfrendaError, match=message):
        project_of(board_text(NO_SWAP.replace("o y g b o", first_row, 1))).load_scene(SCENE)
