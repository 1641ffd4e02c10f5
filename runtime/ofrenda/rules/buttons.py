"""The buttons that levels read. A replay names them, and the player's settings give them keys."""

from collections.abc import Mapping
from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.registry import Registry


class Button(NamedTuple):
    """An input that the rules read. Its keys are named as in the settings file: `A`, `Up`, `Space`, `Return`."""

    label: str
    key: str
    spare_key: str = ""
    """Presses it too, unless another button has that key."""
    pad: str = ""
    """The gamepad's button. Without one, it is given the first that its kind of level leaves free."""


BUTTONS: Registry[str, Button] = Registry(N_("Buttons"))
"""Those that the player may give another key."""

SHARED_BUTTONS = {
    "up": Button(N_("Up"), "Up", "W", "up"),
    "down": Button(N_("Down"), "Down", "S", "down"),
    "left": Button(N_("Left"), "Left", "A", "left"),
    "right": Button(N_("Right"), "Right", "D", "right"),
    "attack": Button(N_("Attack"), "Space", pad="west"),
    "interact": Button(N_("Interact"), "Return", pad="south"),
}
"""Every kind of level has these."""

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
"""The buttons that point somewhere, and which way."""

ACTION_BUTTONS = tuple(name for name in SHARED_BUTTONS if name not in DIRECTIONS)

_SPARE_PAD_BUTTONS = (
    *("east", "north", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    *("select", "left_stick", "right_stick"),
)

MENU_BUTTONS = ("details", "give", "back")
"""These exist only while a level's own menu is open, and their keys are fixed."""


def with_pad_buttons(buttons: Mapping[str, Button]) -> dict[str, Button]:
    """The buttons of one kind of level, each with one of the gamepad's, as far as those go."""
    taken = {button.pad for button in buttons.values()}
    free = (pad for pad in _SPARE_PAD_BUTTONS if pad not in taken)
    return {name: button._replace(pad=button.pad or next(free, "")) for name, button in buttons.items()}


def button_names() -> list[str]:
    return [*BUTTONS, *MENU_BUTTONS]
