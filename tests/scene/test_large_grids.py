"""Large grids take a short cut round the TOML parser, and must read as if they had not."""

import tomllib

import numpy as np
import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.scene.toml_reader import TomlFile

ROWS = "".join(f"{row}: {'12 3/4h 0 ' * 30}\n" for row in range(100))
GRID = f"tiles = '''\n{ROWS}'''\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}[nodes.a]\n{GRID}name = 'x'\n[nodes.b]\n{GRID.replace('12', '13')}",
        f'note = """\n{GRID}"""\n',
        f"[[list]]\n{GRID}",
        f"{GRID}twin = '''\ngrid 0{chr(10) * 100}'''\n",
        f"tiles = '''\n{ROWS}''''\n",
    ],
    ids=["three grids", "inside a text", "in a list", "beside its stand-in", "ending in a quote"],
)
def test_the_values_are_those_of_plain_toml(text):
    assert TomlFile(f"format = 1\n{text}".encode(), "x").data == tomllib.loads(text)


def test_lines_after_a_grid_keep_their_numbers():
    assert TomlFile(f"format = 1\n{GRID}name = 'x'\n".encode(), "x").line(("name",)) == 104
    with pytest.raises(OfrendaError, match=r"x:104: .*not valid TOML"):
        TomlFile(f"format = 1\n{GRID}name =\n".encode(), "x")


def test_a_merge_conflict_inside_a_grid_is_named():
    with pytest.raises(OfrendaError, match=r"x:53: .*merge conflict"):
        TomlFile(f"format = 1\n{GRID}".replace("\n50:", "\n<<<<<<< ours\n50:").encode(), "x")


def test_numbers_of_every_length_are_read():
    tiles = np.array([[0, 7, 42, 305, 9001], [65536, 999999, 1, 1048575, 10]] * 20, np.uint32)
    for grid in (tiles, tiles % 1000000):
        assert np.array_equal(TileLayer.properties["tiles"].read("\n".join(" ".join(map(str, r)) for r in grid)), grid)
