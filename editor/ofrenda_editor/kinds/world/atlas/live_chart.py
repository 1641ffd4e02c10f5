"""The World Map's contents, kept up to date with the project."""

import math
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QPixmap

from ofrenda.graphics.canvas import Image
from ofrenda.kinds.world.nodes.passages import Crossing
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import overview, scenery_views
from ofrenda.kinds.world.view.objects import rect_of, world_drawing
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.dependencies import Usage
from ofrenda_editor.background import BackgroundTask, TaskSteps
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.atlas.arrangement import lay_out
from ofrenda_editor.kinds.world.atlas.chart import Arrow, MapWorld, arrows, chart_world, crossings_of, world_at

_SMALLEST_PICTURE, _LARGEST_PICTURE = 128, 2048
"""Along the longer side. A world that is out of sight keeps the smallest."""
_MOST_TILES_DRAWN = 128 * 128
"""A larger world is sketched, as in the minimap."""


class _Picture(NamedTuple):
    """The picture of a world, with the files that it was drawn from."""

    pixmap: QPixmap
    side: int
    usage: Usage


class LiveChart(QObject):
    """Charts a workspace's worlds, and draws their pictures, a little at a time and only while it is watched."""

    charted = Signal()
    """`worlds` and `arrows` have changed."""
    drawn = Signal()
    """A picture or some crossings have changed."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.worlds: dict[str, MapWorld] = {}
        self.arrows: list[Arrow] = []
        self.crossings: dict[str, list[Crossing]] = {}
        self.is_charted = False
        """Whether it has been through the project at least once."""
        self._unplaced: dict[str, MapWorld] = {}
        """Where each world last lay while it had no place, so that none jumps when another is edited."""
        self._pictures: dict[str, _Picture] = {}
        self._in_sight, self._zoom = QRectF(), 0.0
        self._is_watched = False
        self._charting, self._drawing = BackgroundTask(self), BackgroundTask(self)
        workspace.refreshed.connect(self._follow)
        workspace.scenes_edited.connect(self._follow)

    @property
    def is_busy(self) -> bool:
        return self._charting.is_busy or self._drawing.is_busy

    def set_watched(self, is_watched: bool) -> None:
        self._is_watched = is_watched
        self._follow()

    def _follow(self) -> None:
        if self._is_watched:
            self._charting.start(self._chart())
        else:
            self._charting.stop()
            self._drawing.stop()

    def catch_up(self) -> None:
        """After an edit made on the map, which must show at once. Only the edited scenes are read again."""
        for _ in self._find_worlds():
            pass

    def _chart(self) -> TaskSteps[None]:
        yield from self._find_worlds()
        for path in list(self.worlds):
            self.crossings[path] = crossings_of(path, self.workspace.project)
            yield None
        self.drawn.emit()

    def _find_worlds(self) -> TaskSteps[None]:
        project, main = self.workspace.project, self.workspace.main_scene
        found = {}
        for path in sorted(project.level_paths(), key=lambda path: path != main):
            if world := chart_world(path, project):
                found[path] = world
            yield None
        before, self.worlds = self.worlds, lay_out(found, self._unplaced)
        self._unplaced |= {path: world for path, world in self.worlds.items() if not world.is_placed}
        self.arrows = list(arrows(self.worlds))
        self._pictures = {path: picture for path, picture in self._pictures.items() if path in found}
        still = {
            path
            for path, world in self.worlds.items()
            if path in before and (before[path].box, before[path].floor) == (world.box, world.floor)
        }
        self.crossings = {
            path: [each for each in self.crossings.get(path, ()) if each.neighbour.path in still] for path in still
        }
        self.is_charted = True
        self._drawing.start(self._draw())
        self.charted.emit()

    def picture(self, path: str) -> QPixmap | None:
        """The last one that was drawn, even of an older version of the world."""
        return self._pictures[path].pixmap if path in self._pictures else None

    def look_at(self, area: QRectF, zoom: float) -> None:
        """The worlds in `area` get pictures that are sharp at `zoom`, in the screen's own pixels."""
        self._in_sight, self._zoom = area, zoom
        if self._is_watched:
            self._drawing.start(self._draw())

    def _draw(self) -> TaskSteps[None]:
        project = self.workspace.project
        sides = {path: self._side_for(world) for path, world in self.worlds.items()}
        for path in sorted(sides, key=lambda path: (path in self._pictures, -sides[path])):
            old = self._pictures.get(path)
            if old and not old.usage.is_stale and sides[path] <= old.side <= 2 * sides[path]:
                continue
            usage = project.cache.new_usage()
            with project.cache.recording(usage.inputs):
                world = world_at(path, project)
                image = _picture_of(world, project, sides[path]) if world else None
            if image:
                self._pictures[path] = _Picture(to_qpixmap(image), sides[path], usage)
                self.drawn.emit()
            yield None

    def _side_for(self, world: MapWorld) -> int:
        shown = max(world.size) * self._zoom if self._in_sight.intersects(QRectF(*rect_of(world.box))) else 0
        side = 2 ** math.ceil(math.log2(max(shown, _SMALLEST_PICTURE)))
        return int(min(side, _LARGEST_PICTURE, max(world.size)))


def _picture_of(world: World, project: Project, side: int) -> Image:
    area = rect_of(world.box)
    width, height = (max(1, round(length * side / max(area.size))) for length in area.size)
    if world.size[0] * world.size[1] > _MOST_TILES_DRAWN:
        return overview(scenery_views(world, project).values(), area, width, height)
    return world_drawing(world, project).to_image(width, height)
