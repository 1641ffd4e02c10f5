"""Playing on, for free, in a puzzle whose moves, time or shots have run out."""

from contextlib import suppress
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_
from ofrenda.rules.actions import BareAction
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project


class PlayOn(BareAction):
    """The input that takes a second chance. It does nothing in a level that offers none."""

    verb = "play_on"


class PlayedOn(Event):
    """A lost level goes on, with `count` more moves, seconds or shots."""

    type = "played_on"
    label = N_("Second chance")
    count: int


class SecondChances(NamedTuple):
    """How many second chances an attempt has, and what each gives."""

    per_attempt: int = 0
    moves: int = 0
    seconds: int = 0
    shots: int = 0

    @staticmethod
    def of(project: Project) -> "SecondChances":
        """There are none if the settings cannot be read, which the checks report."""
        with suppress(OfrendaError):
            settings = project.settings
            return SecondChances(
                settings.second_chances, settings.chance_moves, settings.chance_seconds, settings.chance_shots
            )
        return NO_CHANCES


NO_CHANCES = SecondChances()
