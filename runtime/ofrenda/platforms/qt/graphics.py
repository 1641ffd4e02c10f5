"""The drawing interface, on QPainter."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import numpy.typing as npt
import shiboken6
from PySide6.QtCore import QBuffer, QByteArray, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QImageReader,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QRadialGradient,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer

from ofrenda.graphics.canvas import Canvas, FontMetrics, GraphicsBackend, Image, Pixels, Svg
from ofrenda.graphics.geometry import Rect, Segment, Transform, Vec2
from ofrenda.graphics.style import Color, Fill, Font, LinearGradient, Stroke, channels
from ofrenda.graphics.typeface import BOLD_WEIGHT, REGULAR_WEIGHT, typefaces
from ofrenda.scene.limits import LARGEST_IMAGE

PIXEL_FORMAT = QImage.Format.Format_ARGB32_Premultiplied

_DEEPEST_PIXEL_BYTES = 8  # a PNG with 16 bits a channel
_ANTIALIASING = QPainter.RenderHint.Antialiasing
_SMOOTH = QPainter.RenderHint.SmoothPixmapTransform
_DASHES = {"solid": Qt.PenStyle.SolidLine, "dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}
_CAPS = {"square": Qt.PenCapStyle.SquareCap, "flat": Qt.PenCapStyle.FlatCap, "round": Qt.PenCapStyle.RoundCap}


def from_qpoint(point: QPointF) -> Vec2:
    return Vec2(point.x(), point.y())


def from_qrect(rect: QRectF) -> Rect:
    return Rect(rect.x(), rect.y(), rect.width(), rect.height())


def to_qpixmap(image: Image) -> QPixmap:
    assert isinstance(image, QtImage)
    return image.pixmap


def to_qcolor(color: Color) -> QColor:
    return QColor(*channels(color))


@lru_cache(maxsize=256)
def to_qpen(stroke: Stroke | None) -> QPen:
    if stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(to_qcolor(stroke.color), stroke.width, _DASHES[stroke.dash], _CAPS[stroke.cap])
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(not stroke.scales)
    return pen


@lru_cache(maxsize=256)
def _brush(fill: Fill | None) -> QBrush:
    if fill is None:
        return QBrush()
    if isinstance(fill, str):
        return QBrush(to_qcolor(fill))
    gradient = (
        QLinearGradient(*fill.start, *fill.end)
        if isinstance(fill, LinearGradient)
        else QRadialGradient(*fill.center, fill.radius)
    )
    gradient.setStops([(place, to_qcolor(color)) for place, color in fill.stops])
    return QBrush(gradient)


def to_qfont(font: Font) -> QFont:
    return _qfont(font, typefaces())


@lru_cache(maxsize=128)
def _qfont(font: Font, files: tuple[bytes, ...]) -> QFont:
    result = QFont([family for file in files for family in _families(file)])
    result.setPixelSize(font.size)
    result.setVariableAxis(QFont.Tag("wght"), BOLD_WEIGHT if font.is_bold else REGULAR_WEIGHT)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that text keeps its width when scaled
    return result


@lru_cache(maxsize=8)
def _families(file: bytes) -> list[str]:
    """Makes a font file known to Qt. One that it cannot read has no families."""
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(file))


def to_png(image: QImage | QPixmap) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class QtCanvas(Canvas):
    """A canvas over an active QPainter."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self.pixel_ratio = painter.device().devicePixelRatioF()
        painter.setRenderHint(_ANTIALIASING)

    @property
    def screen_zoom(self) -> float:
        """The size on screen of one unit, whatever the screen's density."""
        return self.painter.worldTransform().m11()

    def save(self) -> None:
        self.painter.save()

    def restore(self) -> None:
        self.painter.restore()

    def translate(self, dx: float, dy: float) -> None:
        self.painter.translate(dx, dy)

    def rotate(self, degrees: float) -> None:
        self.painter.rotate(degrees)

    def scale(self, factor: float) -> None:
        self.painter.scale(factor, factor)

    def to_pixels(self) -> Transform:
        world, ratio = self.painter.worldTransform(), self.pixel_ratio
        return Transform(abs(complex(world.m11(), world.m12())) * ratio, world.dx() * ratio, world.dy() * ratio)

    def use_pixels(self) -> None:
        self.painter.setWorldTransform(QTransform.fromScale(1 / self.pixel_ratio, 1 / self.pixel_ratio))
        self.painter.setRenderHint(_SMOOTH, False)  # with it, even a plain copy takes a slower path

    def clip(self, area: Rect) -> None:
        self.painter.setClipRect(QRectF(*area), Qt.ClipOperation.IntersectClip)

    def opacity(self) -> float:
        return self.painter.opacity()

    def set_opacity(self, opacity: float) -> None:
        self.painter.setOpacity(opacity)

    def set_antialiasing(self, is_on: bool) -> None:
        self.painter.setRenderHint(_ANTIALIASING, is_on)

    def _styled(self, fill: Fill | None, stroke: Stroke | None) -> QPainter:
        self.painter.setBrush(_brush(fill))
        self.painter.setPen(to_qpen(stroke))
        return self.painter

    def draw_rect(self, area: Rect, fill: Fill | None, stroke: Stroke | None = None, radius: float = 0) -> None:
        if radius:
            self._styled(fill, stroke).drawRoundedRect(QRectF(*area), radius, radius)
        elif stroke:
            self._styled(fill, stroke).drawRect(QRectF(*area))
        else:
            self.painter.fillRect(QRectF(*area), _brush(fill))

    def draw_ellipse(self, area: Rect, fill: Fill | None, stroke: Stroke | None = None) -> None:
        self._styled(fill, stroke).drawEllipse(QRectF(*area))

    def draw_polygon(self, corners: Sequence[Vec2], fill: Fill | None, stroke: Stroke | None = None) -> None:
        self._styled(fill, stroke).drawPolygon([QPointF(x, y) for x, y in corners])

    def draw_polyline(self, points: Sequence[Vec2], stroke: Stroke) -> None:
        self._styled(None, stroke).drawPolyline([QPointF(x, y) for x, y in points])

    def draw_lines(self, segments: Sequence[Segment], stroke: Stroke) -> None:
        self._styled(None, stroke).drawLines([QLineF(*start, *end) for start, end in segments])

    def draw_text(self, text: str, baseline: Vec2, font: Font, color: Color, outline: Stroke | None = None) -> None:
        if outline:
            letters = QPainterPath()
            letters.addText(QPointF(*baseline), to_qfont(font), text)
            self.painter.strokePath(letters, to_qpen(outline))
            self.painter.fillPath(letters, _brush(color))
        else:
            self.painter.setFont(to_qfont(font))
            self.painter.setPen(to_qpen(Stroke(color)))
            self.painter.drawText(QPointF(*baseline), text)

    def blit(self, image: Image, x: int, y: int) -> None:
        self.painter.drawPixmap(x, y, image.pixmap)  # type: ignore[attr-defined]  # too hot for `to_qpixmap`

    def blit_many(self, atlas: Image, parts: npt.NDArray[np.float64]) -> None:
        # Qt's fragment is: centre x and y; source left, top, width and height; scale x and y; rotation; opacity.
        fragments = np.zeros((len(parts), 10))
        fragments[:, :2] = parts[:, :2] + parts[:, 4:6] / 2
        fragments[:, 2:6] = parts[:, 2:6]
        fragments[:, 6:8] = 1
        fragments[:, 9] = parts[:, 6]
        # PySide takes no list of fragments, so the array is passed off as the first of them.
        first = shiboken6.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
        with self.saved():
            self.set_antialiasing(False)
            self.painter.drawPixmapFragments(first, len(fragments), to_qpixmap(atlas))  # type: ignore[arg-type]

    def draw_image(self, image: Image, area: Rect, source: Rect | None = None, *, smooth: bool = True) -> None:
        self.painter.setRenderHint(_SMOOTH, smooth)
        self.painter.drawPixmap(QRectF(*area), to_qpixmap(image), QRectF(*source or (0, 0, image.width, image.height)))
        self.painter.setRenderHint(_SMOOTH, False)

    def draw_tiled(self, image: Image, area: Rect, corner: Vec2, *, smooth: bool = True) -> None:
        with self.saved():
            self.painter.setRenderHint(_SMOOTH, smooth)
            self.painter.drawTiledPixmap(QRectF(*area), to_qpixmap(image), QPointF(*area.top_left - corner))

    def draw_svg(self, svg: Svg, area: Rect, *, smooth: bool = True) -> None:
        assert isinstance(svg, QtSvg)
        with self.saved():
            self.painter.setRenderHint(_SMOOTH, smooth)
            svg.renderer.render(self.painter, QRectF(*area))


