"""Widgets guess at rich text, and names come from users' files. These keep text as text."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolBar, QVBoxLayout, QWidget


def tooltip(text: str) -> str:
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def caption(text: str) -> str:
    """For a tab, a button or a menu, where `&` would mark a key."""
    return text.replace("&", "&&")


def label(text: str = "", style: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(style)
    return widget


class ElidedLabel(QLabel):
    """One line that never widens its layout."""

    def __init__(self, text: str = "", style: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def panel(*widgets: QWidget, margin: int = 0, spacing: int = 0) -> QWidget:
    """`widgets` from top to bottom, on the theme's panel colour."""
    holder = QWidget()
    holder.setObjectName("panel")
    column = QVBoxLayout(holder)
    column.setContentsMargins(margin, margin, margin, margin)
    column.setSpacing(spacing)
    for widget in widgets:
        column.addWidget(widget)
    return holder


def toolbar(*entries: QAction | QWidget | None) -> QToolBar:
    """None is a separator."""
    bar = QToolBar(iconSize=QSize(20, 20))
    for entry in entries:
        if entry is None:
            bar.addSeparator()
        elif isinstance(entry, QAction):
            bar.addAction(entry)
        else:
            bar.addWidget(entry)
    return bar
