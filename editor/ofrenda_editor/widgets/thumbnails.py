"""Small pictures of levels."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from ofrenda.game.opening import level_node
from ofrenda.problems import OfrendaError
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda_editor.widgets import theme

_LARGEST_DRAWN = 64
"""A level with more cells than this along a side takes long to draw, and shows as its kind's icon."""


def thumbnail(node: LevelNode, project: Project, side: int) -> QPixmap:
    if max(node.extent) > _LARGEST_DRAWN:
        return theme.icon(node.icon, theme.NODE).pixmap(side)
    # Not sooner: they import the drawing of every kind of level.
    from ofrenda.view.kinds import VIEWS
    from ofrenda.view.render import draw

    picture = VIEWS[type(node)].picture(node, project)
    size = picture.bounds.size().toSize().scaled(QSize(side, side), Qt.AspectRatioMode.KeepAspectRatio)
    square = art.blank(side, side)
    with QPainter(square) as painter:
        painter.drawImage((side - size.width()) // 2, (side - size.height()) // 2, draw(picture, size))
    return square


def thumbnail_of_file(project: Project, path: str, side: int) -> QPixmap:
    def make() -> QPixmap:
        try:
            return thumbnail(level_node(project.load_scene(path)), project, side)
        except OfrendaError:
            return theme.severity_icon(is_error=True).pixmap(side)

    return project.remember((thumbnail, path, side), make)
