"""One file's conflicts: their list, the versions side by side, and the buttons that pick."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda_editor.shell.git.picking import Picking
from ofrenda_editor.shell.git.scene_panes import COLORS, ScenePanes
from ofrenda_editor.versions.conflicts import BOTH, UNDECIDED, Conflict, Side
from ofrenda_editor.versions.contents import first_cause
from ofrenda_editor.versions.resolution import Resolution
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, label

_COLUMNS = (Side.OURS, None, Side.THEIRS)
_LIST_WIDTH, _TEXT_HEIGHT = 270, 110
_SETTLE_MS = 60
"""A drag picks faster than a large result can be worked out."""


class ConflictPage(QWidget):
    """The page on which one file's conflicts are resolved.

    A scene is drawn, with the values of the chosen conflict below. Any other file has only the values.
    """

    changed = Signal()

    def __init__(self, resolution: Resolution) -> None:
        super().__init__()
        self.resolution = resolution
        self.picking = Picking(resolution, self)
        self.conflicts = resolution.merge.conflicts
        self.is_readable = True
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setFixedWidth(_LIST_WIDTH)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        for _ in self.conflicts:
            QListWidgetItem(self.list)
        self.cause = label(wrap=True)
        self.warning = label(style="error", wrap=True)
        self.texts = {side: _text_box() for side in _COLUMNS}
        self.take = {
            Side.OURS: QPushButton(tr("Take Ours"), autoDefault=False),
            Side.THEIRS: QPushButton(tr("Take Theirs"), autoDefault=False),
        }
        self.take_rest = {
            Side.OURS: QPushButton(tr("Ours for All the Rest"), autoDefault=False),
            Side.THEIRS: QPushButton(tr("Theirs for All the Rest"), autoDefault=False),
        }
        self.keep_both = QPushButton(tr("Keep Both"), autoDefault=False)
        self.keep_both.clicked.connect(partial(self._take, BOTH))
        panes = ScenePanes(self.picking) if resolution.merge.file.is_scene else None
        self.panes = panes if panes and panes.shows_both else None
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.show_result)
        self._lay_out()
        for side in Side:
            self.take[side].clicked.connect(partial(self._take, side))
            self.take_rest[side].clicked.connect(partial(self._take_rest, side))
        if self.panes:
            self.panes.conflict_touched.connect(self._choose_quietly)
        self.picking.changed.connect(self._show_picks)
        self.list.setCurrentRow(0)
        self.list.currentRowChanged.connect(self._move_to_conflict)
        self._show_picks()
        self.show_result()

    @property
    def current(self) -> Conflict | None:
        return self.conflicts[self.list.currentRow()] if self.conflicts else None

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._move_to_conflict)  # once the views have their size

    def show_result(self) -> None:
        self._settle.stop()
        try:
            result = self.resolution.result()
            if self.panes:
                self.panes.show_result(result)
            errors = [error.message for error in self.resolution.errors(result)]
            self.is_readable = True
        except OfrendaError as error:
            errors, self.is_readable = [first_cause(error)], False
        self.warning.setText(tr("With these picks, the file has an error: {error}", error=errors[0]) if errors else "")
        self.warning.setVisible(bool(errors))
        self.changed.emit()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.list, 0, 0, 7, 1)
        grid.addWidget(self.cause, 0, 1, 1, 6)
        for index, side in enumerate(_COLUMNS):
            column = 1 + 2 * index
            title = label(side.title if side else tr("Result"), "type")
            title.setStyleSheet(f"color: {COLORS[side] if side else theme.TEXT};")
            heading = QHBoxLayout()
            heading.addWidget(title)
            heading.addWidget(ElidedLabel(self.resolution.origin(side) if side else "", "muted"), stretch=1)
            grid.addLayout(heading, 1, column, 1, 2)
            grid.addWidget(self.texts[side], 3, column, 1, 2)
            for offset, buttons in enumerate((self.take, self.take_rest)):
                grid.setColumnStretch(column + offset, 1)
                if side:
                    grid.addWidget(buttons[side], 4, column + offset)
            if self.panes:
                self.texts[side].setFixedHeight(_TEXT_HEIGHT)
        grid.addWidget(self.keep_both, 4, 3, 1, 2)
        if self.panes:
            grid.addWidget(self.panes, 2, 1, 1, 6)
        grid.setRowStretch(2 if self.panes else 3, 1)
        grid.addWidget(self.warning, 5, 1, 1, 6)
        if notes := self.resolution.merge.notes:
            grid.addWidget(label("\n".join(notes[:3]), "muted", wrap=True), 6, 1, 1, 6)

    def _take(self, side: int) -> None:
        """Then go on to the next conflict that is not decided."""
        if conflict := self.current:
            self.picking.take_whole(side, [conflict])
            row = self.list.currentRow()
            rows = [*range(row, len(self.conflicts)), *range(row)]
            self.list.setCurrentRow(next((n for n in rows if self.resolution.undecided(self.conflicts[n])), row))

    def _take_rest(self, side: Side) -> None:
        self.picking.take_rest(side)

    def _choose_quietly(self, conflict: Conflict) -> None:
        """The views must not move under the pointer."""
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(self.conflicts.index(conflict))
        self._show_conflict(move=False)

    def _move_to_conflict(self) -> None:
        self._show_conflict(move=True)

    def _show_conflict(self, *, move: bool) -> None:
        conflict, merge = self.current, self.resolution.merge
        if conflict:
            self.cause.setText(f"{conflict} {self._hint(conflict)}")
        else:
            self.cause.setText(tr("Git found conflicts in the text, but cell by cell there are none. Save the result."))
        self.keep_both.setVisible(bool(conflict and conflict.spare))
        for side, box in self.texts.items():
            picks = merge.all_from(side) if side else self.resolution.picks
            is_told = conflict and (side or not self.resolution.undecided(conflict))
            box.setPlainText(merge.excerpt(conflict, picks) if conflict and is_told else "")
        if self.panes:
            self.panes.show_conflict(conflict, move=move)

    def _hint(self, conflict: Conflict) -> str:
        if conflict.spare:
            hint = tr("If you keep both, theirs becomes `{id}`, and other files that name it will mean ours.")
            return hint.format(id=conflict.spare[-1])
        if conflict.is_by_cell and self.panes:
            return tr("Click or drag over the marked cells, in ours or in theirs, to take them one by one.")
        return ""

    def _show_picks(self) -> None:
        for row, conflict in enumerate(self.conflicts):
            words, pick = self._state_of(conflict)
            self.list.item(row).setText(f"{conflict.subject}\n{words}")
            self.list.item(row).setIcon(theme.icon("check-circle" if pick else "alert-circle", COLORS[pick]))
        for side in Side:
            self.take[side].setEnabled(bool(self.conflicts))
            self.take_rest[side].setEnabled(not self.resolution.is_complete)
        self._show_conflict(move=False)
        self._settle.start()
        self.changed.emit()

    def _state_of(self, conflict: Conflict) -> tuple[str, int]:
        """In words; and the side that has the most of it, once it is decided."""
        if left := self.resolution.undecided(conflict):
            cells = trn("{n} cell to decide", "{n} cells to decide", left)
            return cells if conflict.is_by_cell else tr("To decide"), UNDECIDED
        if BOTH in self.resolution.picks[conflict]:
            return tr("Both are kept"), BOTH
        counts = {side: int((self.resolution.picks[conflict] == side).sum()) for side in Side}
        most = max(counts, key=counts.__getitem__)
        if not counts[most.other]:
            return most.title, most
        return ", ".join(f"{side.title}: {count}" for side, count in counts.items()), most


def _text_box() -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True)
    box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    box.setFrameShape(QPlainTextEdit.Shape.NoFrame)
    box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    return box
