"""The scenery that is drawn among the actors, by depth, or above them."""

from collections.abc import Iterable
from operator import itemgetter

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.world.view.layers import SceneryView, Upright


class RaisedScenery:
    """The views of a world's scenery that are not part of the ground."""

    def __init__(self, views: Iterable[SceneryView]) -> None:
        shown = [view for view in views if view.node.visible]
        self._sorted = [view for view in shown if view.node.depth == "sorted"]
        self._above = [view for view in shown if view.node.depth == "above"]

    def uprights(self, visible: Rect, most: int | None = None) -> list[Upright]:
        """The pieces to be sorted. A layer that shows more than `most` tiles comes as one piece, which is quicker."""
        return [upright for view in self._sorted for upright in view.uprights(visible, most)]

    def paint_above(self, canvas: Canvas, visible: Rect) -> None:
        for view in self._above:
            view.paint(canvas, visible)

    def paint_with(
        self, canvas: Canvas, visible: Rect, tile: int, objects: Iterable[Upright], most: int | None = None
    ) -> None:
        """All of it, with `objects` in their places."""
        with SpriteBatch(canvas, tile) as batch:
            for upright in sorted([*self.uprights(visible, most), *objects], key=itemgetter(0)):
                upright.draw(batch)
        self.paint_above(canvas, visible)
