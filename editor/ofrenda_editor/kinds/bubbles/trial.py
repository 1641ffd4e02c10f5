"""Try mode: a copy of the field is played in the viewport."""

from PySide6.QtCore import QObject, QPointF, Signal

from ofrenda.audio.output import audio
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.view.animation import FieldAnimation
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, view_offset
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import from_qpoint
from ofrenda.rules.actions import Action
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda.theme.palette import CREAM, MARIGOLD
from ofrenda.view.hud import label, outlined_text
from ofrenda.view.lessons import lesson_text
from ofrenda_editor.viewport.level_editor import Tool


class FieldTrial(QObject):
    """A bubble field's Try mode: a copy of the level, running in real time."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.inputs: list[Action] = []
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)

    def begin(self, rules: BubbleRules, seed: int, arena: str, project: Project) -> None:
        self.level = BubbleLevel(rules, seed)
        self.animation = FieldAnimation(self.level, arena, project)
        self.animation.counter = Vec2(BUBBLE * 0.6, self.animation.area.bottom - BUBBLE * 0.8)
        self.animation.goal_counters = [Vec2(-2.9, 0.6 + 1.1 * n) * BUBBLE for n in range(len(rules.goals))]
        self._corner = view_offset(self.level.field)
        """A field that scrolls is played where its first view lies."""
        self.inputs = []
        self.play()

    @property
    def is_playing(self) -> bool:
        return self._clock.is_running

    @property
    def seconds(self) -> float:
        """The time on the gem clock."""
        return self.level.clock / TICKS_PER_SECOND

    def caption(self) -> str:
        if self.is_playing and self.level.lesson and (text := lesson_text(self.level.lesson.text)):
            return text
        if self.level.outcome == "playing":
            return tr("Click to shoot; right click swaps bubbles") if self.is_playing else tr("Paused")
        return tr("You won!") if self.level.outcome == "won" else self.level.loss_message

    def point_in_view(self, point: QPointF) -> Vec2:
        return from_qpoint(point) - self._corner

    @property
    def area(self) -> Rect:
        """The part of the scene in which it is played."""
        return self.animation.area.translated(self._corner)

    def play(self) -> None:
        self._clock.start()
        self.animation.sounds.loop(self.animation.music)
        self.changed.emit()

    def pause(self) -> None:
        self._clock.stop()
        audio().loop(None)
        self.changed.emit()

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.play()

    def advance(self, seconds: float) -> None:
        for _ in range(self._clock.ticks_in(seconds)):
            inputs, self.inputs = self.inputs, []
            self.animation.show(self.level.tick(inputs))
        self.animation.advance(seconds)
        if self.level.outcome != "playing" and not self.animation.effects:
            self.pause()
        self.changed.emit()

    def paint(self, canvas: Canvas) -> None:
        animation, level = self.animation, self.level
        with canvas.saved():
            canvas.translate(*self._corner)
            animation.paint(canvas)
            if level.rules.has_gems:
                self._paint_counter(canvas, animation.counter, "bubbles/star", str(animation.gems_counted))
            for goal, progress, at in zip(level.goals, level.progress(), animation.goal_counters, strict=True):
                self._paint_counter(canvas, at, goal.picture, f"{min(max(progress, 0), goal.target)}/{goal.target}")
            animation.paint_effects(canvas)
            if level.outcome != "playing":
                self._paint_ending(canvas)

    def _paint_counter(self, canvas: Canvas, at: Vec2, picture: str, count: str) -> None:
        with SpriteBatch(canvas, BUBBLE * 0.8) as batch:
            batch.draw(self.animation.bubbles.icon(picture, batch.side), *at)
        label(
            canvas,
            Rect(at.x + BUBBLE * 0.5, at.y - BUBBLE / 2, BUBBLE * 2.2, BUBBLE),
            count,
            BUBBLE * 0.5,
            CREAM,
            "left",
        )

    def _paint_ending(self, canvas: Canvas) -> None:
        level, middle = self.level, self.animation.area.center
        outlined_text(
            canvas, middle, tr("You won!") if level.outcome == "won" else tr("Not this time"), BUBBLE, MARIGOLD
        )
        if level.outcome == "won" and any(level.rules.scoring.stars):
            with SpriteBatch(canvas, BUBBLE * 1.2) as batch:
                for index in range(3):
                    star = self.animation.art.image("hud/star" if index < level.stars else "hud/star_empty", batch.side)
                    batch.draw(star, *(middle + Vec2(index - 1, 1.1) * BUBBLE * 1.3))


class FieldTrialTool(Tool):
    """The pointer and keys in a bubble field's Try mode."""

    def __init__(self, trial: FieldTrial) -> None:
        self._trial = trial

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._trial.inputs.append(self._trial.animation.click(self._trial.point_in_view(point), secondary=secondary))
        self._trial.play()

    def button(self, name: str, down: bool) -> bool:
        self._trial.inputs += self._trial.animation.button(name, down)
        self._trial.play()
        return True
