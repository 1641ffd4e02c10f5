"""Scenes and drawings as PNG files."""

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.backend import new_image, rasterize
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr
from ofrenda.level_kind import drawing_of
from ofrenda.platforms.qt.graphics import QtSvg, to_png, to_qpixmap
from ofrenda.rules.level import LevelNode
from ofrenda.scene.images import drawable_svg
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art

LARGEST_PICTURE = 16_384


def render_png(node: LevelNode, project: Project) -> bytes:
    drawing = drawing_of(node, project)
    width, height = drawing.bounds.size.rounded()
    if max(width, height) > LARGEST_PICTURE:
        message = tr(
            "The picture would be {width}×{height} pixels, past the limit of {limit} a side.",
            width=width,
            height=height,
            limit=LARGEST_PICTURE,
        )
        raise OfrendaError.at(project.files.label(node.scene.path), message)
    return to_png(to_qpixmap(drawing.to_image(width, height)))


def render_icon(project: Project) -> bytes:
    """The logo of the game's title screen."""
    side = 1024
    icon = new_image(side, side)
    with icon.canvas() as canvas:
        Art.of(project).draw(canvas, "logo", Rect(0, 0, side, side))
    return to_png(to_qpixmap(icon))


def svg_to_png(svg: bytes, width: int, height: int) -> bytes:
    return to_png(to_qpixmap(rasterize(QtSvg(drawable_svg(svg, "")), width, height)))
