"""Drawing a world's scenery: tile layers, image layers, and the pictures of markers."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from ofrenda.problems import OfrendaError
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.project import Project
from ofrenda.scene.storage import resolve
from ofrenda.view import art
from ofrenda.view.drawing import PaintedItem
from ofrenda.view.pictures import FORMAT, project_image
from ofrenda.view.world.chunks import ChunkedGrid, mosaic, to_image, window_of
from ofrenda.view.world.tile_art import TileArt, tinted
from ofrenda.world.nodes import World
from ofrenda.world.scenery import ImageLayer, Marker, Scenery, TileLayer
from ofrenda.world.tiles import NUMBER_MASK, PICTURE_MASK, tile_code

_LARGEST_PICTURE = 4096


def world_area(size: Cell, tile: int) -> QRectF:
    return QRectF(0, 0, size[0] * tile, size[1] * tile)


class TileLayerItem(PaintedItem):
    def __init__(self, layer: TileLayer, project: Project) -> None:
        self._layer = layer
        self.tile = layer.world.tile_size
        self._shapes = layer.shapes(project)
        self._art = TileArt(self._shapes.tilesets, layer.tint, project)
        sets = [(index, opened) for index, opened in enumerate(self._shapes.tilesets) if opened]
        self._animated = {
            tile_code(n, i): tile for i, opened in sets for n, tile in opened.tiles.items() if tile.frames
        }
        self._frames: dict[int, int] = {}
        self._reach = math.ceil(self._shapes.overhang / self.tile)
        self._chunks = ChunkedGrid(layer.extent, self.tile, self._draw)
        super().__init__(self._chunks.paint, world_area(layer.extent, self.tile))
        self.show_time(0)

    def repaint_cells(self, cells: QRect) -> None:
        self._chunks.invalidate(self._around(cells))

    def sketch(self, side: float) -> QImage:
        """Its grid at about `side` pixels a cell, from a sample of the cells."""
        step = max(1, int(1 / side))
        return mosaic(self._layer.tiles[::step, ::step], math.ceil(side), lambda code, n: self._art.pixels(code, n, n))

    def show_time(self, seconds: float) -> Callable[[QRect], bool] | None:
        """Move animated tiles on. If any has changed, returns a test of whether a window of cells shows one."""
        now = round(seconds * 1000)
        frames = {code: code & ~NUMBER_MASK | tile.frame_at(now) for code, tile in self._animated.items()}
        if not (changed := [code for code, frame in frames.items() if frame != self._frames.get(code)]):
            return None

        def is_stale(window: QRect) -> bool:
            return bool(np.isin(self._codes_near(window), changed).any())

        self._frames = frames
        self._chunks.invalidate_where(is_stale)
        return is_stale

    def _around(self, cells: QRect) -> QRect:
        reach = self._reach
        return cells.adjusted(-reach, -reach, reach, reach) & QRect(0, 0, *self._layer.extent)

    def _codes_near(self, window: QRect) -> Grid:
        codes = window_of(self._layer.tiles, self._around(window)).ravel()
        near: Grid = np.concatenate((codes, self._loose_near(window)[:, 2].astype(np.uint32))) & PICTURE_MASK
        return near

    def _shown(self, code: int) -> int:
        return code & ~PICTURE_MASK | self._frames.get(code & PICTURE_MASK, code & PICTURE_MASK)

    @cached_property
    def _loose(self) -> Grid:
        return np.array(self._layer.loose, float).reshape(-1, 4)

    def _loose_near(self, window: QRect) -> Grid:
        near, (x, y) = (
            window.adjusted(*(n * (self._reach + 1) for n in (-1, -1, 1, 1))),
            self._loose[:, :2].T / self.tile,
        )
        found: Grid = self._loose[(x >= near.left()) & (x <= near.right()) & (y >= near.top()) & (y <= near.bottom())]
        return found

    def _draw(self, window: QRect, side: int) -> QImage:
        pieces = [] if not self._reach else self._standing(self._around(window))
        pieces += [(x, y, int(code), opacity) for x, y, code, opacity in self._loose_near(window).tolist()]
        cells = np.zeros(0) if self._reach else window_of(self._layer.tiles, window)
        image = mosaic(cells, side, lambda code, side: self._art.pixels(self._shown(code), side, side))
        if pieces and image.isNull():
            image = QImage(window.size() * side, FORMAT)
            image.fill(Qt.GlobalColor.transparent)
        if pieces:
            with QPainter(image) as painter:
                painter.translate(-window.topLeft() * side)
                for piece in pieces:
                    self._put(painter, side / self.tile, *piece)
        return image

    def _standing(self, window: QRect) -> list[tuple[float, float, int, float]]:
        """Tiles that may overlap their neighbours, as loose ones, in the layer's drawing order."""
        cells = window_of(self._layer.tiles, window)
        rows, columns = np.nonzero(cells)
        across, down = self._layer.order.split("-")
        order = np.lexsort((columns if across == "right" else -columns, rows if down == "down" else -rows))
        places = zip(columns[order].tolist(), rows[order].tolist(), strict=True)
        return [
            ((window.x() + x) * self.tile, (window.y() + y + 1) * self.tile, int(cells[y, x]), 1) for x, y in places
        ]

    def _put(self, painter: QPainter, zoom: float, x: float, y: float, code: int, opacity: float) -> None:
        code = self._shown(code)
        left, top, right, bottom = (round(n * zoom) for n in self._shapes.box(code, x, y))
        size = (min(max(n, 1), _LARGEST_PICTURE) for n in (right - left, bottom - top))
        painter.setOpacity(opacity)
        painter.drawImage(QRect(QPoint(left, top), QPoint(right - 1, bottom - 1)), self._art.image(code, *size))


