"""What the editors of boards and bubble fields share: a deal that can be rolled again, and Try mode."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.theme.art import Art
from ofrenda_editor.analysis.dependencies import Usage
from ofrenda_editor.document.document import Document
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import labelled_button

_MARGIN = 4
"""Effects and captions may reach this many cells beyond the level."""


class PuzzleEditor(LevelEditor):
    """The base of editors for levels that have random cells to deal again, and a Try mode."""

    seed: int = 0

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        self._item = PaintedItem(self.paint)
        self.canvas.addItem(self._item)
        self._try = make_action("level.try", self, self.refresh, checked=False)
        document.edited.connect(self.refresh)
        document.project_changed.connect(self._follow_project)
        self._brush_usage: Usage | None = None

    def examine(self, trying: bool) -> None:
        """Work out what to show of the level as it now is; and begin a trial of it, or end one."""
        raise NotImplementedError

    def paint(self, canvas: QtCanvas, visible: Rect) -> None:
        raise NotImplementedError

    def controls(self) -> list[QAction | QWidget]:
        return [make_action("level.roll", self, self._roll), labelled_button(self._try)]

    def summary(self) -> str:
        return tr("Seed {seed}", seed=self.seed)

    def end_takeover(self) -> None:
        if self.takeover:
            self._try.trigger()

    def _follow_project(self) -> None:
        """A palette is slow to build, so it is left alone unless what its brushes are made from has changed."""
        if not self._brush_usage or self._brush_usage.is_stale:
            self._brush_usage = None
            self.brushes_changed.emit()
        self.refresh()

    def _track_brushes(self) -> Usage:
        project = self.document.project
        usage = project.cache.new_usage()
        with project.cache.recording(usage.inputs):
            Art.of(project)
            self.brushes()
        return usage

    def refresh(self) -> None:
        self._brush_usage = self._brush_usage or self._track_brushes()
        self.examine(self._try.isChecked())
        margin = _MARGIN * self.lattice.size
        self._item.set_bounds(self.bounds.adjusted(-margin, -margin, margin, margin))
        self.redraw()

    def redraw(self) -> None:
        self._item.update()
        self.status_changed.emit()

    def _roll(self) -> None:
        self.seed += 1
        self.refresh()
