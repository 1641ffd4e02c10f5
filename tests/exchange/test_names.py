"""An import makes only files that every system can hold, and nothing from an empty table."""

import unicodedata

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda_editor.exchange.importing.draft import ImportOptions
from ofrenda_editor.exchange.importing.importer import draft_import
from tests.exchange.support import layer, tmx
from tests.systems import needs_any_name

BOARD = "r,o,y\ng,b,r\ny,r,o\n"


@pytest.fixture
def game(source):
    return source("game/project.toml", "format = 1\n").parent


def drafted(game, *files):
    return draft_import(files, game, ImportOptions())


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        (unicodedata.normalize("NFD", "panteón"), "panteón"),
        ("हिन्दी", "हिन्दी"),
        pytest.param("aux", "aux_imported", marks=needs_any_name),
        pytest.param("CON", "CON_imported", marks=needs_any_name),
    ],
)
def test_a_scene_gets_a_portable_name_with_its_accents(source, game, name, stem):
    assert drafted(game, source(f"{name}.csv", BOARD)).scenes == [f"boards/{stem}.scene.toml"]


def test_no_file_is_the_case_twin_of_one_in_the_project(source, game):
    drafted(game, source("cave.tmx", tmx(layer()))).commit(game)
    (game / "art/Sheet.png").rename(game / "art/aside").rename(game / "art/sheet.png")
    (game / "art/set.tileset.toml").unlink()
    draft = drafted(game, source("Cave.tmx", tmx(layer())))
    assert draft.scenes == ["worlds/Cave_2.scene.toml"]
    assert "art/Sheet.png" not in draft.files


def test_a_folder_with_a_case_twin_is_refused(source, game):
    (game / "Boards").mkdir()
    with pytest.raises(OfrendaError, match="`boards` and `Boards` would be one name"):
        drafted(game, source("a.csv", BOARD))


def test_a_new_project_cannot_have_a_devices_name(source, tmp_path):
    with pytest.raises(OfrendaError, match="Windows keeps the name `aux`"):
        drafted(tmp_path / "aux", source("a.csv", BOARD))


@pytest.mark.parametrize("text", ["", "\n\n", "  ", ",,\n,,\n", "\ufeff", "sep=;\n", "id,power\n"])
def test_a_table_with_no_cells_is_refused(source, game, text):
    with pytest.raises(OfrendaError, match=r"specials\.csv: error: The table has no cells"):
        drafted(game, source("specials.csv", text))
