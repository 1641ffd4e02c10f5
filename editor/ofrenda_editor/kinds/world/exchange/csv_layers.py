"""Tile layers kept as tables of numbers, one a file: ids count from 0, and -1 is empty."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, LARGEST_WORLD, NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.grids import Grid, window
from ofrenda.scene.name_order import name_key
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sheets import WHOLE_NUMBER, Sheet, no_cells, table_too_large
from ofrenda_editor.kinds.world.exchange.pictures import IMAGE_SUFFIXES, PictureImporter, tiles_across
from ofrenda_editor.kinds.world.exchange.tiled.cells import ID_MASK

_USUAL_SIDES = (64, 48, 32, 24, 16, 8)
_LARGEST_BOARD = 20
_ART_FOLDERS = (".", "../graphics/tilemap", "../graphics", "../images", "../art", "..")


def is_layer(sheet: Sheet) -> bool:
    """Judged by most of its last row, so that one bad cell is named as such."""
    cells = sheet.rows[-1].cells if sheet.rows else []
    numbers = sum(bool(WHOLE_NUMBER.fullmatch(cell)) for cell in cells)
    letters = any(len(cell) == 1 and cell.isalpha() for row in sheet.rows[:_LARGEST_BOARD] for cell in row.cells)
    return numbers * 2 >= len(cells) and not (letters and len(sheet.rows) <= _LARGEST_BOARD)


def set_name(path: Path) -> str:
    """`map_Floor.csv` and `map_Grass.csv` are layers of `map`; `level_1.csv` is a level of its own."""
    stem, _, layer = path.stem.rpartition("_")
    return stem if stem and not layer.isdigit() else path.stem


def layers_world(sheets: Sequence[tuple[Path, Sheet]], draft: Draft, pictures: PictureImporter) -> World:
    grids = {path: _codes(sheet) for path, sheet in sheets}
    if not any(grid.size for grid in grids.values()):
        raise no_cells(sheets[0][0])
    size = tuple(max(grid.shape[axis] for grid in grids.values()) for axis in (1, 0))
    for path, sheet in sheets:  # blank cells may be all that lies between a layer's few tiles and its edges
        if grids[path].shape[::-1] != size and (whole := _codes(sheet.with_blanks())).shape[::-1] == size:
            grids[path] = whole
    if len(sheets) == 1 and not draft.options.kind and _may_be_mask(grids[sheets[0][0]]):
        draft.note(sheets[0][0], tr("It is read as a tile layer. If it is the shape of a board, import it as one."))
    world = World(size=size)
    art = {path: _find_art(path) for path in grids}
    sheets_found = {
        path: pictures.bring(path, str(found.absolute()), (1, 1))
        for path, found in art.items()
        if found and found.is_file()
    }
    counts = [(size, int((grids[path] & NUMBER_MASK).max(initial=0))) for path, (_, size) in sheets_found.items()]
    world.tile_size = side = draft.options.tile_size or _likely_side(counts)
    # A layer that covers everything must be the ground.
    for path in sorted(grids, key=lambda path: not (grids[path].size and grids[path].all())):
        grid = grids[path]
        found = art[path]
        layer = world.add(
            TileLayer(stable_id("layer", path.name), _layer_name(path), tiles=window(grid, 0, 0, *world.size, 0))
        )
        if grid.shape[::-1] != size:
            draft.note(path, tr("The layer is empty, or smaller than the others; it is padded with empty cells."))
        if path in sheets_found:
            image, pixels = sheets_found[path]
            tileset = Tileset(image=image, size=tiles_across(pixels, (side, side), 0, 0), tile_size=(side, side))
            layer.tilesets = (pictures.add_tileset(layer.name, tileset, {}),)
        elif found and grid.any():
            layer.tilesets = (
                pictures.add_tileset(layer.name, Tileset(fit=False), dict(_loose_art(path, found, grid, pictures))),
            )
        elif grid.any():
            draft.note(
                path, tr("No `{name}.png` was found near the file, so its tiles are flat colours.", name=layer.name)
            )
    return world


def _may_be_mask(codes: Grid) -> bool:
    """Whether it holds only the ids 0 and 1, and is small enough for a board."""
    return max(codes.shape) <= _LARGEST_BOARD and set(codes.flat) == {1, 2}


def _layer_name(path: Path) -> str:
    return path.stem.removeprefix(set_name(path) + "_") or path.stem


def _codes(sheet: Sheet) -> Grid:
    rows = sheet.rectangle()
    if rows and max(len(rows), len(rows[0])) > LARGEST_WORLD:
        raise table_too_large(sheet.label, LARGEST_WORLD)
    known = {cell: _code(cell) for cell in {cell for row in rows for cell in row}}
    if None in known.values():
        row, column = next((r, c) for r in sheet.rows for c, cell in enumerate(r.cells) if known[cell] is None)
        message = tr(
            "`{cell}`, in column {column}, is not a tile's number. For a board, import it as one.",
            cell=excerpt(row.cells[column]),
            column=column,
        )
        raise sheet.error(row, message)
    return np.array([[known[cell] for cell in row] for row in rows], np.uint32).reshape(len(rows), -1 if rows else 0)


def _code(cell: str) -> int | None:
    """Tiled writes its flip flags into the number, which may then be negative."""
    if cell and not WHOLE_NUMBER.fullmatch(cell):
        return None
    number = int(re.split("[.,]", cell)[0] or -1)
    if number == -1:
        return 0
    id, flips = number & ID_MASK, number >> 1 & ALL_FLIPS
    if id >= NUMBER_MASK or not -(2**31) <= number < 2**32:
        return None
    return (id + 1) | flips


def _find_art(path: Path) -> Path | None:
    """A sheet with the layer's name, or else a folder of that name with a picture for each tile."""
    names = {path.stem.lower(), _layer_name(path).lower()}
    near: list[Path] = []
    for folder in _ART_FOLDERS:
        with suppress(OSError):
            near += sorted(entry for entry in (path.parent / folder).iterdir() if entry.stem.lower() in names)
    sheets = (entry for entry in near if entry.suffix.lower() in IMAGE_SUFFIXES and entry.is_file())
    return next(sheets, None) or next((entry for entry in near if entry.is_dir() and any(entry.glob("*.png"))), None)


def _likely_side(sheets: Sequence[tuple[tuple[int, int], int]]) -> int:
    """The largest usual size that divides each sheet into enough tiles for its highest id."""
    for side in _USUAL_SIDES:
        if sheets and all(
            not width % side and not height % side and width * height >= count * side**2
            for (width, height), count in sheets
        ):
            return side
    return 32


def _loose_art(path: Path, folder: Path, grid: Grid, pictures: PictureImporter) -> Iterator[tuple[int, Tile]]:
    """A picture whose name is an id belongs to it; other ids take the pictures in turn."""
    files = sorted(folder.glob("*.png"), key=lambda file: name_key(file.name))
    by_id = {int(file.stem): file for file in files if file.stem.isascii() and file.stem.isdigit()}
    for turn, number in enumerate(np.unique(grid[grid != 0] & NUMBER_MASK).tolist()):
        file = by_id.get(number - 1, files[turn % len(files)])
        yield number, Tile(image=pictures.bring(path, str(file.absolute()), (32, 32))[0])
