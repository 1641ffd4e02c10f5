"""The base of what a panel draws over a level in its viewport."""

from abc import ABC, abstractmethod

from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.level_editor import LevelEditor


class LevelOverlay(ABC):
    """A drawing over one level at a time. It is hidden while that level is being tried."""

    def __init__(self) -> None:
        self._level_editor: LevelEditor | None = None
        self._item = PaintedItem(self._paint_item, z=5)

    @abstractmethod
    def paint(self, canvas: QtCanvas, level_editor: LevelEditor) -> None: ...

    def attach(self, level_editor: LevelEditor) -> None:
        """It is painted anew."""
        if level_editor is not self._level_editor:
            self.hide()
            self._level_editor = level_editor
            level_editor.canvas.addItem(self._item)
        self._item.set_bounds(level_editor.bounds)
        self._item.update()

    def hide(self) -> None:
        if self._level_editor:
            self._level_editor.canvas.removeItem(self._item)
        self._level_editor = None

    def _paint_item(self, canvas: QtCanvas, visible: Rect) -> None:
        if self._level_editor and not self._level_editor.takeover:
            self.paint(canvas, self._level_editor)
