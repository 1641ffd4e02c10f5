"""A bubble field as the player sees it."""

from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.tokens import color_of
from ofrenda.kinds.bubbles.view.animation import FieldAnimation
from ofrenda.kinds.bubbles.view.pieces import GOLD, whole_area
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.theme.palette import CREAM, LAVENDER, MARIGOLD, PINK
from ofrenda.view import hud
from ofrenda.view.hud import hud_scale
from ofrenda.view.presenter import Presenter

_PANEL_HEIGHT = 270
_TOP, _BOTTOM = 20, 54


class BubblePresenter(Presenter):
    """Shows a bubble field to the player, and turns input into shots."""

    is_hectic = True

    def __init__(self, node: BubbleField, level: BubbleLevel, project: Project) -> None:
        self.animation = FieldAnimation(level, node.arena, project)
        super().__init__(project, whole_area(*node.extent), self.animation.music)
        self._title = node.display_title
        self._arena = node.arena
        self._level = level

    @property
    def is_settled(self) -> bool:
        return not self.animation.effects

    def controls(self) -> str:
        return tr("Mouse or ← →: aim · Click or Space: shoot · Right click or ↓: swap bubbles")

    def summary(self) -> str:
        return tr("Gems: {gems}", gems=self._level.gems)

    def show(self, events: Sequence[Event]) -> None:
        self.animation.show(events)

    def advance(self, seconds: float) -> None:
        self.animation.advance(seconds)

    def button(self, name: str, down: bool) -> None:
        self.inputs += self.animation.button(name, down)

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        self.inputs.append(self.animation.click(point, secondary=secondary))

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        self.animation.aim_at(point)

    def _layout(self, area: Vec2) -> tuple[Rect, Rect]:
        return hud.panel_beside(area, _PANEL_HEIGHT, self.bounds.size, _TOP, _BOTTOM)

    def camera(self, window: Vec2) -> Transform:
        scale = hud_scale(window)
        _, place = self._layout(window / scale)
        zoom = place.width * scale / self.bounds.width
        return Transform(zoom, round(place.x * scale), round(place.y * scale))

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        canvas.set_antialiasing(False)
        canvas.draw_rect(self.bounds, with_opacity("#0b0716", 0.6))
        canvas.set_antialiasing(True)
        canvas.draw_rect(self.bounds.grown(2.5), None, Stroke("#b8741f", 5), radius=6)
        self.animation.paint(canvas)

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        hud.backdrop(canvas, self.art, window, f"arenas/{self._arena}")

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        level, animation = self._level, self.animation
        panel, place = self._layout(area.size)
        hud.panel(canvas, panel)
        x, y, width = panel.x + 18, panel.y, panel.width - 36
        hud.label(canvas, Rect(x, y + 14, width, 34), self._title, 21, MARIGOLD)
        star, target = Rect(x, y + 84, 56, 56), level.rules.gems.target
        hud.label(canvas, Rect(x, y + 58, width, 20), tr("Gems"), 15, LAVENDER)
        hud.icon(canvas, self.art, star, "bubbles/star")
        count = f"{animation.gems_counted} / {target}" if target else str(animation.gems_counted)
        hud.label(canvas, Rect(x + 62, y + 84, width - 62, 56), count, 36, CREAM)
        if target:
            hud.bar(canvas, Rect(x, y + 150, width, 12), animation.gems_counted / target, GOLD)
        else:
            left = sum(color_of(token) is not None for token in level.field.bubbles.values())
            hud.label(canvas, Rect(x, y + 144, width, 24), tr("Left to clear: {n}", n=left), 16)
        self._paint_row_clock(canvas, Rect(x, y + 190, width, 20))

        # Gems fly from the field to the star, so they are drawn over the panel.
        zoom = place.width / self.bounds.width
        animation.counter = (star.center - place.top_left) / zoom
        with canvas.saved():
            canvas.transform(Transform(zoom, *place.top_left))
            animation.paint_effects(canvas)

    def _paint_row_clock(self, canvas: Canvas, line: Rect) -> None:
        period, left = self._level.rules.row_ticks, max(0, self._level.next_row - self._level.clock)
        seconds = self._level.seconds_to_row
        hud.label(canvas, line, tr("New row in {n} s", n=seconds) if period else tr("No new rows"), 15, LAVENDER)
        if period:
            hud.bar(canvas, Rect(line.x, line.y + 30, line.width, 12), left / period, PINK)
