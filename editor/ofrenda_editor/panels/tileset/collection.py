"""A tileset with no sheet, whose tiles each have a picture of their own, is shown as if it had one."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from ofrenda.scene.project import Project
from ofrenda.view.pictures import FORMAT
from ofrenda.view.world.tile_art import TileArt
from ofrenda.world.tiles import tile_code
from ofrenda.world.tilesets import Tileset, open_tileset
from ofrenda_editor.document.tileset_file import TilesetFile

_COLUMNS, _MOST_ROWS, _SIDE = 10, 100, 96


def layout_of(file: TilesetFile) -> Tileset:
    """How its tiles lie in the panel."""
    if file.image:
        return file.tileset
    last = max((number for number, tile in file.tiles.items() if tile.image), default=1)
    return Tileset(size=(_COLUMNS, min(math.ceil(last / _COLUMNS), _MOST_ROWS)), tile_size=(_SIDE, _SIDE))


def has_tile(file: TilesetFile, number: int) -> bool:
    return bool(file.image or (number in file.tiles and file.tiles[number].image))


def contact_sheet(file: TilesetFile, project: Project) -> QImage:
    """Raises `OfrendaError` if the tileset cannot be used."""
    opened = open_tileset(file.path, "", project)
    tiles, sheet = TileArt([opened], "#ffffff", project), QImage(*layout_of(file).sheet_size, FORMAT)
    sheet.fill(0)
    with QPainter(sheet) as painter:
        for number, (_, (*_, width, height)) in opened.own_pictures.items():
            row, column = divmod(number - 1, _COLUMNS)
            if row < _MOST_ROWS:
                size = QSizeF(width, height).scaled(_SIDE - 8, _SIDE - 8, Qt.AspectRatioMode.KeepAspectRatio)
                place = QRectF(QPointF(), size)
                place.moveCenter(QPointF(column + 0.5, row + 0.5) * _SIDE)
                painter.drawImage(
                    place, tiles.image(tile_code(number), math.ceil(size.width()), math.ceil(size.height()))
                )
    return sheet
