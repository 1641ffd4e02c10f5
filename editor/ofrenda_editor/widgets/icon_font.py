"""Icons from the Material Design font that qtawesome ships.

Only its files are used. Importing it loads qtpy and a dozen fonts, which was a fifth of the editor's start.
"""

import json
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and the code of each name."""
    package = find_spec("qtawesome")
    assert package
    folder = Path(package.origin or "").with_name("fonts")
    loaded = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-*.ttf"))))
    codes = json.loads(next(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


@lru_cache(maxsize=1024)
def _glyph(name: str, color: str, side: int) -> QPixmap:
    family, codes = _font()
    font = QFont(family)
    picture = QPixmap(side, side)
    font.setPixelSize(max(1, round(side * 0.9)))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(QColor(color))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(codes.get(name, codes["help"]), 16)))
    return picture


class FontIcon(QIconEngine):
    """An icon that is one glyph of the icon font."""

    def __init__(self, name: str, color: str, when_on: str, when_disabled: str) -> None:
        super().__init__()
        self._name = name
        self._colors = (color, when_on, when_disabled)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        color, when_on, when_disabled = self._colors
        if mode == QIcon.Mode.Disabled:
            color = when_disabled
        elif state == QIcon.State.On:
            color = when_on
        return QPixmap(_glyph(self._name, color, max(1, min(size.width(), size.height()))))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ratio = painter.device().devicePixelRatioF()
        picture = self.pixmap(rect.size() * ratio, mode, state)
        area = QRectF(0, 0, picture.width() / ratio, picture.height() / ratio)
        area.moveCenter(QRectF(rect).center())
        painter.drawPixmap(area, picture, QRectF(picture.rect()))

    def clone(self) -> QIconEngine:
        return FontIcon(self._name, *self._colors)
