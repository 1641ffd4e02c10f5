import unicodedata

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.file_names import (
    name_error,
    path_error,
    portable_name,
    require_portable_name,
    safe_stem,
    unportable_paths,
)
from ofrenda_editor.exchange.standalone.identity import file_name

DECOMPOSED = unicodedata.normalize("NFD", "panteón")
UNPORTABLE = ["aux", "CON", "Nul.scene.toml", "com1.png", "lpt9 .x", "rooms.", "rooms ", "a:b", "a\tb", "ñ" * 128]


@pytest.mark.parametrize("name", UNPORTABLE)
def test_a_name_that_some_system_refuses_is_an_error_in_any_part_of_a_path(tmp_path, name):
    assert name_error(name)
    assert path_error(tmp_path, f"a/{name}/b.png") == name_error(name)
    assert not name_error(portable_name(name))
    assert not name_error(safe_stem(name, "x") + ".scene.toml")
    with pytest.raises(OfrendaError):
        require_portable_name(tmp_path / f"rooms/{name}/game.ofrenda")


@pytest.mark.parametrize("name", ["auxiliary", "console.png", "com10", "my con", "panteón", "दीवाली", "a.b.c"])
def test_other_names_are_left_alone(name):
    assert not name_error(name)
    assert portable_name(name) == name


def test_names_that_differ_only_by_case_or_composition_clash_unless_one_is_being_renamed(tmp_path):
    (tmp_path / "cave").mkdir()
    (tmp_path / "cave" / DECOMPOSED).touch()
    assert "`cave`" in path_error(tmp_path, "Cave/new.png")
    assert path_error(tmp_path, "cave/panteón")
    assert not path_error(tmp_path, "cave/new.png")
    assert not path_error(tmp_path, "Cave", leaving=["cave"])


def test_the_unportable_paths_of_a_project_are_listed_once_each():
    paths = ["Cave/a", "cave/a", "cave/b", "aux/a", "aux/b", "x/panteón", f"x/{DECOMPOSED}", "fine/a"]
    assert [path for path, _ in unportable_paths(paths)] == ["aux", "cave", "x/panteón"]


@pytest.mark.parametrize(
    ("text", "stem"),
    [
        (DECOMPOSED, "panteón"),
        ("दीवाली की रात", "दीवाली_की_रात"),
        ("ผีน้อย", "ผีน้อย"),
        ("a / b?", "a_b"),
        ("aux", "aux_level"),
        ("???", "level"),
    ],
)
def test_a_safe_stem_keeps_the_words_of_any_script(text, stem):
    assert safe_stem(text, "level") == stem


@pytest.mark.parametrize("title", ["दीवाली की रात", "ผีน้อย"])
def test_a_standalone_games_name_keeps_its_combining_marks(title):
    assert file_name(title) == title
