"""Objects whose picture the designer chooses."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.looks.look import Look
from ofrenda.kinds.world.nodes.base import Area, Interactable
from ofrenda.scene.properties import Flag, Integer
from ofrenda.theme.library import PICTURES

_PICTURE = N_("Picture")
_LOOK_HELP = N_("A built-in picture, a file, a tile or a sprite sheet. Drop a picture on the node to set it.")


def look_in(folder: str, default: str) -> Look:
    return Look(N_("Look"), _LOOK_HELP, f"{folder}/{default}", folder)


def prop_look(name: str, label: str = N_("Look"), help: str = _LOOK_HELP, *, is_optional: bool = False) -> Look:
    """It offers the built-in props whose names begin with `name`."""
    return Look(label, help, "" if is_optional else f"props/{name}", "props", name)


def in_state(look: str, state: str, otherwise: str) -> str:
    """The built-in picture that goes with `look` in that state, as `props/gate_open` does with `props/gate`."""
    return f"{look}_{state}" if f"{look}_{state}" in PICTURES else otherwise


class Pictured(Interactable):
    """An object that has a `look`."""

    look: Look

    rotation = Integer(
        N_("Rotation"), N_("Turns its picture clockwise. What it blocks stays."), 0, 0, 359, unit="°", section=_PICTURE
    )

    @property
    def picture_angle(self) -> float:
        return self.rotation


class PicturedArea(Area, Pictured):
    """An object that has a `look` and a size."""

    stretch = Flag(
        N_("Stretch"), N_("One picture covers all of it. If not, each tile has one."), False, section=_PICTURE
    ).only_if(lambda node: any(node.size))

    @property
    def repeats_picture(self) -> bool:
        return not self.stretch
