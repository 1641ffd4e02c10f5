"""All of a world's scenery as one opaque picture. Copying that is several times faster than blending each layer."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from ofrenda.scene.project import Project
from ofrenda.view.world.chunks import ChunkedGrid
from ofrenda.view.world.layers import TileLayerItem, scenery_items
from ofrenda.world.nodes import World

_UNPAINTED = QColor("#2b2140")


class Ground:
    def __init__(self, world: World, project: Project) -> None:
        self._tile = world.tile_size
        items = [item for item in scenery_items(world, project).values() if item.isVisible()]
        self._items = [(item, item.sceneBoundingRect()) for item in items]
        self._layers = [item for item in items if isinstance(item, TileLayerItem)]
        self._chunks = ChunkedGrid(world.size, self._tile, self._draw)

    def show_time(self, seconds: float) -> None:
        """Move animated tiles on."""
        for layer in self._layers:
            if is_stale := layer.show_time(seconds):
                self._invalidate(layer, is_stale)

    def _invalidate(self, layer: TileLayerItem, is_stale: Callable[[QRect], bool]) -> None:
        to_layer = -layer.pos() / self._tile
        self._chunks.invalidate_where(lambda window: is_stale(QRectF(window).translated(to_layer).toAlignedRect()))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        self._chunks.paint(painter, exposed)
        self._chunks.prepare(exposed)

    def _draw(self, window: QRect, side: int) -> QImage:
        image = QImage(window.size() * side, QImage.Format.Format_RGB32)
        image.fill(_UNPAINTED)
        area = QTransform.fromScale(self._tile, self._tile).mapRect(QRectF(window))
        view = QTransform.fromScale(side / self._tile, side / self._tile).translate(-area.x(), -area.y())
        option = QStyleOptionGraphicsItem()
        with QPainter(image) as painter:
            for item, bounds in self._items:
                if bounds.intersects(area):
                    painter.setWorldTransform(item.sceneTransform() * view)
                    painter.setOpacity(item.opacity())
                    option.exposedRect = item.mapRectFromScene(area & bounds)
                    item.paint(painter, option)
        return image
