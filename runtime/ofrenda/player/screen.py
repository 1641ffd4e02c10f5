"""The view in which a run is played: it runs the ticks, and passes the mouse and keys to the presenter."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from ofrenda.game.recording import Recorder
from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.player.keys import Keyboard
from ofrenda.player.run_view import RunView
from ofrenda.problems import OfrendaError
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.sound.speaker import speaker
from ofrenda.theme.palette import LAVENDER
from ofrenda.view import hud
from ofrenda.view.bindings import button_of

_PAUSE_BEFORE_END = 0.6
_DIRECTIONS = ("up", "down", "left", "right")


class Screen(RunView):
    ended = Signal()
    """The level is won or lost, and has been seen to be."""
    level_changed = Signal()
    failed = Signal(object)
    """An `OfrendaError`: the next scene cannot be played."""

    def __init__(self, recorder: Recorder, hint: str, parent: QWidget | None = None) -> None:
        super().__init__(recorder.run, parent)
        self.recorder = recorder
        self.hint = hint
        """Shown after the level's own controls."""
        self.is_frozen = False
        """Held by the editor: ticks pass only through `step`."""
        self._keyboard = Keyboard()
        self._since_end = 0.0
        self.setMouseTracking(True)
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)

    @property
    def reads_buttons(self) -> bool:
        return Press in self.run.node.actions

    @property
    def is_running(self) -> bool:
        return self._clock.is_running

    def let_go(self) -> None:
        """For a run that was left with buttons down, which nobody is holding now."""
        if self.reads_buttons:
            self.tick([Release(button) for button in (*_DIRECTIONS, "attack", "magic")])

    def resume(self) -> None:
        self._clock.start()
        self.presenter.sounds.loop(self.presenter.music)
        self.setFocus()

    def pause(self) -> None:
        self._clock.stop()
        speaker().loop(None)

    def advance(self, seconds: float) -> None:
        if not self.is_frozen:
            self._play(self._clock.ticks_in(seconds), seconds)

    def step(self) -> None:
        self._play(1, 1 / TICKS_PER_SECOND)

    def _play(self, ticks: int, seconds: float) -> None:
        for _ in range(ticks):
            if not self.tick(self.presenter.take_inputs()):
                return
        self.animate(seconds)
        if self.level.outcome != "playing" and self.presenter.is_settled:
            self._since_end += seconds
            if self._since_end >= _PAUSE_BEFORE_END:
                self.ended.emit()

    def tick(self, inputs: Sequence[Action]) -> bool:
        """Returns whether play can go on."""
        try:
            events = self.recorder.tick(inputs)
        except OfrendaError as error:
            self.failed.emit(error)
            return False
        if self.follow(self.run, events):
            self._since_end = 0
            if self.reads_buttons:  # a hero who walks through an exit walks on
                for button in sorted(self._keyboard.held & set(_DIRECTIONS)):
                    self.presenter.button(button, True)
            if self.is_running:
                self.presenter.sounds.loop(self.presenter.music)
            self.level_changed.emit()
        return True

    def paint_hud(self, canvas: QtCanvas, area: Rect) -> None:
        super().paint_hud(canvas, area)
        text = " · ".join(filter(None, (self.presenter.controls(), "" if self.presenter.shows_menu else self.hint)))
        width = min(hud.label_width(text, 13) + 32, area.width)
        strip = Rect((area.width - width) / 2, area.height - 40, width, 28)
        if text:
            hud.panel(canvas, strip)
            hud.label(canvas, strip, text, 13, LAVENDER)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            secondary = event.button() == Qt.MouseButton.RightButton
            self.presenter.pointer_down(self.camera().inverse().map(from_qpoint(event.position())), secondary=secondary)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dragging = bool(event.buttons() & Qt.MouseButton.LeftButton)
        self.presenter.pointer_moved(self.camera().inverse().map(from_qpoint(event.position())), dragging=dragging)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Ctrl casts a spell, so Ctrl+W is a hero who casts while walking up.
            is_button = button_of(event.key(), in_menu=self.presenter.shows_menu) is not None
            event.setAccepted(is_button and (self.reads_buttons or not event.modifiers()))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._key(event, True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._key(event, False)

    def focusNextPrevChild(self, next: bool) -> bool:
        return False  # Tab is a button

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Another window will get the releases, and the hero would walk on for ever.
        for button in self._keyboard.release_all():
            self.presenter.button(button, False)

    def _key(self, event: QKeyEvent, down: bool) -> None:
        in_menu = self.presenter.shows_menu
        if not event.isAutoRepeat() and (button := self._keyboard.change(event.key(), down, in_menu=in_menu)):
            self.presenter.button(button, down)
