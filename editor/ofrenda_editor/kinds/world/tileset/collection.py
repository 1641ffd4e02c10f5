"""Showing a tileset whose tiles each have a picture of their own, as if they were cut from one sheet."""

import math

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.kinds.world.tiles.codes import tile_code
from ofrenda.kinds.world.tiles.tilesets import Tileset, open_tileset
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.tileset.file import TilesetFile

_COLUMNS, _MOST_ROWS, _SIDE = 10, 100, 96
_BORDER = 1 / 24


def layout_of(file: TilesetFile) -> Tileset:
    """How its tiles lie in the panel."""
    if file.image:
        return file.tileset
    last = max((number for number, tile in file.tiles.items() if tile.image), default=1)
    return Tileset(size=(_COLUMNS, min(math.ceil(last / _COLUMNS), _MOST_ROWS)), tile_size=(_SIDE, _SIDE))


def has_tile(file: TilesetFile, number: int) -> bool:
    return bool(file.image or (number in file.tiles and file.tiles[number].image))


def picture_area(file: TilesetFile, number: int, cell: Rect) -> Rect:
    """Where a tile's picture lies in its cell of the panel."""
    return cell if file.image else cell.grown(-cell.width * _BORDER).fit(Vec2(*file.picture_size(number)))


def contact_sheet(file: TilesetFile, project: Project) -> Image:
    """Raises `OfrendaError` if the tileset cannot be used."""
    opened = open_tileset(file.path, "", project)
    tiles, sheet = TileArt([opened], "#ffffff", project), new_image(*layout_of(file).sheet_size)
    with sheet.canvas() as canvas:
        for number in opened.own_pictures:
            row, column = divmod(number - 1, _COLUMNS)
            if row < _MOST_ROWS:
                place = picture_area(file, number, Rect(column, row, 1, 1).scaled(_SIDE))
                picture = tiles.image(tile_code(number), math.ceil(place.width), math.ceil(place.height))
                canvas.draw_image(picture, place, smooth=False)
    return sheet
