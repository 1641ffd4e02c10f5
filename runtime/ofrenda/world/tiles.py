"""Tiles: how a cell of a layer is coded and written, and the tilesets that give it a picture.

A cell is one uint32: the tile's number in its tileset, from 1; which of the layer's tilesets; and flips.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ofrenda.i18n import N_, tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.grids import Grid, GridProperty, GridRow
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer, ListOf, Size, Translated
from ofrenda.scene.record import Finding, Record, place
from ofrenda.scene.references import BUILTIN, FilePath
from ofrenda.scene.storage import resolve
from ofrenda.scene.toml_reader import TomlFile

TILESET_SUFFIX = ".tileset.toml"
BUILTIN_TILESETS = ("pueblo",)
LARGEST_WORLD = 2048
MAX_TILESETS = 256

SET_SHIFT = 20
NUMBER_MASK = (1 << SET_SHIFT) - 1
PICTURE_MASK = (1 << 28) - 1
FLIPS = {"h": 1 << 30, "v": 1 << 29, "d": 1 << 28}
"""Horizontal, vertical, diagonal. The diagonal one is applied first, as in Tiled."""

_TOKEN = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,7})(h?v?d?)")
_PLAIN_ROW = re.compile(r"[ \t]*[0-9][0-9 \t]*")
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def tile_code(number: int, tileset: int = 0) -> int:
    return tileset << SET_SHIFT | number


def split_code(code: int) -> tuple[int, int]:
    """(which tileset, the tile's number)."""
    return (code & PICTURE_MASK) >> SET_SHIFT, code & NUMBER_MASK


@lru_cache(maxsize=8192)
def _code(token: str) -> int | None:
    found = _TOKEN.fullmatch(token.lower())
    if not found:
        return None
    tileset, number = int(found[1] or 1) - 1, int(found[2])
    if not 0 <= tileset < MAX_TILESETS or number > NUMBER_MASK:
        return None
    return number and tile_code(number, tileset) | sum(FLIPS[flip] for flip in found[3])


@lru_cache(maxsize=8192)
def _token(code: int) -> str:
    tileset, number = split_code(code)
    flips = "".join(letter for letter, bit in FLIPS.items() if code & bit)
    return f"{tileset + 1}/{number}{flips}" if tileset else f"{number}{flips}"


class TileGrid(GridProperty):
    smallest, largest = 1, LARGEST_WORLD

    def read_row(self, row: GridRow, index: int) -> Grid:
        if len(row.text) < 16 * self.largest and _PLAIN_ROW.fullmatch(row.text):
            numbers = np.fromstring(row.text, dtype=np.int64, sep=" ")
            if len(numbers) <= self.largest and numbers.max() <= NUMBER_MASK:
                return numbers.astype(np.uint32)
        tokens = self.tokens(row)
        codes = list(map(_code, tokens))
        if None in codes:
            column = codes.index(None)
            hint = tr("A tile is a whole number, and 0 is empty.")
            raise self.unknown_token(tokens[column], row, (column, index), hint)
        return np.array(codes, dtype=np.uint32)

    def write_row(self, row: Grid) -> str:
        return " ".join(map(_token, row.tolist()))

    def is_default(self, value: Grid) -> bool:
        return not value.any()


class Tileset(Record):
    image = FilePath(N_("Image"), N_("The sheet of tiles."), ".png", BUILTIN_TILESETS)
    size = Size(N_("Size"), N_("How many tiles the sheet has, across and down."), (1, 1), 1, 256, unit=N_("tiles"))
    tile_size = Integer(N_("Tile size"), N_("The side of a tile in the sheet."), 32, 1, 1024, unit=N_("px"))
    margin = Integer(N_("Margin"), N_("The border round the sheet."), 0, 0, 1024, unit=N_("px"))
    spacing = Integer(N_("Spacing"), N_("The gap between tiles."), 0, 0, 1024, unit=N_("px"))
    solid = ListOf(Integer(N_("Solid"), N_("The tiles that are walls on any layer."), 1, 1, 65536), most=65536)
    names = ListOf(Translated(N_("Names"), N_("What the palette calls each tile."), ""), most=65536)

    @property
    def count(self) -> int:
        return self.size[0] * self.size[1]

    def warnings(self, project: Project) -> Iterator[Finding]:
        if not self.image:
            yield Finding(tr("The tileset has no `image`. Name a PNG file."), severity="error")


class OpenTileset(NamedTuple):
    tileset: Tileset
    image: str
    """A path within the project, or `builtin:NAME`."""


def open_tileset(reference: str, referrer: str, project: Project) -> OpenTileset:
    """The tileset that the scene `referrer` names. Raises `OfrendaError` if it cannot be used."""
    path = reference if reference.startswith(BUILTIN) else resolve(referrer, reference)
    if not path or (path.startswith(BUILTIN) and path.removeprefix(BUILTIN) not in BUILTIN_TILESETS):
        raise OfrendaError.at(reference, tr("There is no such file."))
    return project.remember((Tileset, path), lambda: _read_tileset(path, project))


def _read_tileset(path: str, project: Project) -> OpenTileset:
    if path.startswith(BUILTIN):
        file = Path(__file__).with_name("data") / (path.removeprefix(BUILTIN) + TILESET_SUFFIX)
        return OpenTileset(Tileset.from_file(TomlFile(file.read_bytes(), str(file))), path)
    source = project.toml(path)
    tileset = Tileset.from_file(source)
    if errors := [place(f, source, ()) for f in tileset.findings(project, path) if f.severity == "error"]:
        raise OfrendaError(*errors)
    image = next(tileset.files(project, path), tileset.image)
    if not image.startswith(BUILTIN) and not project.files.read(image).startswith(_PNG_SIGNATURE):
        raise OfrendaError.at(project.files.label(image), tr("This is not a PNG image."))
    return OpenTileset(tileset, image)


class TilesetPath(FilePath):
    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, TILESET_SUFFIX, BUILTIN_TILESETS)

    def broken_references(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        if missing := list(super().broken_references(value, project, referrer)):
            yield from missing
            return
        try:
            open_tileset(value, referrer, project)
        except OfrendaError as error:
            first = error.problems[0]
            yield tr("The tileset cannot be used. {place}: {cause}", place=first.place, cause=first.message)

    def files(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        yield from super().files(value, project, referrer)
        if not (image := open_tileset(value, referrer, project).image).startswith(BUILTIN):
            yield image
