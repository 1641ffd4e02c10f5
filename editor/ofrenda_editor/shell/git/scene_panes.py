"""Ours, the result and theirs, drawn side by side. A click on a marked cell or node takes it from that side."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsScene, QHBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.grids import Grid
from ofrenda_editor.shell.git.picking import Picking
from ofrenda_editor.versions.conflicts import BOTH, UNDECIDED, Conflict, Side
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.offsets import Window
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.versions.scene_merge import SceneMerge
from ofrenda_editor.versions.values import Cells, value_at
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.viewport.pan_zoom import PanZoomView
from ofrenda_editor.viewport.versions.picture import CELL, ScenePicture, mark_areas, mark_cells
from ofrenda_editor.widgets import theme

COLORS = {UNDECIDED: theme.ERROR, Side.OURS: theme.NODE, Side.THEIRS: theme.INHERITED, BOTH: theme.TEXT}

_SURROUNDINGS = 4 * CELL


class Pane(PanZoomView):
    """A view of one version. `side` is None for the result."""

    touched = Signal(QPointF, bool)
    """The pointer is down at a point; and whether it has only now been pressed."""

    def __init__(self, side: Side | None, paint_marks: Callable[["Pane", QPainter, QRectF], None]) -> None:
        self._canvas = QGraphicsScene()
        super().__init__(self._canvas)
        self.side = side
        self.picture: ScenePicture | None = None
        self.frame_area = QRectF(0, 0, CELL, CELL)
        self._paint_marks = paint_marks

    @property
    def bounds(self) -> QRectF:
        return self.frame_area

    @property
    def cell_size(self) -> float:
        return CELL

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.picture:
            self.picture.paint(painter, QRectF(rect))
            self._paint_marks(self, painter, QRectF(rect))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._touch(event, is_new=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._touch(event, is_new=False)

    def _touch(self, event: QMouseEvent, *, is_new: bool) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and not self.is_panning:
            self.touched.emit(self.mapToScene(event.position().toPoint()), is_new)


class ScenePanes(QWidget):
    """The views of ours, the result and theirs, which pan and zoom as one."""

    conflict_touched = Signal(object)

    def __init__(self, picking: Picking) -> None:
        super().__init__()
        self._picking, self._merge = picking, picking.resolution.merge
        self._current: Conflict | None = None
        self._gesture, self._last_touch = object(), QPointF()
        self._is_following = False
        self.panes = {side: Pane(side, self._paint_marks) for side in (Side.OURS, None, Side.THEIRS)}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for side in Side:
            window = self._merge.framing.windows[side] if isinstance(self._merge, SceneMerge) else None
            self.panes[side].picture = self._picture(self._merge.sides[side], window)
        frame = QRectF()
        for picture in self._pictures():
            frame |= picture.area
        for pane in self.panes.values():
            pane.frame_area = frame or pane.frame_area
            pane.moved.connect(self._follow)
            pane.touched.connect(self._touch)
            row.addWidget(pane, stretch=1)
        self._cells = {conflict: self._cells_of(conflict) for conflict in self._merge.conflicts}

    @property
    def shows_both(self) -> bool:
        return len(self._pictures()) == len(Side)

    def show_result(self, result: bytes) -> None:
        picks = self._picking.resolution.picks
        window = self._merge.window(picks) if isinstance(self._merge, SceneMerge) else None
        self.panes[None].picture = self._picture(Version(result, self._merge.file.path), window)
        self.redraw()

    def show_conflict(self, conflict: Conflict | None, *, move: bool) -> None:
        self._current = conflict
        pane, pictures = self.panes[Side.OURS], self._pictures()
        if conflict and move and pictures and self.isVisible():
            area, cells = QRectF(), self._cells[conflict]
            if len(cells):
                area = pictures[0].lattice.span(*cells.min(axis=0).tolist(), *(cells.max(axis=0) + 1).tolist())
            for each in (each for picture in pictures for each in _node_areas(conflict, picture)):
                area |= each
            area = area.adjusted(-_SURROUNDINGS, -_SURROUNDINGS, _SURROUNDINGS, _SURROUNDINGS) if area else pane.bounds
            pane.frame(area & pane.bounds or pane.bounds)
        self.redraw()

    def redraw(self) -> None:
        for pane in self.panes.values():
            pane.viewport().update()

    def _pictures(self) -> list[ScenePicture]:
        return [picture for side in Side if (picture := self.panes[side].picture)]

    def _picture(self, version: Version, window: Window | None) -> ScenePicture | None:
        merge, corner = self._merge, (0, 0)
        if window and isinstance(merge, SceneMerge):
            corner = window.within(merge.framing.frame)[:2]
        with suppress(OfrendaError):  # the conflict, or the line below the views, says why
            return ScenePicture(SceneContents(version, merge.file.path, merge.file.project), corner)
        return None

    def _cells_of(self, conflict: Conflict) -> Grid:
        """A column and a row for each of the conflict's cells, in the order of its choices."""
        found = [np.zeros((0, 2), np.intp)]
        for place, indices in conflict.parts.items():
            value = value_at(self._merge.three_way.merged, place) if isinstance(self._merge, SceneMerge) else None
            if indices is not None and isinstance(value, Cells):
                found.append(np.column_stack(divmod(indices, value.grid.shape[1])[::-1]))
        return np.vstack(found)

    def _paint_marks(self, pane: Pane, painter: QPainter, visible: QRectF) -> None:
        """On a side, what was taken from the other is not marked."""
        assert pane.picture
        outline(painter, pane.picture.area, theme.DISABLED, 1)
        for conflict, picks in self._picking.resolution.picks.items():
            cells, width = self._cells[conflict], 3 if conflict is self._current else 1.5
            for pick, color in COLORS.items():
                if (picks == pick).any() and not (pane.side and pick == pane.side.other):
                    chosen = cells[picks == pick] if conflict.is_by_cell else cells
                    mark_cells(painter, pane.picture.lattice, chosen, visible, color, width)
                    mark_areas(painter, self._areas_in(pane.picture, conflict), color, width)

    def _areas_in(self, picture: ScenePicture, conflict: Conflict) -> list[QRectF]:
        """A node that this version lacks is marked where the other has it."""
        return next(filter(None, (_node_areas(conflict, each) for each in (picture, *self._pictures()))), [])

    def _follow(self) -> None:
        leader = self.sender()
        if self._is_following or not isinstance(leader, Pane):
            return
        self._is_following = True
        for pane in self.panes.values():
            if pane is not leader:
                pane.mirror(leader)
        self._is_following = False

    def _touch(self, point: QPointF, is_new: bool) -> None:
        pane = self.sender()
        if not (isinstance(pane, Pane) and pane.picture):
            return
        if is_new:
            self._gesture, self._last_touch = object(), point
        lattice = pane.picture.lattice
        path = np.column_stack(lattice.line(lattice.cell_at(self._last_touch), lattice.cell_at(point)))
        self._last_touch = point
        touched: dict[Conflict, Grid] = {}
        for conflict, cells in self._cells.items():
            hits = np.isin(cells @ (1, 1j), path @ (1, 1j))  # as complex numbers, pairs compare as one
            if hits.any() or any(area.contains(point) for area in self._areas_in(pane.picture, conflict)):
                touched[conflict] = hits if conflict.is_by_cell else np.ones(1, bool)
        if self._current in touched and self._current:  # of layers that lie on each other, only the chosen one
            touched = {self._current: touched[self._current]}
        if touched and is_new:
            self.conflict_touched.emit(next(iter(touched)))
        if pane.side:
            self._picking.take(pane.side, touched, self._gesture)


def _node_areas(conflict: Conflict, picture: ScenePicture) -> list[QRectF]:
    headers = dict.fromkeys(place[0] for place, cells in conflict.parts.items() if cells is None)
    return list(filter(None, map(picture.node_area, headers)))
