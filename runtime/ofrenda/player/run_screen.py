"""The screen on which a run is played."""

from collections.abc import Callable, Sequence

from ofrenda.audio.output import audio
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.run import Run
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform
from ofrenda.player.keyboard import Keyboard
from ofrenda.player.run_view import RunView, hud_space
from ofrenda.player.screen import KeyEvent, PointerEvent, Screen
from ofrenda.player.timestep import FixedTimestep
from ofrenda.replay.recording import Recorder
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.level import TICKS_PER_SECOND, Level
from ofrenda.theme.palette import LAVENDER
from ofrenda.view import hud
from ofrenda.view.bindings import KEY_MAP
from ofrenda.view.presenter import Presenter

_PAUSE_BEFORE_END = 0.6
_DIRECTIONS = ("up", "down", "left", "right")


class RunScreen(Screen):
    """Runs a recorded run's ticks, draws it, and passes the pointer and the keys to its presenter."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.recorder = recorder
        self.hint = ""
        """Shown after the level's own controls."""
        self.is_running = False
        self.is_frozen = False
        """Held by the editor: ticks pass only through `step`."""
        self.on_ended: Callable[[], object] = lambda: None
        """The level is won or lost, and has been seen to be."""
        self.on_level_changed: Callable[[], object] = lambda: None
        self.on_failed: Callable[[OfrendaError], object] = lambda error: None
        """The next scene cannot be played."""
        self._view = RunView(recorder.run)
        self._keyboard = Keyboard()
        self._timestep = FixedTimestep()
        self._since_end = 0.0
        self._pressing: set[int | None] = set()

    @property
    def run(self) -> Run:
        return self._view.run

    @property
    def level(self) -> Level:
        return self._view.level

    @property
    def presenter(self) -> Presenter:
        return self._view.presenter

    @property
    def reads_buttons(self) -> bool:
        return Press in self.run.node.actions

    # Time

    @property
    def is_animating(self) -> bool:
        return self.is_running

    def resume(self) -> None:
        self.is_running = True
        self.presenter.sounds.loop(self.presenter.music)
        self.on_change()

    def pause(self) -> None:
        self.is_running = False
        audio().loop(None)

    def advance(self, seconds: float) -> None:
        if not self.is_frozen:
            self._play(self._timestep.ticks_in(seconds), seconds)

    def step(self) -> None:
        self._play(1, 1 / TICKS_PER_SECOND)

    def _play(self, ticks: int, seconds: float) -> None:
        for _ in range(ticks):
            if not self.tick(self.presenter.take_inputs()):
                return
        self.presenter.advance(seconds)
        self.on_change()
        if self.level.outcome == "playing":
            self._since_end = 0
        elif self.presenter.is_settled:
            self._since_end += seconds
            if self._since_end >= _PAUSE_BEFORE_END:
                self.on_ended()

    def tick(self, inputs: Sequence[Action]) -> bool:
        """Returns whether play can go on."""
        try:
            events = self.recorder.tick(inputs)
        except OfrendaError as error:
            self.on_failed(error)
            return False
        if self._view.follow(self.run, events):
            self._enter_level()
        return True

    def _enter_level(self) -> None:
        self._since_end = 0
        if self.reads_buttons:  # a hero who walks through an exit walks on
            for button in sorted(self._keyboard.held & set(_DIRECTIONS)):
                self.presenter.button(button, True)
        if self.is_running:
            self.presenter.sounds.loop(self.presenter.music)
        self.on_change()
        self.on_level_changed()

    def release_recorded_buttons(self) -> None:
        """For a run that was left with buttons down, which nobody is holding now."""
        if self.reads_buttons:
            self.tick([Release(button) for button in (*_DIRECTIONS, "attack", "magic")])

    # Drawing

    def camera(self) -> Transform:
        return self.presenter.camera(self.size)

    def paint(self, canvas: Canvas) -> None:
        self.presenter.paint_frame(canvas, self.size, self.camera())
        with hud_space(canvas, self.size) as area:
            self.presenter.paint_hud(canvas, area)
            self._paint_controls(canvas, area)

    def _paint_controls(self, canvas: Canvas, area: Rect) -> None:
        hint = "" if self.presenter.shows_menu else self.hint
        if text := " · ".join(filter(None, (self.presenter.controls(), hint))):
            width = min(hud.label_width(text, 13) + 32, area.width)
            strip = Rect((area.width - width) / 2, area.height - 40, width, 28)
            hud.panel(canvas, strip)
            hud.label(canvas, strip, text, 13, LAVENDER)

    # Input

    def claims(self, event: KeyEvent) -> bool:
        # Ctrl casts a spell, so Ctrl+W is a hero who casts while walking up.
        is_button = KEY_MAP.button_for(event.key, in_menu=self.presenter.shows_menu) is not None
        return is_button and (self.reads_buttons or not event.modifiers)

    def key(self, event: KeyEvent) -> None:
        if event.is_repeat:
            return
        if button := self._keyboard.change(event.key, event.is_down, in_menu=self.presenter.shows_menu):
            self.presenter.button(button, event.is_down)

    def pointer(self, event: PointerEvent) -> None:
        point = self.camera().inverse().map(event.point)
        if event.is_secondary:
            self.presenter.pointer_down(point, secondary=True)
        elif event.phase == "down" and self._pressing <= {event.finger}:
            self._pressing = {event.finger}
            self.presenter.pointer_down(point, secondary=False)
        elif event.phase == "move" and self._pressing <= {event.finger}:
            self.presenter.pointer_moved(point, dragging=bool(self._pressing))
        elif event.finger in self._pressing:
            self._pressing.clear()
            if event.phase == "up":
                self.presenter.pointer_up(point)

    def focus_lost(self) -> None:
        self._pressing.clear()
        for button in self._keyboard.release_all():  # or the hero would walk on for ever
            self.presenter.button(button, False)
