"""Try mode: a copy of the field is played in the viewport."""

from PySide6.QtCore import QObject, QPointF, Signal

from ofrenda.audio.output import audio
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.level import BubbleLevel, BubbleRules
from ofrenda.kinds.bubbles.view.animation import FieldAnimation
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, whole_area
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import from_qpoint
from ofrenda.rules.actions import Action
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda.theme.palette import CREAM, MARIGOLD
from ofrenda.view.hud import outlined_text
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
        self.animation.counter = Vec2(
            BUBBLE * 0.6, whole_area(rules.painted.width, rules.painted.depth).bottom - BUBBLE * 0.8
        )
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
        if self.level.outcome == "playing":
            return tr("Click to shoot; right click swaps bubbles") if self.is_playing else tr("Paused")
        return tr("You won!") if self.level.outcome == "won" else self.level.loss_message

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
        animation = self.animation
        animation.paint(canvas)
        with SpriteBatch(canvas, BUBBLE * 0.8) as batch:
            batch.draw(animation.art.image("bubbles/star", batch.side), *animation.counter)
        outlined_text(
            canvas, animation.counter + Vec2(BUBBLE * 0.95, 0), str(animation.gems_counted), BUBBLE * 0.55, CREAM
        )
        animation.paint_effects(canvas)
        if self.level.outcome != "playing":
            middle = whole_area(self.level.field.width, self.level.field.depth).center
            outlined_text(
                canvas,
                middle,
                tr("You won!") if self.level.outcome == "won" else tr("Not this time"),
                BUBBLE,
                MARIGOLD,
            )


class FieldTrialTool(Tool):
    """The pointer and keys in a bubble field's Try mode."""

    def __init__(self, trial: FieldTrial) -> None:
        self._trial = trial

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._trial.inputs.append(self._trial.animation.click(from_qpoint(point), secondary=secondary))
        self._trial.play()

    def button(self, name: str, down: bool) -> bool:
        self._trial.inputs += self._trial.animation.button(name, down)
        self._trial.play()
        return True
