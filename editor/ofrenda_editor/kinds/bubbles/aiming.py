"""The Aim tool: what a shot towards the pointer would do, with the colour that is in hand."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.level import BubbleRules
from ofrenda.kinds.bubbles.shot import ShotPath, clamp_angle, trace
from ofrenda.kinds.bubbles.tokens import COLORS, color_of
from ofrenda.kinds.bubbles.view import pieces
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, to_scene
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import CREAM
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor, Tool
from ofrenda_editor.viewport.marks import BELOW, CaptionPainter
from ofrenda_editor.widgets import theme

_FALLING = "#35d6ff"


class ShotPreview(NamedTuple):
    """What a shot would do: its path, and the bubbles that would pop and fall."""

    angle: float
    color: str
    path: ShotPath
    pops: list[Cell]
    falls: list[Cell]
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
        (field, rules), brush = self._starting_field(), self._brush()
        color = (color_of(brush.value) if brush else None) or COLORS[0]
        angle = clamp_angle(pieces.angle_towards(from_qpoint(pointer), field))
        path = trace(field, angle)
        pops, falls = field.aftermath(path.lands, color)
        parts = [f"{angle:g}°", trn("{n} pops", "{n} pop", len(pops)) if pops else tr("nothing pops")]
        if falls:
            parts.append(trn("{n} falls", "{n} fall", len(falls)))
        if value := sum(rules.gems.value(field.bubbles.get(cell, color)) for cell in pops + falls):
            parts.append(tr("Gems: {gems}", gems=value))
        return ShotPreview(angle, color, path, pops, falls, " · ".join(parts))

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is None:
            return
        canvas, art = QtCanvas(painter), self._level_editor.art
        shot, (field, _) = self.preview(pointer), self._starting_field()
        landing = to_scene(field.centre(shot.path.lands))
        # All else is veiled, so that what the shot touches stands out.
        canvas.draw_rect(pieces.rows_area(field.width, field.depth), with_opacity(theme.CANVAS, 0.6))
        pops, falls = (
            [(field.bubbles[c], to_scene(field.centre(c))) for c in cells if c in field.bubbles]
            for cells in (shot.pops, shot.falls)
        )
        pieces.paint_bubbles(canvas, art, [*pops, *falls])
        pieces.ring(canvas, (at for _, at in pops), CREAM)
        pieces.ring(canvas, (at for _, at in falls), _FALLING, "dashed")
        with SpriteBatch(canvas, BUBBLE * 0.6) as batch:
            batch.draw(pieces.bubble_image(art, shot.color, batch.side), *landing)
        pieces.paint_guide(canvas, field, shot.path, shot.color)
        pieces.paint_shooter(canvas, art, field, shot.angle, shot.color, "")
        CaptionPainter(canvas).add(shot.caption, CREAM, (to_scene(shot.path.points[0]) + Vec2(0, BUBBLE * 0.6), BELOW))
