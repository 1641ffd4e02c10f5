"""The art, built in or a theme's, rasterised at whatever size the screen needs."""

import base64
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, ParamSpec, TypeVar, cast

from PySide6.QtCore import QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform
from PySide6.QtSvg import QSvgRenderer

from ofrenda.theme.table import ART_FOLDER, builtin_art
from ofrenda.view.drawing import MARIGOLD

_FRAME = 32
"""The side of one frame of a sprite sheet, in the sheet's own units."""
_MOST_FRAMES = 16
"""Along a side of a sheet."""

UNKNOWN = "props/unknown"

P = ParamSpec("P")
T = TypeVar("T")


class OwnPicture(NamedTuple):
    data: bytes
    size: tuple[int, int]
    is_drawing: bool


_own: dict[str, OwnPicture] = {}
_cache_clearers: list[Callable[[], None]] = []


def cached(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, for what is made from art: it is forgotten when the theme changes."""

    def wrap(function: Callable[P, T]) -> Callable[P, T]:
        remembering = lru_cache(maxsize)(function)
        _cache_clearers.append(remembering.cache_clear)
        return cast(Callable[P, T], remembering)

    return wrap


def replace(pictures: Mapping[str, OwnPicture]) -> None:
    """Draw these in place of the built-in pictures of the same names, and no others."""
    if pictures != _own:
        _own.clear()
        _own.update(pictures)
        for clear in _cache_clearers:
            clear()


@cached(1)
def names() -> frozenset[str]:
    return builtin_art().union(_own)


def is_replaced(name: str) -> bool:
    return name in _own


def _builtin(name: str) -> bytes:
    return (ART_FOLDER / f"{name if name in builtin_art() else UNKNOWN}.svg").read_bytes()


def _builtin_size(name: str) -> QSizeF:
    return QSvgRenderer(QByteArray(_builtin(name))).viewBoxF().size()


def _as_drawing(picture: OwnPicture) -> bytes:
    if picture.is_drawing:
        return picture.data
    return (
        b'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 %d %d">'
        b'<image width="%d" height="%d" xlink:href="data:image/png;base64,%s"/></svg>'
    ) % (*picture.size, *picture.size, base64.b64encode(picture.data))


@cached(512)
def renderer(name: str, color: str = "") -> QSvgRenderer:
    """The drawing `name`, or a stand-in. `color` replaces magenta, and its two shades, in the drawing."""
    text = _as_drawing(_own[name]) if name in _own else _builtin(name)
    if color:
        main = QColor(color)
        light = QColor.fromHslF(main.hslHueF(), main.hslSaturationF(), (main.lightnessF() + 1) / 2)
        for magenta, paint in ((b"#800080", main.darker(180)), (b"#ff80ff", light), (b"#ff00ff", main)):
            text = text.replace(magenta, paint.name().encode())
    drawing = QSvgRenderer(QByteArray(text))
    if name in _own and (size := _builtin_size(name)).width() == size.height():
        drawing.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    return drawing


def blank(width: int, height: int) -> QPixmap:
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


@cached(512)
def pixmap(name: str, side: int, color: str = "") -> QPixmap:
    picture = blank(side, side)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        renderer(name, color).render(painter, QRectF(0, 0, side, side))
    return picture


@cached(16)
def _sheet(name: str, side: int) -> QPixmap:
    """With frames of that `side`. Drawing one frame takes as long as drawing them all."""
    drawing = renderer(name, MARIGOLD)
    size = drawing.viewBoxF().size()
    if size.width() == size.height():
        size = QSizeF(side, side)
    elif name in builtin_art():  # a theme's sheet has the same frames, at any resolution
        size = _builtin_size(name) if name in _own else size
        size *= side / (size.width() if size.width() == size.height() else _FRAME)
    else:  # a new sheet is one row of frames, or an actor's three rows of four
        size *= (3 if size.width() * 3 == size.height() * 4 else 1) * side / size.height()
    picture = blank(*(side * min(max(1, round(n / side)), _MOST_FRAMES) for n in (size.width(), size.height())))
    with QPainter(picture) as painter:
        drawing.render(painter, QRectF(0, 0, size.width(), size.height()))
    return picture


@cached(512)
def frame(name: str, side: int, column: int = 0, row: int = 0, mirrored: bool = False) -> QPixmap:
    """One frame of a sprite sheet; a square drawing is a sheet of one."""
    if name not in names():
        return pixmap(UNKNOWN, side)
    sheet = _sheet(name, side)
    picture = sheet.copy(column * side % sheet.width(), row * side % sheet.height(), side, side)
    return picture.transformed(QTransform.fromScale(-1, 1)) if mirrored else picture


@cached(2)
def backdrop(name: str, width: int, height: int) -> QPixmap:
    """A scene, cropped to fill a window."""
    drawing = renderer(name)
    size = drawing.defaultSize().scaled(QSize(width, height), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.black)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        left, top = (width - size.width()) / 2, (height - size.height()) / 2
        drawing.render(painter, QRectF(left, top, size.width(), size.height()))
    return picture
