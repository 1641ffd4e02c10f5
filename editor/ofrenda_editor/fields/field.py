"""What the editors of properties have in common."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QSizePolicy, QWidget

from ofrenda.scene.project import Project
from ofrenda.scene.record import Record
from ofrenda.scene.scene import Scene
from ofrenda_editor.document.commands import values_equal
from ofrenda_editor.document.workspace import Workspace

MIXED = "—"
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FieldContext(NamedTuple):
    """What a field knows of where its property is."""

    project: Project
    referrer: str
    """The file in which the property stands."""
    records: Callable[[], Sequence[Record]] = tuple
    """Whose property it is now: a form goes on from one selection to the next."""
    open_scene: Callable[[str], Scene | None] = lambda path: None
    """A scene as it stands in its tab."""
    go_to_scene: Callable[[str], object] | None = None
    """Brings up its tab. A dialog's form has none."""
    owners: Callable[[], Sequence[Record]] | None = None
    """In a form within a form: the records of the outermost."""
    workspace: Workspace | None = None
    """Given where a field may add files to the project."""

    @property
    def record(self) -> Record | None:
        """The first, if several are edited at once."""
        return next(iter(self.records()), None)


class Field(QWidget):
    """The base of the widgets that edit one property."""

    edited = Signal(object)
    is_wide = False
    """Whether it takes the whole width of a form, below its label."""
    is_changing = False
    """Whether the edit that it is reporting is in the middle of a drag."""

    def __init__(self, direction: QBoxLayout.Direction = QBoxLayout.Direction.LeftToRight) -> None:
        super().__init__()
        self.gesture: object = None
        """Edits made under one gesture are one undo step."""
        self.row = QBoxLayout(direction, self)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.setSpacing(3)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def show_values(self, values: list[Any]) -> None:
        """One for each record that is being edited."""
        self.show_value(values[0])
        if not all(values_equal(value, values[0]) for value in values[1:]):
            self.show_mixed()

    def show_mixed(self) -> None:
        """Show that the records' values differ."""

    def name_empty(self, words: str) -> None:
        """Show `words` for the empty value. It is called before any value is shown."""

    def words(self, value: Any) -> str | None:
        """What it calls `value`, if that is not how a file spells it."""
        return None

    def combine(self, old: Any, new: Any) -> Any:
        """What an edit makes of one record's `old` value."""
        return new

    def hold(self, widget: QWidget) -> None:
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        widget.installEventFilter(self)
        self.row.addWidget(widget, stretch=1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, QWidget):
            return False
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _ENTER:
            QTimer.singleShot(0, watched, watched.clearFocus)  # the tools' keys work again
        # Scrolling past a field must not change it.
        passed_on = (event.type() == QEvent.Type.Wheel and not watched.hasFocus()) or _is_for_scene(watched, event)
        if passed_on:
            event.ignore()
        return passed_on


def _is_for_scene(widget: QWidget, event: QEvent) -> bool:
    """Undo and redo belong to a text box only while it holds typing of its own."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    box = widget if isinstance(widget, QLineEdit) else widget.findChild(QLineEdit)
    typing = box is not None and box.isModified() and box.isUndoAvailable()
    return not typing and any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))


FieldMaker = Callable[[Any, FieldContext], Field | None]
"""Makes the field for a declared property; None for one that is painted and not typed."""
