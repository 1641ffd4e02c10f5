import io
import struct
import zipfile

import pytest
from PIL import Image

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import Archive, pack_archive
from ofrenda.game.opening import load_level, open_path
from tests.game.support import ALTAR, CRYPT, VILLAGE, write_game
from tests.support import export_game, node_text, world_text

PROJECT = b"format = 1\nmain_scene = 'a.scene.toml'\n"


@pytest.fixture
def game(tmp_path):
    return tmp_path / "game.ofrenda"


@pytest.mark.parametrize("name", ["../evil", "/tmp/evil", "a/../../evil", "..\\evil", "C:evil"])
def test_an_entry_that_points_outside_is_refused(game, name):
    game.write_bytes(pack_archive({"project.toml": PROJECT, name: b"x"}, game))
    with pytest.raises(OfrendaError, match="points outside"):
        Archive(game)


def test_a_scene_in_an_archive_cannot_name_a_file_outside_it(game, tmp_path):
    (tmp_path / "real.tileset.toml").write_text("format = 1\nimage = 'builtin:pueblo'\n")
    scene = world_text("..", node_text("n", "TileLayer", tilesets=["../real.tileset.toml"]))
    game.write_bytes(pack_archive({"project.toml": PROJECT, "a.scene.toml": scene.encode()}, game))
    with pytest.raises(OfrendaError, match="outside the project"):
        load_level(open_path(game).project, "a.scene.toml")


@pytest.mark.parametrize(("claimed", "cause"), [(2**31, "limit of 256 MB"), (10, "damaged")])
def test_an_archive_unpacks_no_more_than_the_limit_or_than_it_claims(game, claimed, cause):
    data = bytearray(pack_archive({"project.toml": b" " * 1_000_000}, game))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, claimed)
    game.write_bytes(data)
    with pytest.raises(OfrendaError, match=cause):
        Archive(game).read("project.toml")


def test_a_compression_that_cannot_be_bounded_is_refused(game):
    with zipfile.ZipFile(game, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("project.toml", PROJECT)
    with pytest.raises(OfrendaError, match="damaged"):
        Archive(game)


def test_every_cut_of_an_archive_is_reported(game):
    data = pack_archive({"project.toml": PROJECT}, game)
    for length in range(0, len(data), 7):
        game.write_bytes(data[:length])
        with pytest.raises(OfrendaError, match="cut off"):
            Archive(game)


def test_a_scene_is_exported_with_all_that_it_leads_to_and_the_theme(tmp_path):
    game = write_game(tmp_path / "game")
    (game / "data").mkdir()
    (game / "data/theme.toml").write_text("format = 1\n[mine]\nreplaces = 'logo'\nfile = '../logo.png'\n")
    Image.new("RGB", (8, 8)).save(game / "logo.png")
    names = zipfile.ZipFile(io.BytesIO(export_game(open_path(game / CRYPT)))).namelist()
    assert set(names) == {"project.toml", CRYPT, VILLAGE, ALTAR, "data/theme.toml", "logo.png"}
