"""A card with a heading and choices, over the dimmed game."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QVBoxLayout, QWidget

from ofrenda.problems import excerpt
from ofrenda.view import art
from ofrenda.view.drawing import CREAM, INK, MARIGOLD, shade

Choice = tuple[str, Callable[[], object]]

_QUIET_MS = 1200
_STYLE = f"""
#card {{ background: #25133d; border: 2px solid {MARIGOLD}; border-radius: 20px; }}
QLabel {{ color: {CREAM}; font-size: 17px; }}
#heading {{ color: {MARIGOLD}; font-size: 32px; font-weight: bold; }}
QScrollArea, #choices {{ background: transparent; border: none; }}
QScrollBar {{ background: transparent; width: 8px; }}
QScrollBar::handle {{ background: #6b4a99; border-radius: 4px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QPushButton {{ background: #432a68; color: {CREAM}; border: none; border-radius: 12px; padding: 11px;
              font-size: 17px; font-weight: bold; outline: none; }}
QPushButton:hover {{ background: #5b3b8c; }}
QPushButton:focus {{ background: {MARIGOLD}; color: {INK}; }}
"""


class Menu(QWidget):
    def __init__(self, heading: str, text: str, choices: Sequence[Choice], parent: QWidget) -> None:
        super().__init__(parent)
        self.setStyleSheet(_STYLE)
        self._quiet: QTimer | None = None
        card = QFrame()
        card.setObjectName("card")
        card.setFixedWidth(440)
        column = QVBoxLayout(card)
        column.setContentsMargins(32, 22, 32, 26)
        column.setSpacing(10)
        logo = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        picture = art.pixmap("logo", 168).copy()
        picture.setDevicePixelRatio(2)
        logo.setPixmap(picture)
        self.heading, self.text = _label(heading), _label(text)
        self.heading.setObjectName("heading")
        for widget in (logo, self.heading, self.text):
            column.addWidget(widget)
        self.text.setVisible(bool(text))
        self.buttons = [_button(*choice) for choice in choices]
        column.addWidget(self._scrolling(self.buttons))
        QVBoxLayout(self).addWidget(card, alignment=Qt.AlignmentFlag.AlignCenter)

    def hold_back(self) -> None:
        """Take no input until the player has stopped playing: the shot meant for the level would press a button."""
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.start()
        for button in self.buttons:
            button.installEventFilter(self)

    @property
    def is_held_back(self) -> bool:
        return self._quiet is not None and self._quiet.isActive()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            return True
        clicked = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if clicked and self._quiet and self.is_held_back:
            self._quiet.start()
            return True
        return False

    def _scrolling(self, buttons: list[QPushButton]) -> QScrollArea:
        choices = QWidget()
        choices.setObjectName("choices")
        column = QVBoxLayout(choices)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(8)
        for button in buttons:
            column.addWidget(button)
        area = QScrollArea(self, widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(choices)
        area.setFixedHeight(min(choices.sizeHint().height(), 270))
        return area

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), shade("#0d0618", 0.66))


def _label(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)


def _button(text: str, chosen: Callable[[], object]) -> QPushButton:
    button = QPushButton(excerpt(text, 32).replace("&", "&&"), autoDefault=True)
    button.clicked.connect(lambda: chosen())
    return button