class QtImage(Image):
    """An image that is a QPixmap."""

    def __init__(self, pixmap: QPixmap) -> None:
        self.pixmap = pixmap
        self.width, self.height = pixmap.width(), pixmap.height()

    @contextmanager
    def canvas(self) -> Iterator[QtCanvas]:
        with QPainter(self.pixmap) as painter:
            yield QtCanvas(painter)

    def pixels(self) -> Pixels:
        image = self.pixmap.toImage().convertToFormat(PIXEL_FORMAT)
        return np.frombuffer(image.constBits(), np.uint32).reshape(self.height, self.width).copy()

    def cropped(self, left: int, top: int, width: int, height: int) -> "QtImage":
        result = QtImage(QPixmap(width, height))
        result.pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(result.pixmap) as painter:
            painter.drawPixmap(-left, -top, self.pixmap)
        return result

    def scaled(self, width: int, height: int, *, smooth: bool = True) -> "QtImage":
        mode = Qt.TransformationMode.SmoothTransformation if smooth else Qt.TransformationMode.FastTransformation
        return QtImage(self.pixmap.scaled(width, height, mode=mode))


class QtSvg(Svg):
    """A drawing that is a QSvgRenderer."""

    def __init__(self, data: bytes) -> None:
        self.renderer = QSvgRenderer(QByteArray(data))

    def view_box(self) -> Rect:
        return from_qrect(self.renderer.viewBoxF())

    def element_bounds(self, id: str) -> Rect | None:
        return from_qrect(self.renderer.boundsOnElement(id)) if self.renderer.elementExists(id) else None


