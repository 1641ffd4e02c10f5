"""Events: all that the rules tell the outside. Views draw them, and `ofrenda replay` lists them."""

from dataclasses import dataclass, fields
from typing import ClassVar


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]

    def to_json(self, tick: int) -> dict[str, object]:
        return {"tick": tick, "type": self.type} | {f.name: getattr(self, f.name) for f in fields(self)}


@dataclass(frozen=True)
class Won(Event):
    type = "won"


@dataclass(frozen=True)
class Lost(Event):
    type = "lost"
    reason: str
