"""A scene as a PNG."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsScene

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda.view.kinds import VIEWS
from ofrenda.view.pictures import to_png
from ofrenda.view.presenter import Picture
from ofrenda.view.theme import use_theme

LARGEST_PICTURE = 16_384


def render_png(node: LevelNode, project: Project) -> bytes:
    use_theme(project)
    picture = VIEWS[type(node)].picture(node, project)
    size = picture.bounds.size().toSize()
    if max(size.width(), size.height()) > LARGEST_PICTURE:
        message = tr(
            "The picture would be {width}×{height} pixels, past the limit of {limit} a side.",
            width=size.width(),
            height=size.height(),
            limit=LARGEST_PICTURE,
        )
        raise OfrendaError.at(project.files.label(node.scene.path), message)
    return to_png(draw(picture, size))


def draw(picture: Picture, size: QSize) -> QImage:
    canvas = QGraphicsScene()
    for item in picture.items:
        canvas.addItem(item)
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        canvas.render(painter, QRectF(image.rect()), picture.bounds)
    return image
