"""The Aim tool: what a shot towards the pointer would do, with the bubble that is in hand."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.shot import ShotPath, clamp_angle, trace
from ofrenda.kinds.bubbles.tokens import COLORS, NO_COLOR, PART, color_of, parse_bubble
from ofrenda.kinds.bubbles.view import pieces
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, to_scene
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import CREAM, MARIGOLD
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor, Tool
from ofrenda_editor.viewport.marks import BELOW, CaptionPainter
from ofrenda_editor.widgets import theme

_FALLING = "#35d6ff"


class ShotPreview(NamedTuple):
    """What a shot would do: its path, and the bubbles that would pop, fall and be hit."""

    angle: float
    token: str
    path: ShotPath
    pops: list[Cell]
    falls: list[Cell]
    hits: list[Cell]
    """The special bubbles that would lose a layer."""
    caption: str


class AimTool(Tool):
    """A tool that previews a shot towards the pointer."""

    uses_brush = True

    def __init__(
        self,
        level_editor: LevelEditor,
        starting_field: Callable[[], tuple[BubbleGrid, BubbleRules]],
        brush: Callable[[], Brush | None],
    ) -> None:
        self._level_editor = level_editor
        self._starting_field = starting_field
        self._brush = brush

    def preview(self, pointer: QPointF) -> ShotPreview:
        field, rules = self._starting_field()
        token = self._token_in_hand(field)
        angle = clamp_angle(pieces.angle_towards(from_qpoint(pointer), field))
        path = trace(field, angle)
        impact, parts = field.impact(path.lands, token), field.cells_by_token.get(PART, 0)
        pops, falls, hits = (
            field.layout.cells_of(cells & ~parts) for cells in (impact.popped, impact.fallen, impact.hit)
        )
        words = [f"{angle:g}°", trn("{n} pops", "{n} pop", len(pops)) if pops else tr("nothing pops")]
        if hits:
            words.append(trn("{n} is hit", "{n} are hit", len(hits)))
        if falls:
            words.append(trn("{n} falls", "{n} fall", len(falls)))
        if value := sum(rules.gems.value(field.bubbles.get(cell, token)) for cell in pops + falls):
            words.append(tr("Gems: {gems}", gems=value))
        return ShotPreview(angle, token, path, pops, falls, hits, " · ".join(words))

    def _token_in_hand(self, field: BubbleGrid) -> str:
        """The brush's colour; or its special bubble, if a queue could deal that."""
        brush = self._brush()
        token: str = brush.value if brush else COLORS[0]
        if parse_bubble(token).color == NO_COLOR and field.specials.can_be_shot(token):
            return token
        return color_of(token) or COLORS[0]

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is None:
            return
        canvas, art = QtCanvas(painter), BubbleArt(self._level_editor.document.project, shows_hidden=True)
        shot, (field, _) = self.preview(pointer), self._starting_field()
        landing = to_scene(field.centre(shot.path.lands))
        # All else is veiled, so that what the shot touches stands out.
        canvas.draw_rect(pieces.rows_area(field.width, field.depth), with_opacity(theme.CANVAS, 0.6))
        pops, falls, hits = (pieces.bubble_positions(field, cells) for cells in (shot.pops, shot.falls, shot.hits))
        pieces.paint_bubbles(canvas, art, [*pops, *falls, *hits])
        pieces.ring(canvas, (at for _, at in pops), CREAM)
        pieces.ring(canvas, (at for _, at in hits), MARIGOLD, "dotted")
        pieces.ring(canvas, (at for _, at in falls), _FALLING, "dashed")
        with SpriteBatch(canvas, BUBBLE * 0.6) as batch:
            batch.draw(art.image(shot.token, batch.side), *landing)
        pieces.paint_guide(canvas, field, shot.path, shot.token)
        pieces.paint_shooter(canvas, art, field, shot.angle, shot.token, "")
        CaptionPainter(canvas).add(shot.caption, CREAM, (to_scene(shot.path.points[0]) + Vec2(0, BUBBLE * 0.6), BELOW))
