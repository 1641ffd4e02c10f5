"""What a drag over the sheet does to its tiles, and how the result is drawn."""

from typing import ClassVar, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ofrenda.i18n import N_
from ofrenda.kinds.world.tiles.terrains import NEIGHBOURS
from ofrenda.kinds.world.tiles.tilesets import TALLEST
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint, from_qrect
from ofrenda.theme.palette import PINK
from ofrenda.view.hud import outlined_text
from ofrenda_editor.kinds.world.tileset.collection import has_tile, layout_of, picture_area
from ofrenda_editor.kinds.world.tileset.file import TilesetFile
from ofrenda_editor.kinds.world.tileset.shape_editor import on_picture, paint_blocked
from ofrenda_editor.viewport.marks import outline, screen_pen
from ofrenda_editor.widgets import theme

_BITS = {step: 1 << bit for bit, step in enumerate(NEIGHBOURS.values())}


class SheetSpot(NamedTuple):
    """The place on the sheet that is under the pointer."""

    number: int
    column: int
    row: int
    part: tuple[int, int]
    """Which ninth of the tile, from (-1, -1) to (1, 1)."""


class SheetMode:
    """One way of marking tiles by dragging over the sheet."""

    title: ClassVar[str]
    hint: ClassVar[str]

    def apply(self, file: TilesetFile, trail: list[SheetSpot], *, erasing: bool, as_block: bool) -> None:
        """`trail` is the whole drag so far."""
        raise NotImplementedError

    def paint(self, painter: QPainter, file: TilesetFile, number: int, area: QRectF, chosen: int) -> None:
        raise NotImplementedError


def _block(file: TilesetFile, first: SheetSpot, last: SheetSpot) -> dict[tuple[int, int], int]:
    columns, rows = (range(min(a, b), max(a, b) + 1) for a, b in zip(first[1:3], last[1:3], strict=True))
    across = layout_of(file).size[0]
    block = {(column, row): row * across + column + 1 for row in rows for column in columns}
    return {cell: number for cell, number in block.items() if has_tile(file, number)}


def _covered(file: TilesetFile, trail: list[SheetSpot], *, as_block: bool) -> set[int]:
    return set(_block(file, trail[0], trail[-1]).values()) if as_block else {spot.number for spot in trail}


class WallMode(SheetMode):
    """The mode that marks solid tiles."""

    title = N_("Walls")
    hint = N_("Paint the tiles that block the way. Shift+drag takes a block; the right button clears.")

    def apply(self, file: TilesetFile, trail: list[SheetSpot], *, erasing: bool, as_block: bool) -> None:
        for number in _covered(file, trail, as_block=as_block):
            file.set_collision(number, is_solid=not erasing)

    def paint(self, painter: QPainter, file: TilesetFile, number: int, area: QRectF, chosen: int) -> None:
        if number in file.tiles and (rectangles := file.tiles[number].collision):
            picture = QRectF(*picture_area(file, number, from_qrect(area)))
            for rectangle in rectangles:
                paint_blocked(painter, on_picture(rectangle, file.picture_size(number), picture) & picture)
        elif number in file.tileset.solid:
            paint_blocked(painter, area.adjusted(1, 1, -1, -1))


class ShapeMode(WallMode):
    """The mode in which a tile is chosen for the shape editor, and its collision shape is given to others."""

    title = N_("Shapes")
    hint = N_(
        "Click a tile, and draw the parts that block the way on its enlarged picture. "
        "Drag from it to give other tiles its shape; the right button clears."
    )

    def apply(self, file: TilesetFile, trail: list[SheetSpot], *, erasing: bool, as_block: bool) -> None:
        shape = () if erasing else file.tile(trail[0].number).collision
        if shape or erasing:
            for number in _covered(file, trail, as_block=as_block):
                file.set_collision(number, shape)