class QtGraphics(GraphicsBackend):
    """Qt's images and fonts. They need a QGuiApplication."""

    def __init__(self) -> None:
        # Qt decodes nothing that needs over 256 MB. The limit is the process's, so it holds for a PNG in an SVG too.
        QImageReader.setAllocationLimit((LARGEST_IMAGE**2 * _DEEPEST_PIXEL_BYTES >> 20) + 1)

    def new_image(self, width: int, height: int, background: Color | None = None) -> QtImage:
        pixmap = QPixmap(width, height)
        pixmap.fill(to_qcolor(background) if background else Qt.GlobalColor.transparent)
        return QtImage(pixmap)

    def image_from_pixels(self, pixels: Pixels) -> QtImage:
        packed = np.ascontiguousarray(pixels)
        return QtImage(QPixmap.fromImage(QImage(packed.data, packed.shape[1], packed.shape[0], PIXEL_FORMAT).copy()))

    def load_png(self, data: bytes) -> QtImage | None:
        # The format is named so that no other decoder ever sees a project's bytes.
        image = QImage.fromData(data, "PNG")  # type: ignore[arg-type]
        return None if image.isNull() else QtImage(QPixmap.fromImage(image.convertToFormat(PIXEL_FORMAT)))

    def load_svg(self, data: bytes) -> QtSvg:
        return QtSvg(data)

    def text_width(self, text: str, font: Font) -> float:
        return QFontMetricsF(to_qfont(font)).horizontalAdvance(text)

    def font_metrics(self, font: Font) -> FontMetrics:
        metrics = QFontMetricsF(to_qfont(font))
        return FontMetrics(metrics.ascent(), metrics.descent())
