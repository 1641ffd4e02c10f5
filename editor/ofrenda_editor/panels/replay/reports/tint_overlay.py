"""Coverage's tints, drawn over the level in its viewport."""

from collections.abc import Sequence

from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.exchange.reports.maps import Tint, paint_tint
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.level_editor import LevelEditor


class TintOverlay:
    """An overlay of coloured boxes. Their lines keep their width in pixels at any zoom."""

    def __init__(self) -> None:
        self._tints: Sequence[Tint] = ()
        self._level_editor: LevelEditor | None = None
        self._item = PaintedItem(self._paint, z=5)

    def show(self, level_editor: LevelEditor, tints: Sequence[Tint]) -> None:
        self.hide()
        self._level_editor, self._tints = level_editor, tints
        self._item.set_bounds(level_editor.bounds)
        level_editor.canvas.addItem(self._item)

    def hide(self) -> None:
        if self._level_editor:
            self._level_editor.canvas.removeItem(self._item)
        self._level_editor = None

    def _paint(self, canvas: QtCanvas, visible: Rect) -> None:
        if self._level_editor and not self._level_editor.takeover:
            zoom = canvas.screen_zoom
            canvas.scale(1 / zoom)
            for tint in self._tints:
                paint_tint(canvas, Rect.from_edges(*tint.bounds).scaled(zoom), tint)