class TallMode(SheetMode):
    """The mode that marks things that are several tiles high, so that a sorted layer keeps each in one piece."""

    title = N_("Tall")
    hint = N_(
        "Drag from the top of a tall thing, such as a tree, down to its foot. On a layer whose Depth is Sorted, "
        "the hero then passes behind all of it. The right button clears."
    )

    def apply(self, file: TilesetFile, trail: list[SheetSpot], *, erasing: bool, as_block: bool) -> None:
        foot = max(trail[0].row, trail[-1].row)
        if erasing or trail[0].row != trail[-1].row:
            for (_, row), number in _block(file, trail[0], trail[-1]).items():
                file.tile(number).foot = 0 if erasing else min(foot - row, TALLEST)

    def paint(self, painter: QPainter, file: TilesetFile, number: int, area: QRectF, chosen: int) -> None:
        """A line down each tall thing, to a bar along its foot."""
        middle, above = area.center().x(), file.tiles.get(number - layout_of(file).size[0])
        if number in file.tiles and file.tiles[number].foot:
            start = area.top() if above and above.foot > 1 else area.center().y()
            outline(painter, QLineF(middle, start, middle, area.bottom()), theme.GOOD)
        elif above and above.foot == 1:
            ground = area.bottom() - 3
            outline(painter, QLineF(middle, area.top(), middle, ground), theme.GOOD)
            outline(painter, QLineF(area.left() + 4, ground, area.right() - 4, ground), theme.GOOD)


class TerrainMode(SheetMode):
    """The mode that marks a terrain's tiles and their joins."""

    title = N_("Terrains")
    hint = N_(
        "Paint the middle of each tile of the terrain, and the edges and corners where it goes on. "
        "Shift+drag over a patch, such as 3×3, does it all; the right button clears."
    )
    terrain = ""

    def apply(self, file: TilesetFile, trail: list[SheetSpot], *, erasing: bool, as_block: bool) -> None:
        if as_block:
            block = _block(file, trail[0], trail[-1])
            for (column, row), number in block.items():
                joins = sum(bit for (x, y), bit in _BITS.items() if (column + x, row + y) in block)
                file.tile(number).terrain, file.tile(number).joins = ("", 0) if erasing else (self.terrain, joins)
            return
        for spot in trail:
            tile, bit = file.tile(spot.number), _BITS.get(spot.part, 0)
            if not erasing:
                tile.joins, tile.terrain = bit | (tile.joins if tile.terrain == self.terrain else 0), self.terrain
            elif tile.terrain == self.terrain:
                tile.joins, tile.terrain = (tile.joins & ~bit, tile.terrain) if bit else (0, "")

    def paint(self, painter: QPainter, file: TilesetFile, number: int, area: QRectF, chosen: int) -> None:
        if (tile := file.tiles.get(number)) and tile.terrain:
            reach, middle = min(area.width(), area.height()) / 14, area.center()
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(screen_pen(theme.FIELD))
            painter.setBrush(
                theme.translucent(PINK, 1) if tile.terrain == self.terrain else theme.translucent(theme.NODE, 0.6)
            )
            for x, y in [(0, 0), *(step for step, bit in _BITS.items() if tile.joins & bit)]:  # dots leave the art seen
                painter.drawEllipse(middle + QPointF(x * area.width(), y * area.height()) / 3, reach, reach)
            painter.restore()


class AnimationMode(SheetMode):
    """The mode that chains tiles into an animation."""

    title = N_("Animation")
    hint = N_("Drag through the frames in their order: the first tile will show them all. The right button clears.")
    _USUAL_MS = 150

    def apply(self, file: TilesetFile, trail: list[SheetSpot], *, erasing: bool, as_block: bool) -> None:
        tile, numbers = file.tile(trail[0].number), [spot.number for spot in trail]
        frames = [number for number, before in zip(numbers, [0, *numbers], strict=False) if number != before]
        if erasing or len(frames) > 1:
            tile.frames = () if erasing else tuple(frames)
            tile.durations = (tile.durations[0] if tile.durations else self._USUAL_MS,) * len(tile.frames)

    def paint(self, painter: QPainter, file: TilesetFile, number: int, area: QRectF, chosen: int) -> None:
        frames = file.tiles[chosen].frames if chosen in file.tiles else ()
        if number in frames:
            painter.fillRect(area, theme.translucent(theme.GOOD, 0.25))
            outlined_text(
                QtCanvas(painter),
                from_qpoint(area.center()),
                str(frames.index(number) + 1),
                min(area.height() / 2, 18),
                theme.GOOD,
            )
        elif number in file.tiles and file.tiles[number].frames:
            theme.icon("play-circle", theme.GOOD).paint(painter, area.toRect(), Qt.AlignmentFlag.AlignCenter)
