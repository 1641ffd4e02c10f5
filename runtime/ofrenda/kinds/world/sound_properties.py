"""The sounds that a monster, a weapon, a spell or a projectile makes, as properties."""

from ofrenda.i18n import N_
from ofrenda.scene.properties import Number
from ofrenda.theme.table import SoundName

_SOUND = N_("Sound")


def sound_property(label: str, default: str) -> SoundName:
    return SoundName(label, N_("A built-in sound, or one that the theme adds."), default, section=_SOUND)


def volume_property(label: str) -> Number:
    return Number(label, N_("How loud that sound is, from 0 to 1."), 0.7, 0, 1, section=_SOUND)
