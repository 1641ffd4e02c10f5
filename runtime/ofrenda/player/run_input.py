"""From keys, gamepads, the mouse and fingers to a presenter."""

from collections.abc import Collection, Hashable

from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.level_kind import kind_of
from ofrenda.player.held_buttons import HeldButtons
from ofrenda.player.run_view import RunView
from ofrenda.player.screen import KeyEvent, PadEvent, PointerEvent
from ofrenda.player.touch_controls import TouchControls
from ofrenda.rules.buttons import ACTION_BUTTONS
from ofrenda.view.bindings import KEY_MAP, button_for_pad
from ofrenda.view.hud import hud_area, hud_scale


class RunInput:
    """Passes a run's input to its presenter. Every device presses the same buttons, so replays know of no device."""

    def __init__(self, view: RunView) -> None:
        self.buttons = HeldButtons()
        self.touch = TouchControls()
        self._view = view
        self._press: PointerEvent | None = None
        """How the one pointer that the presenter follows went down."""

    @property
    def _own_buttons(self) -> list[str]:
        """All that the level's kind reads, but for the directions."""
        return [*ACTION_BUTTONS, *kind_of(self._view.run.node).buttons]

    def _hold(self, holder: Hashable, buttons: Collection[str]) -> None:
        for button, is_down in self.buttons.hold(holder, buttons):
            self._view.presenter.button(button, is_down)

    def key(self, event: KeyEvent) -> None:
        button = KEY_MAP.button_for(event.key, in_menu=self._view.presenter.shows_menu)
        if not event.is_repeat:
            self._hold(event.key, {button} if button and event.is_down else ())

    def pad(self, event: PadEvent) -> None:
        presenter = self._view.presenter
        button = button_for_pad(event.button, self._own_buttons, in_menu=presenter.shows_menu)
        if not event.is_repeat:
            self._hold(("pad", event.button), {button} if button and event.is_down else ())
        elif button and presenter.has_cursor:
            self._hold(("pad", event.button), ())
            self._hold(("pad", event.button), {button})

    def arrange_touch(self, area: Rect) -> None:
        presenter = self._view.presenter
        buttons = {name: look for name in self._own_buttons if (look := presenter.touch_button(name))}
        self.touch.arrange(area, buttons, diagonals=presenter.walks_freely)

    def pointer(self, event: PointerEvent, window: Vec2) -> None:
        if event.finger is None or not self._work_controls(event, event.finger, window):
            self._point(event, self._view.presenter.camera(window).inverse().map(event.point))

    def _work_controls(self, event: PointerEvent, finger: int, window: Vec2) -> bool:
        """Returns whether the finger is on the stick or on a button."""
        scale = hud_scale(window)
        buttons: Collection[str] | None = None
        if self.touch.holds(finger) and event.phase in ("down", "move"):
            buttons = self.touch.move(finger, event.point / scale)
        elif self.touch.holds(finger):
            self.touch.lift(finger)
            buttons = ()
        elif event.phase == "down" and self._view.presenter.needs_stick:
            self.arrange_touch(hud_area(window))
            buttons = self.touch.press(finger, event.point / scale)
        if buttons is not None and (self._view.presenter.needs_stick or not buttons):  # or it would move a cursor
            self._hold(("finger", finger), buttons)
        return buttons is not None

    def _point(self, event: PointerEvent, point: Vec2) -> None:
        presenter, press = self._view.presenter, self._press
        if press and press.finger != event.finger:
            return
        if event.phase == "down":
            if not event.is_secondary:
                self._press = event
            presenter.pointer_down(point, secondary=event.is_secondary)
        elif event.phase == "move" and (press or event.finger is None):
            presenter.pointer_moved(point, dragging=press is not None)
        elif press and event.phase == "up":
            self._press = None
            presenter.pointer_up(point)
        else:
            self.drop_pointer()

    def drop_pointer(self) -> None:
        if self._press:
            self._press = None
            self._view.presenter.pointer_cancelled()

    def release_all(self) -> None:
        self.drop_pointer()
        self.touch.lift_all()
        for button in self.buttons.release_all():
            self._view.presenter.button(button, False)
