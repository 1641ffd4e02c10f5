"""A bubble field as the player sees it."""

import math
from collections.abc import Sequence
from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import N_, language, tr, trn
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot, Switch
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.view.animation import FieldAnimation
from ofrenda.kinds.bubbles.view.panel import FieldStatus
from ofrenda.kinds.bubbles.view.pieces import CAPTION_SIZE
from ofrenda.rules.events import Event
from ofrenda.rules.second_chances import PlayOn
from ofrenda.scene.project import Project
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.devices import HAND
from ofrenda.view.hud import hud_scale
from ofrenda.view.lessons import balloon_height, lesson_text_size, paint_balloon
from ofrenda.view.presenter import Offer, Presenter
from ofrenda.view.stage import Needs, Stage, arrange
from ofrenda.view.status_panel import GoalStatus, StatusPanel

_PAD_BUTTONS = {"left": "left", "right": "right", "interact": "attack", "attack": "down"}
"""What a gamepad's buttons stand for. A stick that aims is easily pushed up or down, so those do nothing."""


class BubblePresenter(Presenter):
    """Shows a bubble field to the player, and turns input into shots."""

    is_hectic = True

    def __init__(self, node: BubbleField, level: BubbleLevel, project: Project) -> None:
        self.animation = FieldAnimation(level, node.arena, project)
        super().__init__(project, self.animation.area, self.animation.music)
        self._panel = StatusPanel(self.art)
        self._status = FieldStatus(node, self.animation)
        self._staged: tuple[object, Stage] | None = None
        self._has_aimed = False
        """Whether the finger that is down has been above the shooter."""
        self._arena = node.arena
        self._level = level

    @property
    def needs_stick(self) -> bool:
        return False

    @property
    def is_settled(self) -> bool:
        return not self.animation.effects

    def controls(self) -> str:
        if HAND.device == "touch":
            return tr("Drag to aim, and let go to shoot · Tap the next bubble to swap")
        if HAND.device == "mouse":
            return tr("Mouse: aim · Click: shoot · Right click: swap bubbles")
        shoot, swap = ("interact", "attack") if HAND.device == "pad" else ("attack", "down")
        keys = {"left": "left", "right": "right", "shoot": shoot, "swap": swap}
        text = N_("{left} {right}: aim · {shoot}: shoot · {swap}: swap bubbles")
        return tr(text, **{name: key_name(button) for name, button in keys.items()})

    def prompt_area(self, area: Rect) -> Rect:
        return self.stage(area).prompt

    def summary(self) -> str:
        level = self._level
        return tr("Score: {score}", score=level.score) if level.rules.is_puzzle else tr("Gems: {gems}", gems=level.gems)

    def goals(self) -> list[GoalStatus]:
        return self._status.goals()

    def terms(self) -> str:
        shots = self._level.shots_left
        terms = [] if shots is None else [trn("You have {n} shot.", "You have {n} shots.", shots)]
        if shots is None or self._level.rules.row_ticks:
            terms.append(tr("Keep the bubbles above the line."))
        return " ".join(terms)

    def offers(self) -> list[Offer]:
        shots = self._level.second_chance
        return [Offer(trn("{n} more shot", "{n} more shots", shots), tr("Free"), PlayOn())] if shots else []

    def stars(self) -> int | None:
        level = self._level
        return level.stars if level.outcome == "won" and any(level.rules.scoring.stars) else None

    def show(self, events: Sequence[Event]) -> None:
        self.animation.show(events)

    def advance(self, seconds: float) -> None:
        self.animation.advance(seconds)

    def button(self, name: str, down: bool) -> None:
        if HAND.device != "pad":
            self.inputs += self.animation.button(name, down)
        elif name in _PAD_BUTTONS:
            self.inputs += self.animation.button(_PAD_BUTTONS[name], down)

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        if HAND.device == "touch":
            self._has_aimed = False
            self.pointer_moved(point, dragging=True)
        else:
            self.inputs.append(self.animation.click(point, secondary=secondary))

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        if not (HAND.device == "touch" and self.animation.is_by_shooter(point)):
            self._has_aimed = True
            self.animation.aim_at(point)

    def pointer_up(self, point: Vec2) -> None:
        """A finger shoots as it lifts. Down by the shooter it takes its aim back, or swaps if it has not aimed."""
        if HAND.device != "touch":
            return
        if not self.animation.is_by_shooter(point):
            self.animation.aim_at(point)
            self.inputs.append(Shoot(self.animation.angle))
        elif not self._has_aimed:
            self.inputs.append(Switch())

    def stage(self, area: Rect) -> Stage:
        if self._staged is None or self._staged[0] != (area, language()):
            lesson = partial(balloon_height, [each.text for each in self._level.rules.lessons], lesson_text_size(area))
            stage = arrange(area, Needs(self.bounds.size, self._status.now(), lesson))
            self._staged = (area, language()), stage
            smallest = math.ceil(hud.SMALLEST_TEXT * self.bounds.width / stage.level.width)
            self.animation.caption_size = max(CAPTION_SIZE, smallest)
        return self._staged[1]

    def camera(self, window: Vec2) -> Transform:
        place = self.stage(hud.hud_area(window)).level.scaled(hud_scale(window))
        return Transform(place.width / self.bounds.width, *place.top_left.rounded())

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        canvas.set_antialiasing(False)
        canvas.draw_rect(self.bounds, with_opacity("#0b0716", 0.6))
        canvas.set_antialiasing(True)
        canvas.draw_rect(self.bounds.grown(2.5), None, Stroke(skin().frame, 5), radius=6)
        self.animation.paint(canvas)

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        hud.backdrop(canvas, self.art, window, f"arenas/{self._arena}")

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        panel, place, balloon, *_ = self.stage(area)
        self._panel.paint(canvas, self._status.now(), panel)
        if lesson := self._level.lesson:
            paint_balloon(canvas, lesson.text, balloon, lesson_text_size(area))

        # Prizes fly from the field to the panel, so they are drawn over it.
        to_hud = Transform(place.width / self.bounds.width, *place.top_left)
        counters = [to_hud.inverse().map(panel.goal_picture(index).center) for index in range(len(panel.goals))]
        last_figure = to_hud.inverse().map([panel.title, *panel.figures][-1].center)
        self.animation.counter = counters.pop() if self._level.rules.gems.target else last_figure
        self.animation.goal_counters = counters
        with canvas.saved():
            canvas.transform(to_hud)
            self.animation.paint_effects(canvas)
