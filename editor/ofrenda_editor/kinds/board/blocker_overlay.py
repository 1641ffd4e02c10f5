"""A board's painted blockers in the viewport: where they are, which are left out, and what would hit them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke
from ofrenda.i18n import tr
from ofrenda.kinds.board.blocker_table import blocker_kinds
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.nodes.blocker_layout import PaintedBlocker
from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.blocker_look import blocker_looks
from ofrenda.kinds.board.view.blocker_tokens import ShownBlocker, parse_blocker
from ofrenda.kinds.board.view.pieces import CELL, Sprite, centre, paint_sprites, stack_blockers
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK
from ofrenda.view.hud import outlined_text
from ofrenda_editor.kinds.board.flow_overlay import hatch
from ofrenda_editor.kinds.board.overlay import FloorPart
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter
from ofrenda_editor.widgets import theme

_LEFT_OUT_OPACITY = 0.4
"""So that the hole or the other blocker that is in its way can be seen."""


class BlockerOverlay:
    """The blockers that are painted in `layers`, sorted for drawing."""

    def __init__(self, layers: Sequence[CoverLayer], rules: BoardRules, project: Project) -> None:
        kinds = blocker_kinds(project)
        self._looks = blocker_looks(project)
        self._painted = [blocker for layer in layers for blocker in layer.painted(kinds)]
        self._source = _source_of(layers, rules, project)
        self._left_out = [blocker for blocker in self._painted if not _is_in_play(blocker, rules)]
        self._unknown = [cell for layer in layers for cell in _unknown_cells(layer, project)]
        sprites = [_sprite(blocker, _LEFT_OUT_OPACITY if blocker in self._left_out else 1) for blocker in self._painted]
        stack = stack_blockers(sprites, self._looks)
        self._above = stack.standing + stack.over
        self.floor = self._cut_into_cells(stack.floor)
        """What lies under the piece in each cell, from the bottom up."""

    def shows(self, layers: Sequence[CoverLayer], rules: BoardRules, project: Project) -> bool:
        """Whether a new overlay would be the same, as it is after most strokes."""
        return self._source == _source_of(layers, rules, project)

    def _cut_into_cells(self, sprites: Iterable[Sprite]) -> dict[Cell, tuple[FloorPart, ...]]:
        floor: dict[Cell, tuple[FloorPart, ...]] = defaultdict(tuple)
        for sprite in sprites:
            look = self._looks[parse_blocker(sprite.token).id]
            for x, y in look.cells((0, 0)):
                floor[int(sprite.x) + x, int(sprite.y) + y] += (
                    FloorPart(look, Sprite(sprite.token, -x, -y, sprite.scale, sprite.opacity)),
                )
        return floor

    def at(self, cell: Cell) -> list[PaintedBlocker]:
        """Those that cover `cell`, from the top down."""
        order = ("cell", "piece", "over", "buried", "under")
        found = [blocker for blocker in self._painted if blocker.covers(cell)]
        return sorted(found, key=lambda blocker: order.index(blocker.kind.sits))

    def paint(self, canvas: Canvas, art: Art, tags: CaptionPainter) -> None:
        """All that is not in `floor`."""
        paint_sprites(canvas, art, self._above, self._looks)
        left_out = [cell for blocker in self._left_out for cell in blocker.cells]
        for cells, words in ((left_out, tr("Left out: see Problems")), (self._unknown, tr("Unknown blocker"))):
            if cells:
                hatch(canvas, cells, theme.ERROR)
                tags.add(words, theme.ERROR, (centre(cells[0]) - Vec2(0, CELL / 2), ABOVE))


def _source_of(layers: Sequence[CoverLayer], rules: BoardRules, project: Project) -> object:
    """All that an overlay depends on."""
    board = rules.painted
    placed = {id: blockers.corners for id, blockers in board.cell_layers.sets.items()} if board.cell_layers else {}
    marks = [(layer, layer.grid.tolist()) for layer in layers]
    return marks, placed, board.geometry.stride, blocker_kinds(project), blocker_looks(project)


def _sprite(blocker: PaintedBlocker, opacity: float) -> Sprite:
    shown = ShownBlocker(blocker.kind.id, blocker.layers, blocker.kind.countdown or None)
    return Sprite(shown.token, *blocker.at, opacity=opacity)


def _is_in_play(blocker: PaintedBlocker, rules: BoardRules) -> bool:
    board = rules.painted
    placed = board.cell_layers.sets.get(blocker.kind.id) if board.cell_layers else None
    return bool(placed and board.geometry.contains(blocker.at) and placed.corners & board.geometry.bit(blocker.at))


def _unknown_cells(layer: CoverLayer, project: Project) -> list[Cell]:
    """Those whose mark names no row, or one that belongs in another type of layer."""
    kinds = blocker_kinds(project)
    ids = {mark: layer.parse(mark)[0] for mark in set(layer.grid.flat) - {NO_MARK}}
    unknown = {mark for mark, id in ids.items() if id not in kinds or kinds[id].sits not in layer.sits}
    return [cell for cell, mark in layer.marked().items() if mark in unknown] if unknown else []


@cached_image
def _hit_badge(side: int) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        canvas.draw_ellipse(Rect(0, 0, side, side).grown(-side / 12), theme.ERROR, Stroke(INK, side / 12))
        outlined_text(canvas, Vec2(side / 2, side / 2), "-1", side * 0.46, CREAM)
    return picture


def paint_hits(canvas: Canvas, corners: Iterable[Cell]) -> None:
    """A badge on each blocker that is about to lose a layer."""
    with SpriteBatch(canvas, CELL * 0.44) as batch:
        for x, y in corners:
            batch.draw(_hit_badge(batch.side), (x + 0.2) * CELL, (y + 0.2) * CELL)
