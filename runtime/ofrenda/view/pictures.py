"""A project's own pictures, as images."""

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from ofrenda.scene.images import drawable_svg, image_size, is_drawing
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.project import Project

FORMAT = QImage.Format.Format_ARGB32_Premultiplied

_DEEPEST_PIXEL_BYTES = 8  # a PNG with 16 bits a channel

# Qt decodes nothing that needs over 256 MB. The limit is the process's, so it also holds for a PNG inside an SVG.
QImageReader.setAllocationLimit((LARGEST_IMAGE**2 * _DEEPEST_PIXEL_BYTES >> 20) + 1)


def svg_renderer(data: bytes, label: str = "") -> QSvgRenderer:
    """For a user's SVG. Raises `OfrendaError` if it cannot be used."""
    return QSvgRenderer(QByteArray(drawable_svg(data, label)))


def raster(drawing: QSvgRenderer, width: int, height: int) -> QImage:
    image = QImage(width, height, FORMAT)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing.render(painter, QRectF(image.rect()))
    return image


def project_image(path: str, project: Project, scale: int = 1) -> QImage:
    """Only a drawing takes a `scale`. Raises `OfrendaError` if the file cannot be used."""

    def decode() -> QImage:
        if is_drawing(path):
            width, height = image_size(path, project)
            drawing = svg_renderer(project.files.read(path), project.files.label(path))
            return raster(drawing, width * scale, height * scale)
        # The format is named so that no other decoder ever sees a project's bytes.
        return QImage.fromData(project.files.read(path), "PNG").convertToFormat(FORMAT)  # type: ignore[arg-type]

    return project.remember((QImage, path, scale), decode)


def drawing_png(drawing: bytes, width: int, height: int) -> bytes:
    return to_png(raster(svg_renderer(drawing), width, height))


def to_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
