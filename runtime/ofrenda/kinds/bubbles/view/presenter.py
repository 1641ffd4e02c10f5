"""A bubble field as the player sees it."""

from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.view.animation import FieldAnimation
from ofrenda.kinds.bubbles.view.panel import FieldPanel
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.view import hud
from ofrenda.view.hud import hud_scale
from ofrenda.view.presenter import GoalProgress, Presenter

_TOP, _BOTTOM = 20, 54


class BubblePresenter(Presenter):
    """Shows a bubble field to the player, and turns input into shots."""

    is_hectic = True

    def __init__(self, node: BubbleField, level: BubbleLevel, project: Project) -> None:
        self.animation = FieldAnimation(level, node.arena, project)
        super().__init__(project, self.animation.area, self.animation.music)
        self._panel = FieldPanel(node.display_title, self.animation)
        self._arena = node.arena
        self._level = level

    @property
    def is_settled(self) -> bool:
        return not self.animation.effects

    def controls(self) -> str:
        return tr("Mouse or ← →: aim · Click or Space: shoot · Right click or ↓: swap bubbles")

    def summary(self) -> str:
        level = self._level
        return tr("Score: {score}", score=level.score) if level.rules.is_puzzle else tr("Gems: {gems}", gems=level.gems)

    def goals(self) -> list[GoalProgress]:
        level, gems_wanted = self._level, self._level.rules.gems.target
        goals = [
            GoalProgress(goal.title, n, goal.target) for goal, n in zip(level.goals, level.progress(), strict=True)
        ]
        return [*goals, GoalProgress(tr("Gems"), level.gems, gems_wanted)] if gems_wanted else goals

    def stars(self) -> int | None:
        level = self._level
        return level.stars if level.outcome == "won" and any(level.rules.scoring.stars) else None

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
        return hud.panel_beside(area, self._panel.height, self.bounds.size, _TOP, _BOTTOM)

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
        panel, place = self._layout(area.size)
        self._panel.paint(canvas, panel)

        # Prizes fly from the field to the panel, so they are drawn over it.
        to_hud = Transform(place.width / self.bounds.width, *place.top_left)
        self.animation.counter = to_hud.inverse().map(self._panel.gem_counter(panel))
        self.animation.goal_counters = list(map(to_hud.inverse().map, self._panel.goal_counters(panel)))
        with canvas.saved():
            canvas.transform(to_hud)
            self.animation.paint_effects(canvas)
