"""Inputs: every choice that a player makes, in the words that a replay uses."""

import re
from abc import ABC, abstractmethod
from dataclasses import astuple, dataclass
from typing import ClassVar, Self

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.rules.buttons import button_names


@dataclass(frozen=True)
class Action(ABC):
    """One input from the player, such as a swap or the press of a button."""

    verb: ClassVar[str]
    """One verb means one action, in whichever kind of level."""

    def __str__(self) -> str:
        """The action as a replay spells it, which `parse` must read back exactly."""
        values = (value for value in astuple(self) if value is not None)
        return " ".join([self.verb, *(",".join(map(str, v)) if isinstance(v, tuple) else str(v) for v in values)])

    @classmethod
    @abstractmethod
    def parse(cls, arguments: str) -> Self:
        """The action from what follows its verb. Raises `ValueError` with a message for the user."""


class BareAction(Action):
    """An action that is its verb alone."""

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if arguments:
            raise ValueError(tr("Nothing follows `{verb}`.", verb=cls.verb))
        return cls()


@dataclass(frozen=True)
class _ButtonAction(Action):
    button: str

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if arguments.lower() not in button_names():
            known = ", ".join(button_names())
            raise ValueError(tr("Unknown button `{name}`. Use one of: {known}.", name=excerpt(arguments), known=known))
        return cls(arguments.lower())


class Press(_ButtonAction):
    """A button has gone down."""

    verb = "press"


class Release(_ButtonAction):
    """A button has come up."""

    verb = "release"


@dataclass(frozen=True)
class SetVariable(Action):
    """A tester gives one of the game's variables a value. As an input, it is recorded and replayed."""

    verb = "set"
    variable: str
    value: int

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if not (found := re.fullmatch(r"(\S+) (-?[0-9]{1,15})", arguments)):
            raise ValueError(tr("`set` takes a variable and a whole number, as in `set keys 3`."))
        return cls(found[1], int(found[2]))


def is_move(action: Action) -> bool:
    """Whether it is a choice of its own, such as a swap or a shot, and not a button."""
    return not isinstance(action, _ButtonAction | SetVariable)
