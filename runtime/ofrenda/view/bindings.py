"""Which keys and which of a gamepad's buttons press the rules' buttons. The player's settings change the keys."""

import re
from collections.abc import Iterable, Mapping

from ofrenda.i18n import N_, tr
from ofrenda.rules.buttons import BUTTONS, DIRECTIONS, Button
from ofrenda.view.devices import HAND

Key = str
"""A key's name, as the settings file has it: `A`, `Ñ`, `Up`, `Space`, `Return`, `Esc`, `Control`, `PgUp`, `F2`.

A key that has no name is `#` and the platform's number for it.
"""


_MENU_KEYS = {
    "Up": "up",
    "Down": "down",
    "Left": "left",
    "Right": "right",
    "D": "details",
    "G": "give",
    "Esc": "back",
    "Backspace": "back",
}
"""What these keys press in a level's own menu, whatever the settings say."""
_RESERVED_KEYS = frozenset({"Esc", "F2", "F8", "F11"})
_KEY_LABELS = {
    "Up": "↑",
    "Down": "↓",
    "Left": "←",
    "Right": "→",
    "Space": N_("Space bar"),
    "Return": "Enter",
    "Control": "Ctrl",
}
_MENU_PAD_BUTTONS = {"west": "details", "north": "give", "east": "back"}
_PAD_LABELS = {
    "south": "A",
    "east": "B",
    "west": "X",
    "north": "Y",
    "select": "Select",
    "start": "Start",
    "left_shoulder": "LB",
    "right_shoulder": "RB",
    "left_trigger": "LT",
    "right_trigger": "RT",
    "left_stick": "L3",
    "right_stick": "R3",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


class KeyNames:
    """How a platform reads and shows the names of its keys. This one takes any name as it stands."""

    def __init__(self, *, is_mac: bool = False) -> None:
        self.stand_ins: dict[Key, Key] = {"Control": "Shift"} if is_mac else {}
        """The keys that a game cannot have here, and the one that takes the place of each.

        On a Mac, Command with Q quits and with Space searches, and Control with an arrow changes the desktop.
        """

    def parse(self, written: str | int) -> Key | None:
        """The key that a settings file means, or None if there is no such key."""
        if isinstance(written, int):
            return f"#{written}"
        return written.upper() if len(written) == 1 else written or None

    def label(self, key: Key) -> str:
        return key


class KeyMap:
    """The key of each button."""

    def __init__(self, buttons: Mapping[str, Button]) -> None:
        self.buttons = buttons
        self.names = KeyNames()
        self._rebound: dict[str, Key] = {}

    def _key(self, button: str) -> Key:
        return self._rebound.get(button) or self._usual_key(button)

    def _usual_key(self, button: str) -> Key:
        key = self.buttons[button].key
        return self.names.stand_ins.get(key, key)

    def button_for(self, key: Key, *, in_menu: bool = False) -> str | None:
        """In a level's own menu the spare keys do not move, so that D can show details."""
        if in_menu and key in _MENU_KEYS:
            return _MENU_KEYS[key]
        if (bound := self._bound_to(key)) or in_menu:
            return bound
        return next((name for name, button in self.buttons.items() if key and button.spare_key == key), None)

    def key_label(self, button: str) -> str:
        """What the player calls the key of `button`."""
        key = self._key(button) if button in self.buttons else ""
        key = key or next(key for key, pressed in _MENU_KEYS.items() if pressed == button)
        return tr(_KEY_LABELS[key]) if key in _KEY_LABELS else self.names.label(key)

    def rebind(self, button: str, key: Key) -> bool:
        """Returns whether `key` may be bound. A button that had it gets the old key of `button`."""
        if not key or key in _RESERVED_KEYS or key in self.names.stand_ins:
            return False
        if other := self._bound_to(key):
            self._rebound[other] = self._key(button)
        self._rebound[button] = key
        return True

    def changes(self) -> dict[str, str | int]:
        """The keys that are not the usual ones, for the settings file."""
        changed = {button: key for button in self.buttons if (key := self._key(button)) != self._usual_key(button)}
        return {button: key if (number := key_number(key)) is None else number for button, key in changed.items()}

    def load(self, changes: Mapping[str, object]) -> None:
        """Use the usual keys, but for `changes`. One that cannot be understood is left out."""
        self._rebound.clear()
        for button, written in changes.items():
            if button in self.buttons and isinstance(written, str | int) and (key := self.names.parse(written)):
                self.rebind(button, key)

    def _bound_to(self, key: Key) -> str | None:
        return next((button for button in self.buttons if self._key(button) == key), None)


KEY_MAP = KeyMap(BUTTONS)
"""The keys in force."""


def button_for_pad(pad_button: str, own: Iterable[str], *, in_menu: bool) -> str | None:
    """What a gamepad's button presses, in a level that has those buttons of its `own` besides the directions."""
    if in_menu and pad_button in _MENU_PAD_BUTTONS:
        return _MENU_PAD_BUTTONS[pad_button]
    return next((name for name in (*DIRECTIONS, *own) if BUTTONS[name].pad == pad_button), None)


def key_name(button: str) -> str:
    """What the player presses for `button`, on the device in hand."""
    if HAND.device == "pad":
        in_menu = next((pad for pad, name in _MENU_PAD_BUTTONS.items() if name == button), None)
        return _PAD_LABELS.get(in_menu or BUTTONS[button].pad) or KEY_MAP.key_label(button)
    if HAND.device == "touch" and button in BUTTONS:
        return tr(BUTTONS[button].label)
    return KEY_MAP.key_label(button)


def arrows_name(*, in_menu: bool = False) -> str:
    """What the player moves with, on the device in hand."""
    if HAND.device in ("pad", "touch"):
        return tr("Stick")
    keys = [KEY_MAP.key_label(direction) for direction in DIRECTIONS]
    if not in_menu and keys != ["↑", "↓", "←", "→"]:
        return " ".join(keys)
    has_spares = all(KEY_MAP.button_for(BUTTONS[name].spare_key, in_menu=in_menu) == name for name in DIRECTIONS)
    return tr("Arrows or WASD") if has_spares else tr("Arrows")


def pause_name() -> str:
    return {"pad": _PAD_LABELS["start"], "touch": tr("the pause button")}.get(HAND.device, "Esc")


def with_key_names(text: str, on_screen: Mapping[str, str] | None = None) -> str:
    """A designer's text, in which `{attack}` and the like name what to press. Any other braces stay as they are.

    `on_screen` describes the buttons that a touch screen shows as pictures.
    """

    def name(found: re.Match[str]) -> str:
        if HAND.device == "touch" and on_screen and found[1] in on_screen:
            return tr(on_screen[found[1]])
        if found[1] in BUTTONS:
            return key_name(found[1])
        if found[1] == "arrows":
            return arrows_name()
        return pause_name() if found[1] == "pause" else found[0]

    return re.sub(r"\{(\w+)\}", name, text)


def key_number(key: Key) -> int | None:
    """The platform's number for a key that has no name."""
    return int(key[1:]) if re.fullmatch(r"#[0-9]+", key) else None
