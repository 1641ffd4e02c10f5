"""A card with a heading and choices, over the dimmed game. The arrows, Enter and Esc work all of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QPushButton, QScrollArea, QVBoxLayout, QWidget

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect, to_qcolor, to_qpixmap
from ofrenda.problems import excerpt
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, MARIGOLD
from ofrenda.view import hud
from ofrenda.view.hud import hud_scale

_QUIET_MS = 1200
_SIDEWAYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_ALONG = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Choice(NamedTuple):
    text: str
    chosen: Callable[[], object]
    value: str = ""
    """Shown at the right."""
    turned: Callable[[int], object] | None = None
    """For a setting with several values: given -1 for the one before, and 1 for the next."""


def _style(scale: float) -> str:
    def px(length: float) -> str:
        return f"{round(length * scale)}px"

    return f"""
#card {{ background: rgba(37, 19, 61, 245); border: {px(2)} solid {MARIGOLD}; border-radius: {px(20)}; }}
QLabel {{ color: {CREAM}; font-size: {px(17)}; }}
#heading {{ color: {MARIGOLD}; font-size: {px(32)}; font-weight: bold; }}
QScrollArea, #choices {{ background: transparent; border: none; }}
QScrollBar {{ background: transparent; width: {px(12)}; }}
QScrollBar::handle {{ background: #6b4a99; border-radius: {px(3)}; min-height: 24px; margin-left: {px(5)}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QPushButton, QLineEdit {{ background: #432a68; color: {CREAM}; border: none; border-radius: {px(12)};
    padding: {px(10)} {px(16)}; font-size: {px(17)}; font-weight: bold; outline: none; }}
