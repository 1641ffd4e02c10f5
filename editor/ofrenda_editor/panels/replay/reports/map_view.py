"""A report's map, fitted to its room, under the level's title and the legend."""

import html

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from ofrenda.diagnostics import printable
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.platforms.qt.widgets import CanvasWidget
from ofrenda_editor.exchange.reports.maps import BACKGROUND, SceneMap
from ofrenda_editor.widgets.plain import ElidedLabel


class MapPicture(CanvasWidget):
    """The picture alone. Its signals give a point of the scene."""

    clicked = Signal(object)
    hovered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setMinimumSize(120, 60)
        self.scene_map: SceneMap | None = None
        self._image: Image | None = None
        self._room = Vec2(0, 0)

    def show_map(self, scene_map: SceneMap | None) -> None:
        self.scene_map, self._image = scene_map, None
        self.update()

    def paint(self, canvas: QtCanvas) -> None:
        canvas.draw_rect(Rect(0, 0, *self.canvas_size), BACKGROUND)
        if self.scene_map:
            canvas.draw_image(self._fitted_image(), self.place)

    @property
    def place(self) -> Rect:
        """Where in the widget the map lies."""
        return Rect.around(self.canvas_size / 2, *self._fitted_image().size / self.devicePixelRatioF())

    def _fitted_image(self) -> Image:
        assert self.scene_map
        room = self.canvas_size * self.devicePixelRatioF()
        if self._image is None or room != self._room:
            self._image, self._room = self.scene_map.to_image(room), room
        return self._image

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scene_map and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self._in_scene(event.position(), self.scene_map.bounds))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.scene_map:
            self.hovered.emit(self._in_scene(event.position(), self.scene_map.bounds))

    def _in_scene(self, pixel: QPointF, bounds: Rect) -> Vec2:
        place = self.place
        return (Vec2(pixel.x(), pixel.y()) - place.top_left) * (bounds.width / place.width) + bounds.top_left


class MapView(QWidget):
    """The picture, with its heading."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = MapPicture()
        self._title, self._legend = ElidedLabel(), QLabel(textFormat=Qt.TextFormat.RichText)
        heading = QHBoxLayout()
        heading.setContentsMargins(4, 0, 0, 0)
        heading.addWidget(self._title, stretch=1)
        heading.addWidget(self._legend)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(heading)
        column.addWidget(self.picture, stretch=1)

    def show_map(self, scene_map: SceneMap | None) -> None:
        self.picture.show_map(scene_map)
        self._title.setText(printable(scene_map.node.display_title) if scene_map else "")
        legend = scene_map.legend if scene_map else ()
        self._legend.setText(" &nbsp; ".join(f'<font color="{c}">■</font> {html.escape(text)}' for c, text in legend))
