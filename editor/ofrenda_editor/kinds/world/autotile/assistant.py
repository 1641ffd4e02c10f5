"""The dialog that makes the rules of a wall from a few picked tiles."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import CellTest
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda_editor.kinds.world.autotile import edits
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.autotile.pictures import icon_of, paint_stamp
from ofrenda_editor.kinds.world.autotile.sample import Sample
from ofrenda_editor.kinds.world.autotile.tile_picker import TilePicker
from ofrenda_editor.kinds.world.autotile.walls import FRONT, MIDDLE, PIECES, WallPiece, wall_rules, with_mirrored
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label, panel

_SLOT, _GAP = 46, 8
_GAPS_BEFORE = ((0, 0, 0, 1, 2, 2), (0, 0, 0, 1))
"""For each column and each row: the blocks of pieces stand apart."""


class PieceSlots(QWidget):
    """A slot for each piece of a wall, which shows its tile or else its shape."""

    changed = Signal()

    def __init__(self, art: TileArt) -> None:
        super().__init__()
        self._art = art
        self.picks: dict[WallPiece, tuple[int, ...]] = {}
        self.current: Cell = (0, 0)
        self.setFixedSize(*(len(gaps) * _SLOT + gaps[-1] * _GAP for gaps in _GAPS_BEFORE))

    def area(self, slot: Cell) -> QRectF:
        x, y = (n * _SLOT + gaps[n] * _GAP for n, gaps in zip(slot, _GAPS_BEFORE, strict=True))
        return QRectF(x + 1, y + 1, _SLOT - 2, _SLOT - 2)

    def fill(self, block: Grid, modifiers: Qt.KeyboardModifier) -> None:
        """From the current slot on, as the block lies in the sheet. Shift adds to what is there, and stays."""
        is_adding = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        for row, column in np.argwhere(block).tolist():
            if piece := PIECES.get((self.current[0] + column, self.current[1] + row)):
                kept = self.picks.get(piece, ()) if is_adding else ()
                self.picks[piece] = (*kept, int(block[row, column]))
        if not is_adding:
            later = list(PIECES)[list(PIECES).index(self.current) :]
            self.current = next((slot for slot in later if PIECES[slot] not in self.picks), self.current)
        self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.current = next((slot for slot in PIECES if self.area(slot).contains(event.position())), self.current)
        if event.button() == Qt.MouseButton.RightButton:
            self.picks.pop(PIECES[self.current], None)
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = with_mirrored(self.picks)
        with QPainter(self) as painter:
            for slot, piece in PIECES.items():
                painter.fillRect(area := self.area(slot), QColor(theme.FIELD))
                if piece in shown:
                    painter.setOpacity(1 if piece in self.picks else 0.5)
                    paint_stamp(painter, self._art, ((shown[piece][0],),), area)
                    painter.setOpacity(1)
                else:
                    _paint_shape(painter, piece, area)
            outline(painter, self.area(self.current), theme.ACCENT)


def _paint_shape(painter: QPainter, piece: WallPiece, area: QRectF) -> None:
    """The piece and its neighbours in ninths, filled where they are wall."""
    edges, wall = (0, 0.25, 0.75, 1), theme.translucent(theme.MUTED, 0.45)
    for x, y in np.ndindex(3, 3):
        steps = {(x - 1, y - 1), (x - 1, 0), (0, y - 1)}
        is_wall = (x - 1, y - 1) not in piece.open_steps and y == 0
        if piece.role in ("top", "front"):
            is_wall = not steps & piece.open_steps
        if is_wall:
            left, right, top, bottom = (edges[n] * area.width() for n in (x, x + 1, y, y + 1))
            part = QRectF(left, top, right - left, bottom - top).translated(area.topLeft()).toAlignedRect()
            painter.fillRect(part, QColor(theme.FIELD))
            painter.fillRect(part, wall)
    if piece == FRONT:
        theme.icon("wall", theme.TEXT).paint(painter, area.adjusted(11, 11, -11, -11).toRect())


class WallAssistant(FormDialog):
    """Asks for the tiles of a wall, shows the result, and passes `act` the change that adds its rules."""

    def __init__(
        self, parent: QWidget, file: RuleSetFile, act: Callable[[Callable[[RuleSet], edits.Place]], object]
    ) -> None:
        self._file = file
        self.value, self.slots, self.picker, self.sample = QComboBox(), PieceSlots(file.art), TilePicker(), Sample()
        for value in file.rule_set.palette:
            self.value.addItem(icon_of(file.rule_set, CellTest.of(value.number)), value.title, value.number)
        self.picker.show_file(file)
        self.picker.setMinimumSize(410, 380)
        self._piece = label(wrap=True)
        hint = tr(
            "Click a tile for each piece, or drag over a block such as 3×3. Only the middle is needed, and a piece "
            "with no tile mirrors its opposite. Shift+click adds a variant; the right button empties a piece."
        )
        columns = QWidget()
        row = QHBoxLayout(columns)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.picker, stretch=1)
        row.addWidget(panel(self.slots, self._piece, self.sample, spacing=6))
        rows = [(tr("Value"), self.value), ("", columns), ("", label(hint, "muted", wrap=True))]
        super().__init__(parent, tr("Wall Assistant"), rows, tr("Add the Rules"), lambda: act(self._checked_change()))
        self.picker.sheet.picked.connect(self.slots.fill)
        self.slots.changed.connect(self._show_result)
        self.value.activated.connect(self._show_result)
        self._show_result()

    def choose_value(self, number: int) -> None:
        self.value.setCurrentIndex(max(self.value.findData(number), 0))
        self._show_result()

    def _checked_change(self) -> Callable[[RuleSet], edits.Place]:
        if MIDDLE not in self.slots.picks:
            raise OfrendaError.at(tr(MIDDLE.title), tr("It has no tile. Pick one."))
        return self._add_rules

    def _add_rules(self, rule_set: RuleSet) -> edits.Place:
        return edits.add_group(
            rule_set, self.value.currentText(), wall_rules(self.value.currentData(), self.slots.picks)
        )

    def _show_result(self) -> None:
        file, piece = self._file, PIECES[self.slots.current]
        draft = RuleSet(tilesets=file.rule_set.tilesets, palette=file.rule_set.palette)
        self._add_rules(draft)
        project = Project(Overlay(file.workspace.folder, {file.path: draft.to_bytes()}))
        self.sample.show_rules(project, file.path, self.value.currentData())
        self._piece.setText(tr(piece.title))
        self.picker.mark(self.slots.picks.get(piece, ()))
        self.slots.update()
