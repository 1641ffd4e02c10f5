"""The buttons that levels read. A replay names them, and the player's settings give them keys."""

from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.registry import Registry


class Button(NamedTuple):
    """An input that the rules read. Its keys are named as in the settings file: `A`, `Up`, `Space`, `Return`."""

    label: str
    key: str
    spare_key: str = ""
    """Presses it too, unless another button has that key."""


BUTTONS: Registry[str, Button] = Registry(N_("Buttons"))
"""Those that the player may give another key."""

SHARED_BUTTONS = {
    "up": Button(N_("Up"), "Up", "W"),
    "down": Button(N_("Down"), "Down", "S"),
    "left": Button(N_("Left"), "Left", "A"),
    "right": Button(N_("Right"), "Right", "D"),
    "attack": Button(N_("Attack"), "Space"),
    "interact": Button(N_("Interact"), "Return"),
}
"""Every kind of level has these."""

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
"""The buttons that point somewhere, and which way."""

MENU_BUTTONS = ("details", "give", "back")
"""These exist only while a level's own menu is open, and their keys are fixed."""


def button_names() -> list[str]:
    return [*BUTTONS, *MENU_BUTTONS]
