"""The small boxes of the goal strip: one for each limit, goal and offered goal."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton

from ofrenda.i18n import tr
from ofrenda.scene.node import Node
from ofrenda.scene.properties import Integer, Number
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.fields.numbers import NumberField
from ofrenda_editor.widgets.plain import caption, icon_button, tooltip

ICON_SIDE = 24

_WIDEST_TITLE = 170
_NUMBER_PADDING = 24


class Chip(QFrame):
    """An icon and a title, which can be clicked; then perhaps a number, and a button that removes it."""

    def __init__(self, style: str = "chip") -> None:
        super().__init__()
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title = ""
        self.button = QToolButton()
        self.button.setIconSize(QSize(ICON_SIDE, ICON_SIDE))
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.count: CountField | None = None
        self.remover: QToolButton | None = None
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(1, 1, 3, 1)
        self._row.setSpacing(2)
        self._row.addWidget(self.button)
        self.set_compact(False)

    def add_count(self, count: "CountField") -> None:
        self.count = count
        self._row.addWidget(count)

    def add_remover(self, tip: str, remove: Callable[[], object]) -> None:
        self.remover = icon_button("close", tip, remove)
        self._row.addWidget(self.remover)

    def show_title(self, title: str, icon: QIcon, hint: str) -> None:
        self.title = title
        self.button.setText(caption(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _WIDEST_TITLE)))
        self.button.setIcon(icon)
        self.button.setToolTip(tooltip(f"{title}\n{hint}"))
        self.button.setAccessibleName(title)

    def set_compact(self, is_compact: bool) -> None:
        """A compact chip shows no title."""
        style = Qt.ToolButtonStyle
        self.button.setToolButtonStyle(style.ToolButtonIconOnly if is_compact else style.ToolButtonTextBesideIcon)
        self._row.invalidate()
        self.updateGeometry()


class CountField(NumberField):
    """Edits one number of a node, and is no wider than that needs."""

    def __init__(self, document: Document, node: Node, key: str) -> None:
        declared = node.properties[key]
        assert isinstance(declared, Integer | Number)
        super().__init__(declared.low, declared.high, isinstance(declared, Integer), declared.unit)
        self._node, self._key = node, key
        self.lowest_label = tr(declared.lowest) if isinstance(declared, Integer) and declared.lowest else ""
        """What the lowest value is called, if it has a meaning of its own."""
        self.box = self.boxes[0]
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.box.setAccessibleName(tr(declared.label))
        self.setToolTip(tooltip(f"{tr(declared.help)}\n{tr('Click to type a number, or drag it sideways.')}"))
        self.box.lineEdit().textChanged.connect(self._fit)
        self.edited.connect(lambda value: edits.set_property(document, node, key, value, self.gesture))

    @property
    def is_lowest(self) -> bool:
        return self.box.value() == self.box.minimum()

    def set_to(self, value: float) -> None:
        """As an undo step of its own."""
        self.gesture = object()
        self.box.setValue(value)
        self.gesture = object()

    def start_typing(self) -> None:
        self.box.setFocus()
        self.box.selectAll()

    def refresh(self, total: int | None = None) -> None:
        """`total` is what the lowest value comes to. A number that is half typed is left alone."""
        if self.box.hasFocus() and self.box.lineEdit().isModified():
            return
        has_total = self.lowest_label and total is not None
        self.box.setSpecialValueText(f"{self.lowest_label} ({total})" if has_total else self.lowest_label)
        self.show_value(getattr(self._node, self._key))
        self._fit()

    def _fit(self) -> None:
        widths = map(self.box.fontMetrics().horizontalAdvance, (self.box.text(), "000"))
        self.setFixedWidth(max(widths) + _NUMBER_PADDING)
