"""The screen on which a run is played."""

from collections.abc import Callable, Sequence

from ofrenda.audio.output import audio
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.run import Retried, Run
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.i18n import tr
from ofrenda.player.run_input import RunInput
from ofrenda.player.run_view import RunView, hud_space
from ofrenda.player.screen import KeyEvent, PadEvent, PointerEvent, Screen
from ofrenda.player.timestep import FixedTimestep
from ofrenda.replay.recording import Recorder
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.rules.level import TICKS_PER_SECOND, Level
from ofrenda.view import hud
from ofrenda.view.bindings import KEY_MAP, pause_name
from ofrenda.view.devices import HAND
from ofrenda.view.presenter import Presenter
from ofrenda.view.prompts import SEPARATOR, paint_prompt

_PAUSE_BEFORE_END = 0.6


class RunScreen(Screen):
    """Runs a recorded run's ticks, draws it, and passes the player's input to its presenter."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.recorder = recorder
        self.on_pause: Callable[[], object] | None = None
        """If it is set, the screen has a button that calls it."""
        self.is_running = False
        self.is_frozen = False
        """Held by the editor: ticks pass only through `step`."""
        self.on_ended: Callable[[], object] = lambda: None
        """The level is won or lost, and has been seen to be."""
        self.on_level_changed: Callable[[], object] = lambda: None
        self.on_arrived: Callable[[], object] = lambda: None
        """The level has changed, and not just to another attempt."""
        self.on_failed: Callable[[OfrendaError], object] = lambda error: None
        """The next scene cannot be played."""
        self._view = RunView(recorder.run)
        self.input = RunInput(self._view)
        self._timestep = FixedTimestep()
        self._prompt = CachedDrawing()
        self._since_end = 0.0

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
        audio().pause_music()

    def advance(self, seconds: float) -> None:
        if not self.is_frozen:
            self._play(self._timestep.ticks_in(seconds), seconds)

    def step(self) -> None:
        self._play(1, 1 / TICKS_PER_SECOND)

    def _play(self, ticks: int, seconds: float) -> None:
        level = self.level
        if not self.presenter.holds_play:
            for _ in range(ticks):
                if not self.tick(self.presenter.take_inputs()) or self.level is not level:
                    return  # the next level may wait behind its card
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
            if Retried() not in events:
                self.on_arrived()
        return True

    def _enter_level(self) -> None:
        self._since_end = 0
        self.input.drop_pointer()
        if self.reads_buttons:  # a hero who walks through an exit walks on
            for button in sorted(self.input.buttons.held & DIRECTIONS.keys()):
                self.presenter.button(button, True)
        if self.is_running:
            self.presenter.sounds.loop(self.presenter.music)
        self.on_change()
        self.on_level_changed()

    def release_recorded_buttons(self) -> None:
        """For a run that was left with buttons down, which nobody is holding now."""
        if self.reads_buttons:
            self.tick([Release(button) for button in (*DIRECTIONS, "attack", "magic")])

    # Drawing

    def camera(self) -> Transform:
        return self.presenter.camera(self.size)

    def paint(self, canvas: Canvas) -> None:
        self.presenter.paint_frame(canvas, self.size, self.camera())
        with hud_space(canvas, self.size) as area:
            self.presenter.paint_hud(canvas, area)
            self._paint_controls(canvas, area)

    @property
    def _can_pause(self) -> bool:
        return self.on_pause is not None and not self.presenter.shows_menu

    def _paint_controls(self, canvas: Canvas, area: Rect) -> None:
        presenter, parts = self.presenter, [self.presenter.controls()]
        if HAND.device == "touch" and presenter.needs_stick:
            self.input.arrange_touch(area)
            self.input.touch.paint(canvas, presenter.art)
        if self._can_pause:
            hud.icon_button(canvas, presenter.art, hud.corner_button(area), "hud/pause")
            if HAND.device in ("keys", "pad") and not hud.is_small(area):
                parts.append(tr("{key}: menu", key=pause_name()))
        if text := SEPARATOR.join(filter(None, parts)):
            paint_prompt(canvas, presenter.prompt_area(area), text, self._prompt)

    # Input

    @property
    def takes_diagonals(self) -> bool:
        return self.presenter.walks_freely

    def claims(self, event: KeyEvent) -> bool:
        # Where Ctrl casts a spell, Ctrl+W is a hero who casts while walking up.
        is_button = KEY_MAP.button_for(event.key, in_menu=self.presenter.shows_menu) is not None
        is_command = "ctrl" in event.modifiers and KEY_MAP.button_for("Control") is None
        return is_button and not is_command and (self.reads_buttons or not event.modifiers)

    def key(self, event: KeyEvent) -> None:
        self.input.key(event)

    def pad(self, event: PadEvent) -> None:
        self.input.pad(event)

    def pointer(self, event: PointerEvent) -> None:
        button = hud.corner_button(hud.hud_area(self.size)).scaled(hud.hud_scale(self.size))
        if self.on_pause and self._can_pause and event.phase == "down" and button.contains(event.point):
            self.on_pause()
        else:
            self.input.pointer(event, self.size)

    def wheel(self, distance: float) -> None:
        self.presenter.wheel(distance)

    def focus_lost(self) -> None:
        self.input.release_all()  # or the hero would walk on for ever
