"""The overlay that tints a world by the order in which its areas open."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from ofrenda.graphics.backend import backend
from ofrenda.graphics.chunks import CellWindow
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.grids import Grid
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.world.live_proof import LiveProof
from ofrenda_editor.kinds.world.proof.prover import NEVER, NO_FLOOR
from ofrenda_editor.viewport.marks import ABOVE, BELOW, CaptionPainter, frame
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action

TINTS = ("#4d8dff", "#ffd93d", "#d86bff", "#ff8c1a", "#2ee6c8", "#ffffff")
"""From the first area on, and then round again. Red is kept for what never opens."""
_NEVER_TINT = "#e0102a"
_OPACITY = 0.42
_MOST_TAGS = 24


def _premultiplied(color: str) -> int:
    return int.from_bytes(bytes(round(channel * _OPACITY) for channel in bytes.fromhex(f"ff{color[1:]}")))


def _roomy(order: Grid) -> Grid:
    """The tiles over which a tag hides no wall and no solid object: two to each side and two above are alike."""
    (rows, columns), padded = order.shape, np.pad(order, 2)
    wide = np.logical_and.reduce([padded[:, x : x + columns] == padded[:, 2:-2] for x in range(5)])
    roomy: Grid = np.logical_and.reduce([wide[y : y + rows] & (padded[y : y + rows, 2:-2] == order) for y in range(3)])
    return roomy


class ProgressionOverlay(QObject):
    """Paints the result of the proof over a world."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._live = LiveProof.of(document.parent())
        self._live.changed.connect(self._renew)
        self.action = make_action("world.progression", self, self._renew, checked=False)
        self.order: Grid | None = None
        """While it is shown, when each tile opens."""
        self._tags: list[tuple[str, str, Vec2]] = []
        self._faulty: set[str | None] = set()

    def _renew(self) -> None:
        proof, path, was_shown = self._live.proof, self._document.path, self.order is not None
        self.order = order = proof.orders.get(path) if self.action.isChecked() else None
        if order is not None:
            colors = np.array([*map(_premultiplied, TINTS), _premultiplied(_NEVER_TINT), 0], np.uint32)
            self._image = backend().image_from_pixels(
                colors[np.select([order == NEVER, order == NO_FLOOR], [-2, -1], (order - 1) % len(TINTS))]
            )
            self._faulty = {problem.node for problem in proof.problems[path]}
            stages = [*range(1, min(int(order.max()), _MOST_TAGS) + 1)]
            if (order == NEVER).any():
                stages.append(NEVER)
            roomy = _roomy(order)
            self._tags = [self._tag(order, roomy, stage) for stage in stages]
        if was_shown or order is not None:
            self.changed.emit()

    @staticmethod
    def _tag(order: Grid, roomy: Grid, stage: int) -> tuple[str, str, Vec2]:
        """Its words, its colour, and a tile near the middle of that stage, with room if any has."""
        rows, columns = np.nonzero(order == stage)
        nearest = ((rows - rows.mean()) ** 2 + (columns - columns.mean()) ** 2 - roomy[rows, columns] * 1e9).argmin()
        middle = Vec2(columns[nearest] + 0.5, rows[nearest] + 0.5)
        if stage == NEVER:
            return tr("Never reached"), theme.ERROR, middle
        return tr("Area {number}", number=stage), TINTS[(stage - 1) % len(TINTS)], middle

    def paint(self, canvas: QtCanvas, visible: Rect) -> None:
        """Under the objects."""
        world = self._document.root
        if self.order is None or not isinstance(world, World) or self.order.shape[::-1] != world.size:
            return
        tile = world.tile_size
        cells = CellWindow.covering(visible, tile).clamped(world.size)
        with canvas.saved():
            canvas.set_antialiasing(False)
            canvas.draw_image(self._image, cells.area(tile), cells.area(1), smooth=False)

    def paint_tags(self, canvas: QtCanvas) -> None:
        """Over the objects."""
        world = self._document.root
        if self.order is None or not isinstance(world, World):
            return
        for node in map(self._document.scene.node, list(self._faulty)[:_MOST_TAGS]):
            if isinstance(node, WorldObject):
                frame(canvas, rect_of(node.box.grown(2)), theme.ERROR, 3)
        tags = CaptionPainter(canvas)
        for words, color, middle in self._tags:
            tags.add(words, color, (middle * world.tile_size, ABOVE), (middle * world.tile_size, BELOW))
