"""The built-in sounds, by the names that themes and tables know them by. Each is made when it is first wanted."""

from ofrenda.audio.synth import Recipe
from ofrenda.i18n import N_
from ofrenda.registry import Registry

SOUNDS: Registry[str, Recipe] = Registry(N_("Sounds"))
