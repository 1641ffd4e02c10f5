"""The built-in vector art, rasterised at whatever size the screen needs."""

from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_FOLDER = Path(__file__).with_name("art")
_FRAME = 32
"""The side of one frame of a sprite sheet, in the sheet's own units."""

UNKNOWN = "props/unknown"


@cache
def names() -> frozenset[str]:
    return frozenset(path.relative_to(_FOLDER).with_suffix("").as_posix() for path in _FOLDER.rglob("*.svg"))


@cache
def renderer(name: str, color: str = "") -> QSvgRenderer:
    """The drawing `name`, or a stand-in. `color` replaces magenta, and its two shades, in the drawing."""
    text = (_FOLDER / f"{name if name in names() else UNKNOWN}.svg").read_text(encoding="utf-8")
    if color:
        main = QColor(color)
        light = QColor.fromHslF(main.hslHueF(), main.hslSaturationF(), (main.lightnessF() + 1) / 2)
        text = text.replace("#800080", main.darker(180).name()).replace("#ff80ff", light.name())
        text = text.replace("#ff00ff", color)
    return QSvgRenderer(QByteArray(text.encode()))


def blank(width: int, height: int) -> QPixmap:
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


@lru_cache(maxsize=512)
def pixmap(name: str, side: int, color: str = "") -> QPixmap:
    picture = blank(side, side)
    with QPainter(picture) as painter:
        renderer(name, color).render(painter, QRectF(0, 0, side, side))
    return picture


@lru_cache(maxsize=512)
def frame(name: str, side: int, column: int = 0, row: int = 0, mirrored: bool = False) -> QPixmap:
    """One frame of a sprite sheet; a square drawing is a sheet of one."""
    if name not in names():
        return pixmap(UNKNOWN, side)
    drawing = renderer(name)
    sheet = drawing.viewBoxF().size()
    sheet *= side / (sheet.width() if sheet.width() == sheet.height() else _FRAME)
    picture = blank(side, side)
    with QPainter(picture) as painter:
        if mirrored:
            painter.translate(side, 0)
            painter.scale(-1, 1)
        drawing.render(painter, QRectF(-column * side, -row * side, sheet.width(), sheet.height()))
    return picture


@lru_cache(maxsize=2)
def backdrop(name: str, width: int, height: int) -> QPixmap:
    """A scene, cropped to fill a window."""
    drawing = renderer(name)
    size = drawing.defaultSize().scaled(QSize(width, height), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.black)
    with QPainter(picture) as painter:
        left, top = (width - size.width()) / 2, (height - size.height()) / 2
        drawing.render(painter, QRectF(left, top, size.width(), size.height()))
    return picture
