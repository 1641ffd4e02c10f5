"""The picture that `ofrenda diff` draws: the old scene beside the new one, with the changes marked on both."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import to_png
from ofrenda_editor.versions.differences import Comparison, Kind
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.viewport.versions.picture import ScenePicture, mark_areas, mark_cells
from ofrenda_editor.widgets import theme

COLORS: dict[Kind, str] = {"added": theme.GOOD, "removed": theme.ERROR, "changed": theme.WARNING}

_MARGIN, _HEADING = 20, 40
_SIDES = (480, 2000)
"""The least and the most pixels along the longer side of each scene."""


def kind_names() -> dict[Kind, str]:
    return {"added": tr("added"), "removed": tr("deleted"), "changed": tr("changed")}


def draw_comparison(old: SceneContents, new: SceneContents, comparison: Comparison) -> bytes:
    """A PNG."""
    as_it_was = SceneContents(old.version, old.path, old.project)
    pictures = {
        tr("Old"): ScenePicture(as_it_was, (-comparison.corner[0], -comparison.corner[1])),
        tr("New"): ScenePicture(new),
    }
    frame = pictures[tr("Old")].area | pictures[tr("New")].area
    longest = max(frame.width(), frame.height())
    zoom = min(max(longest, _SIDES[0]), _SIDES[1]) / longest
    width, height = max(math.ceil(frame.width() * zoom), _SIDES[0] // 2), math.ceil(frame.height() * zoom)
    pixmap = QPixmap(2 * width + 3 * _MARGIN, height + 2 * _HEADING)
    pixmap.fill(theme.CANVAS)
    with QPainter(pixmap) as painter:
        font = painter.font()
        font.setPixelSize(18)
        painter.setFont(font)
        for index, (title, picture) in enumerate(pictures.items()):
            left = _MARGIN + index * (width + _MARGIN)
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(QRectF(left, 0, width, _HEADING), Qt.AlignmentFlag.AlignVCenter, title)
            painter.save()
            painter.translate(left, _HEADING)
            painter.scale(zoom, zoom)
            painter.translate(-frame.topLeft())
            _draw_marked(painter, picture, comparison, frame)
            painter.restore()
        _draw_legend(painter, _HEADING + height)
    return to_png(pixmap)


def _draw_marked(painter: QPainter, picture: ScenePicture, comparison: Comparison, frame: QRectF) -> None:
    painter.setClipRect(frame)
    picture.paint(painter, frame)
    for difference in comparison.differences:
        color = COLORS[difference.kind]
        mark_cells(painter, picture.lattice, difference.cells, frame, color)
        if not len(difference.cells):
            mark_areas(painter, filter(None, [picture.node_area(difference.place[0])]), color)


def _draw_legend(painter: QPainter, top: float) -> None:
    left = _MARGIN
    for kind, name in kind_names().items():
        mark_areas(painter, [QRectF(left, top + 13, 14, 14)], COLORS[kind])
        painter.setPen(QColor(theme.MUTED))
        width = painter.fontMetrics().horizontalAdvance(name) + _MARGIN
        painter.drawText(QRectF(left + 22, top, width, _HEADING), Qt.AlignmentFlag.AlignVCenter, name)
        left += 22 + width
