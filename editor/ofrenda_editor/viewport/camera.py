"""The view of one level."""

from PySide6.QtCore import QPointF, QRectF

from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.viewport.pan_zoom import MARGIN, PanZoomView

_MOST_CELLS_FITTED = 300


class CameraView(PanZoomView):
    """A view of a level that pans and zooms."""

    def __init__(self, level_editor: LevelEditor) -> None:
        super().__init__(level_editor.canvas)
        self.level_editor = level_editor
        level_editor.document.values_changed.connect(self.follow_bounds)

    @property
    def bounds(self) -> QRectF:
        return self.level_editor.bounds

    @property
    def cell_size(self) -> float:
        return self.level_editor.lattice.size

    def _show_contents(self) -> None:
        """All of it; or its entrance at full size, if the whole would be too small to make out."""
        bounds = self.bounds
        if self._fitted or max(bounds.width(), bounds.height()) <= _MOST_CELLS_FITTED * self.cell_size:
            self.fit()
            return
        across, down = (side / 2 - MARGIN for side in (self._usable_rect.width(), self._usable_rect.height()))
        inside = bounds.adjusted(across, down, -across, -down).normalized()
        at = self.level_editor.entrance
        x, y = min(max(at.x(), inside.left()), inside.right()), min(max(at.y(), inside.top()), inside.bottom())
        self._set_view(QPointF(x, y), self._usable_rect.center(), 1)
        self._follows_contents = True
