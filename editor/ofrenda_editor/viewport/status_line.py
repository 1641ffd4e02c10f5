"""The line below the viewport."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ofrenda_editor.widgets.plain import ElidedLabel, label


class StatusLine(QWidget):
    """Says what is under the pointer, sums the level up, and gives the zoom.

    Its labels change with every cell that is painted. They stand in a row that no outer layout manages, or each change
    would have the whole window laid out again.
    """

    def __init__(self) -> None:
        super().__init__()
        self.pointed = ElidedLabel(style="muted")
        self.summary = label()
        self.zoom = label(style="muted")
        self._row = QWidget(self)
        self._row.setObjectName("panel")
        self._row.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        layout = QHBoxLayout(self._row)
        layout.setContentsMargins(8, 3, 8, 3)
        layout.setSpacing(14)
        layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        layout.addWidget(self.pointed, stretch=1)
        layout.addWidget(self.summary)
        layout.addWidget(self.zoom)
        self.setFixedHeight(self.fontMetrics().height() + 6)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._row.resize(self.size())
