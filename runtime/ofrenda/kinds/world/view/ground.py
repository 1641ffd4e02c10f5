"""The scenery below the actors as one opaque picture. Copying that is several times faster than blending each layer."""

from collections.abc import Callable

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.chunks import CellWindow, ChunkedGrid
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import SceneryView, scenery_views
from ofrenda.kinds.world.view.raised import RaisedScenery
from ofrenda.scene.project import Project

_UNPAINTED = "#2b2140"


class Ground:
    """A world's visible ground, cached in chunks."""

    def __init__(self, world: World, project: Project) -> None:
        self._tile = world.tile_size
        shown = [view for view in scenery_views(world, project).values() if view.node.visible]
        self._views = [view for view in shown if view.node.depth == "below"]
        self.raised = RaisedScenery(shown)
        """The rest, which must be drawn with the actors."""
        self._animated = [view for view in shown if view.is_animated]
        self._chunks = ChunkedGrid(world.size, self._tile, self._draw)

    def show_time(self, seconds: float) -> None:
        """Move animated tiles on."""
        for view in self._animated:
            if (is_stale := view.show_time(seconds)) and view.node.depth == "below":
                self._invalidate(view, is_stale)

    def _invalidate(self, view: SceneryView, is_stale: Callable[[CellWindow], bool]) -> None:
        tile, to_layer = self._tile, Vec2() - view.node.drawn_at
        self._chunks.invalidate_where(
            lambda window: is_stale(CellWindow.covering(window.area(tile).translated(to_layer), tile))
        )

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        self._chunks.paint(canvas, visible)
        self._chunks.prepare(visible)

    def _draw(self, window: CellWindow, side: int) -> Image:
        image, area = new_image(window.columns * side, window.rows * side, _UNPAINTED), window.area(self._tile)
        with image.canvas() as canvas:
            canvas.scale(side / self._tile)
            canvas.translate(-area.x, -area.y)
            for view in self._views:
                view.paint(canvas, area)
        return image
