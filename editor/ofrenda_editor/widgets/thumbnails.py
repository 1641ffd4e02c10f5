"""Small pictures of levels."""

from PySide6.QtGui import QPixmap

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import level_node
from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Rect
from ofrenda.level_kind import drawing_of
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda_editor.widgets import theme

_LARGEST_DRAWN = 64
"""A level with more cells than this along a side takes long to draw, and shows as its kind's icon."""


def thumbnail(node: LevelNode, project: Project, side: int) -> QPixmap:
    if max(node.extent) > _LARGEST_DRAWN:
        return theme.icon(node.icon, theme.NODE).pixmap(side)
    drawing = drawing_of(node, project)
    place = Rect(0, 0, side, side).fit(drawing.bounds.size)
    square = new_image(side, side)
    with square.canvas() as canvas:
        canvas.blit(drawing.to_image(*place.size.rounded()), *place.top_left.rounded())
    return to_qpixmap(square)


def thumbnail_of_file(project: Project, path: str, side: int) -> QPixmap:
    def make() -> QPixmap:
        try:
            return thumbnail(level_node(project.load_scene(path)), project, side)
        except OfrendaError:
            return theme.severity_icon(is_error=True).pixmap(side)

    return project.remember((thumbnail, path, side), make)