QPushButton:focus {{ background: {MARIGOLD}; color: {INK}; }}
#setting {{ text-align: left; }}
QLineEdit {{ background: #160a26; font-weight: normal; border: {px(2)} solid #6b4a99; }}
"""


class Menu(QWidget):
    """`back` is what Esc does. Without `dims`, there is no game behind it and it brings its own scenery."""

    def __init__(
        self,
        heading: str,
        text: str,
        choices: Sequence[Choice],
        back: Callable[[], object] | None,
        *,
        dims: bool,
        art: Art,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.back = back
        self._art = art
        self.key_wanted: Callable[[int], object] | None = None
        """If set, it is given the next key, which does nothing else."""
        self.stars: int | None = None
        self._dims = dims
        self._quiet: QTimer | None = None
        self._card = QFrame()
        self._card.setObjectName("card")
        self._column = QVBoxLayout(self._card)
        self._logo = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.heading, self.text = _label(heading), _label(text)
        self.heading.setObjectName("heading")
        self.buttons = [_Button(choice) for choice in choices]
        self._list = self._scrolling()
        for widget in (self._logo, self.heading, self.text, self._list):
            self._column.addWidget(widget)
        self.text.setVisible(bool(text))
        self._card.setParent(self)

    def add_entry(self, entered: Callable[[str], object]) -> QLineEdit:
        entry = QLineEdit(maxLength=300)
        entry.returnPressed.connect(lambda: entered(entry.text()))
        self._column.insertWidget(self._column.indexOf(self._list), entry)
        entry.show()
        self._fit()
        entry.setFocus()
        return entry

    def show_stars(self, stars: int | None) -> None:
        """In the place of the logo."""
        self.stars = stars
        self._fit()

    @property
    def row(self) -> int:
        return next((row for row, button in enumerate(self.buttons) if button is self.focusWidget()), 0)

    def choose_row(self, row: int) -> None:
        button = self.buttons[row % len(self.buttons)]
        button.setFocus()
        self._list.ensureWidgetVisible(button, 0, 0)

    def hold_back(self) -> None:
        """Take no input until the player has stopped playing: the shot meant for the level would press a button."""
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.start()

    @property
    def is_held_back(self) -> bool:
        return self._quiet is not None and self._quiet.isActive()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._take_key(event)
        clicked = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if clicked and self._quiet and self.is_held_back:
            self._quiet.start()
            return True
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        key, pressed = Qt.Key(event.key()), event.type() == QEvent.Type.KeyPress
        if self.key_wanted:
            event.accept()
            if pressed and not event.isAutoRepeat():
                self.key_wanted(event.key())
            return True
        if pressed and key in _ALONG:
            if not self.is_held_back:
                self.choose_row(self.row + _ALONG[key])
            return True
        if pressed and key in _SIDEWAYS:
            if turned := self.buttons[self.row].choice.turned:
                turned(_SIDEWAYS[key])
            return True
        return event.isAutoRepeat() or (self._quiet is not None and key == Qt.Key.Key_Space)

    def _scrolling(self) -> QScrollArea:
        choices = QWidget()
        choices.setObjectName("choices")
        self._rows = QVBoxLayout(choices)
        self._rows.setContentsMargins(0, 4, 0, 0)
        for button in self.buttons:
            button.installEventFilter(self)
            self._rows.addWidget(button)
        area = QScrollArea(self, widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(choices)
        return area

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        scale = max(0.7, hud_scale(Vec2(self.width(), self.height())))
        self.setStyleSheet(_style(scale))
        side = round((168 if self._dims or self.back else 300) * scale)
        picture = to_qpixmap(
            self._art.image("logo", side).copy() if self.stars is None else _three_stars(self._art, self.stars, side)
        )
        picture.setDevicePixelRatio(2)
        self._logo.setPixmap(picture)
        self._column.setContentsMargins(*(round(side * scale) for side in (32, 22, 32, 26)))
        self._column.setSpacing(round(10 * scale))
        self._rows.setSpacing(round(7 * scale))
        width = min(round(520 * scale), self.width() - 16)
        self._list.setFixedHeight(0)
        self._card.ensurePolished()
        above = self._column.totalHeightForWidth(width)
        rows = min(self._rows.sizeHint().height(), max(60, self.height() - above - 24))
        self._list.setFixedHeight(rows)
        self._card.setGeometry((self.width() - width) // 2, (self.height() - above - rows) // 2, width, above + rows)
        self._column.activate()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._dims:
                painter.fillRect(self.rect(), to_qcolor(with_opacity("#0d0618", 0.66)))
            else:
                hud.backdrop(QtCanvas(painter), self._art, from_qrect(QRectF(self.rect())), "backdrop")


class _Button(QPushButton):
    def __init__(self, choice: Choice) -> None:
        super().__init__(excerpt(choice.text, 40).replace("&", "&&"), autoDefault=True)
        self.choice = choice
        self.setObjectName("setting" if choice.value else "")
        self.clicked.connect(self._chosen)

    def _chosen(self) -> None:
        self.choice.chosen()

    def _value_area(self) -> QRectF:
        width = self.height() * 3.6
        return QRectF(self.width() - width - self.height() * 0.2, 0, width, self.height())

    def enterEvent(self, event: QEnterEvent) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setFocus()  # not on entering: a menu that opens under a resting pointer must keep its first choice
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        area, at = self._value_area(), QPointF(event.position())
        if self.choice.turned and area.contains(at):
            self.choice.turned(-1 if at.x() < area.center().x() else 1)
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area, size, color = self._value_area(), self.height() * 0.41, INK if self.hasFocus() else MARIGOLD
        with QPainter(self) as painter:
            hud.label(QtCanvas(painter), from_qrect(area.adjusted(size, 0, -size, 0)), self.choice.value, size, color)
            for arrow, x in (("◂", area.left()), ("▸", area.right() - size)) if self.choice.turned else ():
                hud.label(QtCanvas(painter), Rect(x, 0, size, area.height()), arrow, size * 1.2, color)


def _three_stars(art: Art, earned: int, side: int) -> Image:
    picture = new_image(3 * side, side)
    with picture.canvas() as canvas:
        for index in range(3):
            canvas.blit(art.image("hud/star" if index < earned else "hud/star_empty", side), index * side, 0)
    return picture


def _label(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
