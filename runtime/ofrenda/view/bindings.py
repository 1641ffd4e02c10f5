"""Which keys press which buttons. The player's settings can change them."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from ofrenda.i18n import N_, tr

_Key = Qt.Key

BUTTON_LABELS = {
    "up": N_("Up"),
    "down": N_("Down"),
    "left": N_("Left"),
    "right": N_("Right"),
    "attack": N_("Attack"),
    "magic": N_("Cast a spell"),
    "interact": N_("Interact"),
    "next_weapon": N_("Next weapon"),
    "next_spell": N_("Next spell"),
    "next_hero": N_("Next hero"),
    "inventory": N_("Inventory"),
    "upgrades": N_("Upgrades"),
}
"""The buttons that a player may give another key."""

_RESERVED = frozenset({_Key.Key_Escape, _Key.Key_F2, _Key.Key_F8, _Key.Key_F11})

_DEFAULTS: dict[str, int] = {
    "up": _Key.Key_Up,
    "down": _Key.Key_Down,
    "left": _Key.Key_Left,
    "right": _Key.Key_Right,
    "attack": _Key.Key_Space,
    "magic": _Key.Key_Control,
    "interact": _Key.Key_Return,
    "next_weapon": _Key.Key_Q,
    "next_spell": _Key.Key_E,
    "next_hero": _Key.Key_Tab,
    "inventory": _Key.Key_I,
    "upgrades": _Key.Key_U,
}
_SPARE: dict[int, str] = {_Key.Key_W: "up", _Key.Key_S: "down", _Key.Key_A: "left", _Key.Key_D: "right"}
_IN_MENUS: dict[int, str] = {
    **{_DEFAULTS[button]: button for button in ("up", "down", "left", "right")},
    _Key.Key_D: "details",
    _Key.Key_G: "give",
    _Key.Key_Escape: "back",
    _Key.Key_Backspace: "back",
}
_TWINS: dict[int, int] = {_Key.Key_Enter: _Key.Key_Return, _Key.Key_Backtab: _Key.Key_Tab}
_NAMES: dict[int, str] = {
    _Key.Key_Up: "↑",
    _Key.Key_Down: "↓",
    _Key.Key_Left: "←",
    _Key.Key_Right: "→",
    _Key.Key_Space: N_("Space bar"),
    _Key.Key_Return: "Enter",
    _Key.Key_Control: "Ctrl",
}

_keys = dict(_DEFAULTS)


def button_of(key: int, *, in_menu: bool = False) -> str | None:
    """In a level's own menu WASD do not move, so that D can show details."""
    key = _TWINS.get(key, key)
    bound = next((button for button, each in _keys.items() if each == key), None)
    return _IN_MENUS.get(key, bound) if in_menu else bound or _SPARE.get(key)


def key_name(button: str) -> str:
    key = _keys.get(button) or next(key for key, each in _IN_MENUS.items() if each == button)
    return tr(_NAMES[key]) if key in _NAMES else QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def rebind(button: str, key: int) -> None:
    """A button that had `key` gets the old key of `button`, so that none is left without."""
    key = _TWINS.get(key, key)
    for other, each in _keys.items():
        if each == key:
            _keys[other] = _keys[button]
    _keys[button] = key


def changed_keys() -> dict[str, str | int]:
    """By name, or by Qt's number for the few keys that have none."""
    names = {button: QKeySequence(key).toString() for button, key in _keys.items() if key != _DEFAULTS[button]}
    return {button: name if _named(name) == _keys[button] else int(_keys[button]) for button, name in names.items()}


def use_keys(changed: Mapping[str, object]) -> None:
    _keys.update(_DEFAULTS)
    for button, given in changed.items():
        key = _named(given) if isinstance(given, str) else given
        if button in _keys and isinstance(key, int) and is_bindable(key):
            rebind(button, key)


def is_bindable(key: int) -> bool:
    return 0 < key < _Key.Key_unknown and key not in _RESERVED


def _named(name: str) -> int:
    keys = QKeySequence(name)
    return keys[0].toCombined() if keys.count() == 1 else 0  # type: ignore[index]
