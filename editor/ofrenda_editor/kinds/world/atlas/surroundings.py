"""A world's neighbours, shown faintly round it in its viewport."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.kinds.world.nodes.passages import Crossing, passages
from ofrenda.kinds.world.nodes.placement import worlds_near
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.objects import world_drawing
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.view.presenter import Drawing
from ofrenda_editor.analysis.dependencies import Usage
from ofrenda_editor.kinds.world.atlas.chart import MapWorld, world_at
from ofrenda_editor.kinds.world.atlas.painting import area_of, paint_crossings, paint_name
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action

_VEIL = theme.translucent(theme.CANVAS, 0.6)


class _Drawn(NamedTuple):
    """The drawing of a neighbour, with the files that it was made from."""

    drawing: Drawing
    usage: Usage


class Surroundings(QObject):
    """Draws the worlds that touch the one being edited, if only at a corner, and marks the edges that join."""

    def __init__(self, level_editor: LevelEditor, world: World) -> None:
        super().__init__(level_editor)
        self._world, self._project, self._canvas = world, level_editor.document.project, level_editor.canvas
        self.switch = make_action("world.neighbours", self, self._canvas.update, checked=True)
        self._drawn: dict[str, _Drawn] = {}
        self._around: list[MapWorld] = []
        self._crossings: list[Crossing] = []
        self._usage: Usage | None = None
        level_editor.document.values_changed.connect(self._forget)
        level_editor.document.settled.connect(self._forget)
        level_editor.document.project_changed.connect(self._forget)

    def _forget(self) -> None:
        if self._world.on_map or self._around:
            self._usage = None
            self._canvas.update()

    def _look_around(self) -> None:
        project, world = self._project, self._world
        self._usage = project.cache.new_usage()
        with project.cache.recording(self._usage.inputs):
            others, reach = worlds_near(world, project), world.box.grown(1)
            self._crossings = [passage.crossing for passage in passages(world, project)]
        self._around = [MapWorld(path, box, 0, world.map_floor) for path, box in others.items() if box.overlaps(reach)]
        self._drawn = {each.path: self._drawn[each.path] for each in self._around if each.path in self._drawn}

    def _drawing(self, path: str) -> Drawing | None:
        if path not in self._drawn or self._drawn[path].usage.is_stale:
            usage = self._project.cache.new_usage()
            with self._project.cache.recording(usage.inputs):
                if not (world := world_at(path, self._project)):
                    return None
                self._drawn[path] = _Drawn(world_drawing(world, self._project), usage)
        return self._drawn[path].drawing

    def path_at(self, point: QPointF) -> str:
        """Of the neighbour that is shown there, if any."""
        shown = self._around if self.switch.isChecked() and not area_of(self._world.box).contains(point) else ()
        return next((neighbour.path for neighbour in shown if area_of(neighbour.box).contains(point)), "")

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        if not self.switch.isChecked():
            return
        if not self._usage or self._usage.is_stale:
            self._look_around()
        canvas = QtCanvas(painter)
        for neighbour in self._around:
            area = area_of(neighbour.box)
            if (seen := area & visible) and (drawing := self._drawing(neighbour.path)):
                with canvas.saved():
                    canvas.clip(from_qrect(seen))
                    canvas.draw_rect(from_qrect(seen), theme.FIELD)
                    canvas.translate(area.left(), area.top())
                    drawing.paint(canvas, from_qrect(seen.translated(-area.topLeft())))
                painter.fillRect(seen, _VEIL)
                paint_name(painter, neighbour, theme.MUTED)
        crossings = [(self._world.box, crossing) for crossing in self._crossings]
        paint_crossings(painter, crossings, 7)  # the world covers the inner half
