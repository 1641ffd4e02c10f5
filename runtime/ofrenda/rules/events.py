"""Events: all that the rules tell the outside. Views draw them, and `ofrenda replay` lists them."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from ofrenda.i18n import N_


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened in a level, with its details as fields.

    Each subclass is a dataclass. They share these methods, since generating a set for each would slow every start.
    """

    type: ClassVar[str]
    label: ClassVar[str] = ""
    """What the editor's list of events calls it. Without one, it shows `type`."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.type, *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"

    def to_json(self, tick: int) -> dict[str, object]:
        return {"tick": tick, "type": self.type} | vars(self)


def event_types(base: type[Event] = Event) -> dict[str, type[Event]]:
    """Every class of event that has been declared, by its `type`."""
    found = {base.type: base} if hasattr(base, "type") else {}
    for subclass in base.__subclasses__():
        found = event_types(subclass) | found
    return found


def text_fields(event: Event) -> list[tuple[str, str]]:
    """Those that can name a node or a row, each with its value."""
    return [(key, value) for key, value in vars(event).items() if isinstance(value, str)]


class Said(Event):
    """The base of the events that a run keeps in its transcript: the words of `node` have been shown."""

    node: str


class Won(Event):
    """The level has been won."""

    type = "won"
    label = N_("Level won")


class Lost(Event):
    """The level has been lost."""

    type = "lost"
    label = N_("Level lost")
    reason: str