def _image_item(layer: ImageLayer, project: Project) -> PaintedItem:
    try:
        image = project_image(resolve(layer.scene.path, layer.image) or "", project)
    except OfrendaError:  # the layer's findings report it
        image = QImage()
    known = QPixmap.fromImage(to_image(tinted(image, layer.tint))) if not image.isNull() else None
    picture = known or art.pixmap(art.UNKNOWN, layer.world.tile_size if layer.image else 1)
    area, world = (
        QRectF(*layer.offset, picture.width(), picture.height()),
        world_area(layer.world.size, layer.world.tile_size),
    )
    if layer.repeat_x:
        area = QRectF(0, area.top(), world.width(), area.height())
    if layer.repeat_y:
        area = QRectF(area.left(), 0, area.width(), world.height())

    def paint(painter: QPainter, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, painter.worldTransform().m11() < 1)
        painter.drawTiledPixmap(area, picture, area.topLeft() - QRectF(*layer.offset, 0, 0).topLeft())

    return PaintedItem(paint, area if layer.image else QRectF())


def _marker_item(marker: Marker, project: Project) -> PaintedItem:
    shapes = marker.shapes(project)
    own = shapes.box(marker.tile, 0, 0)
    natural = (min(max(round(n), 1), _LARGEST_PICTURE) for n in (own.right - own.left, own.bottom - own.top))
    key = (TileArt, marker.scene.path, marker.tilesets, marker.tint)
    image = project.remember(key, lambda: TileArt(shapes.tilesets, marker.tint, project)).image(marker.tile, *natural)
    width, height = marker.size if any(marker.size) else (image.width(), image.height())
    area = QRectF(-width / 2, -height / 2, width, height)

    def paint(painter: QPainter, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(
            QPainter.RenderHint.SmoothPixmapTransform, abs(painter.worldTransform().determinant()) < 1
        )
        painter.drawImage(area, image)

    item = PaintedItem(paint, area)
    item.setRotation(marker.rotation)
    return item


def scenery_items(world: World, project: Project) -> dict[Scenery, PaintedItem]:
    """From the back to the front."""
    items: dict[Scenery, PaintedItem] = {}
    for node in world.walk():
        if isinstance(node, TileLayer):
            items[node] = TileLayerItem(node, project)
        elif isinstance(node, ImageLayer):
            items[node] = _image_item(node, project)
        elif isinstance(node, Marker) and node.tile:
            items[node] = _marker_item(node, project)
    for node, item in items.items():
        item.setPos(*node.drawn_at)
        item.setOpacity(node.opacity)
        item.setVisible(node.visible)
    return items


def overview(items: Iterable[PaintedItem], area: QRectF, size: QSize) -> QImage:
    """The tile layers among `items`, quickly and without disturbing what they have cached for the view."""
    image = QImage(size, FORMAT)
    image.fill(Qt.GlobalColor.transparent)
    zoom = size.width() / area.width()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(zoom, size.height() / area.height())
        for item in items:
            if isinstance(item, TileLayerItem) and item.isVisible():
                painter.setOpacity(item.opacity())
                painter.drawImage(item.sceneBoundingRect(), item.sketch(zoom * item.tile))
    return image
