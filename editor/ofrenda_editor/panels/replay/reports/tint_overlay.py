"""Coverage's tints, drawn over the level in its viewport."""

from collections.abc import Sequence

from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.exchange.reports.maps import Tint, paint_tint
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.viewport.overlay import LevelOverlay


class TintOverlay(LevelOverlay):
    """An overlay of coloured boxes. Their lines keep their width in pixels at any zoom."""

    _tints: Sequence[Tint] = ()

    def show(self, level_editor: LevelEditor, tints: Sequence[Tint]) -> None:
        self._tints = tints
        self.attach(level_editor)

    def paint(self, canvas: QtCanvas, level_editor: LevelEditor) -> None:
        zoom = canvas.screen_zoom
        canvas.scale(1 / zoom)
        for tint in self._tints:
            paint_tint(canvas, Rect.from_edges(*tint.bounds).scaled(zoom), tint)
