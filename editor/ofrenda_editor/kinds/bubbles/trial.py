"""Try mode: a copy of the field is played in the viewport."""

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QPainter

from ofrenda.bubbles.level import BubbleLevel, FieldRules
from ofrenda.i18n import tr
from ofrenda.rules.actions import Action
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.sound.speaker import speaker
from ofrenda.view import art
from ofrenda.view.bubbles.pieces import BUBBLE, whole_area
from ofrenda.view.bubbles.show import FieldShow
from ofrenda.view.clock import FrameClock
from ofrenda.view.drawing import CREAM, MARIGOLD, Stamper, outlined_text
from ofrenda_editor.viewport.stage import Tool


class FieldTrial(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.inputs: list[Action] = []
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)

    def begin(self, rules: FieldRules, seed: int, arena: str) -> None:
        self.level = BubbleLevel(rules, seed)
        self.show = FieldShow(self.level, arena)
        corner = whole_area(rules.painted.width, rules.painted.depth).bottomLeft()
        self.show.counter = corner + QPointF(BUBBLE * 0.6, -BUBBLE * 0.8)
        self.inputs = []
        self.play()

    @property
    def is_playing(self) -> bool:
        return self._clock.is_running

    @property
    def seconds(self) -> float:
        """On the gem clock."""
        return self.level.clock / TICKS_PER_SECOND

    def caption(self) -> str:
        if self.level.outcome == "playing":
            return tr("Click to shoot; right click swaps bubbles") if self.is_playing else tr("Paused")
        return tr("You won!") if self.level.outcome == "won" else self.level.loss_message

    def play(self) -> None:
        self._clock.start()
        speaker().loop(self.show.music)
        self.changed.emit()

    def pause(self) -> None:
        self._clock.stop()
        speaker().loop(None)
        self.changed.emit()

    def toggle(self) -> None:
        (self.pause if self.is_playing else self.play)()

    def advance(self, seconds: float) -> None:
        for _ in range(self._clock.ticks_in(seconds)):
            inputs, self.inputs = self.inputs, []
            self.show.show(self.level.tick(inputs))
        self.show.advance(seconds)
        if self.level.outcome != "playing" and not self.show.effects:
            self.pause()
        self.changed.emit()

    def paint(self, painter: QPainter) -> None:
        show = self.show
        show.paint(painter)
        with Stamper(painter, BUBBLE * 0.8) as stamper:
            stamper.stamp(art.pixmap("bubbles/star", stamper.side), show.counter.x(), show.counter.y())
        outlined_text(painter, show.counter + QPointF(BUBBLE * 0.95, 0), str(show.gems_counted), BUBBLE * 0.55, CREAM)
        show.paint_effects(painter)
        if self.level.outcome != "playing":
            middle = whole_area(self.level.field.width, self.level.field.depth).center()
            outlined_text(
                painter,
                middle,
                tr("You won!") if self.level.outcome == "won" else tr("Not this time"),
                BUBBLE,
                MARIGOLD,
            )


class FieldTrialTool(Tool):
    def __init__(self, trial: FieldTrial) -> None:
        self._trial = trial

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._trial.inputs.append(self._trial.show.click(point, secondary=secondary))
        self._trial.play()

    def button(self, name: str, down: bool) -> bool:
        self._trial.inputs += self._trial.show.button(name, down)
        self._trial.play()
        return True
