"""Widgets guess at rich text, and names come from users' files. These keep text as text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolBar,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from ofrenda_editor.widgets import theme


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
    """A one-line label that ends in an ellipsis rather than widen its layout. Its tooltip then has the whole text."""

    def __init__(self, text: str = "", style: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() - 2 * self.margin())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and not self.toolTip():
            QToolTip.showText(event.globalPos(), "" if self._shown() == self.text() else tooltip(self.text()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect().adjusted(self.margin(), 0, -self.margin(), 0), self.alignment(), self._shown())


class ElidedComboBox(QComboBox):
    """A combo box that ends a long choice in an ellipsis. Qt would cut it in the middle of a letter."""

    def shown(self) -> QStyleOptionComboBox:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        field = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        room = field.width() - (0 if option.currentIcon.isNull() else option.iconSize.width() + 4)
        text = self.currentText() if self.currentIndex() >= 0 else self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        return option

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option := self.shown())
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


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


def centred(*widgets: QWidget) -> QWidget:
    """For a panel that has nothing to show yet."""
    holder = panel(spacing=10)
    column = holder.layout()
    assert isinstance(column, QVBoxLayout)
    column.addStretch()
    for widget in widgets:
        column.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
    column.addStretch()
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


def icon_button(icon: str, tip: str, run: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setObjectName("small")
    button.setIcon(theme.icon(icon, theme.MUTED))
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setFixedSize(20, 26)
    button.clicked.connect(lambda: run())
    return button


def labelled_button(action: QAction) -> QToolButton:
    button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class ScrollPane(QScrollArea):
    """A vertical scroll area whose contents can be replaced."""

    def __init__(self, width: int) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(width)

    def width_needed(self) -> int:
        """To show its contents whole, beside the scroll bar."""
        contents = self.widget()
        return contents.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width() if contents else 0

    def show_widget(self, *widgets: QWidget, keep_place: bool = False) -> None:
        place = self.verticalScrollBar().value() if keep_place else 0
        if (focused := self.focusWidget()) and focused.hasFocus():
            self.setFocus()  # or Qt would hand it to the next text box in the window, which keeps Undo for itself
        if old := self.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()  # something in it may be in the middle of a signal
        self.setWidget(panel(*widgets, margin=8, spacing=4))
        self.verticalScrollBar().setValue(place)
