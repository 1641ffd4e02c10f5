"""Inputs: every choice that a player makes, in the words that a replay uses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from ofrenda.i18n import tr
from ofrenda.problems import excerpt

BUTTONS = (
    *("up", "down", "left", "right"),
    *("attack", "magic", "next_weapon", "next_spell", "interact", "inventory"),
)


class Action(ABC):
    verb: ClassVar[str]

    @classmethod
    @abstractmethod
    def parse(cls, arguments: str) -> Self:
        """The action from what follows its verb. Raises `ValueError` with a message for the user."""


@dataclass(frozen=True)
class _ButtonAction(Action):
    button: str

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if arguments not in BUTTONS:
            known = ", ".join(BUTTONS)
            raise ValueError(tr("Unknown button `{name}`. Use one of: {known}.", name=excerpt(arguments), known=known))
        return cls(arguments)


class Press(_ButtonAction):
    verb = "press"


class Release(_ButtonAction):
    verb = "release"
