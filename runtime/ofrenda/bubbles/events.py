"""What a bubble field reports."""

from dataclasses import dataclass

from ofrenda.bubbles.field import Point
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


@dataclass(frozen=True)
class Fired(Event):
    type = "shot"
    angle: float
    color: str
    path: tuple[Point, ...]
    lands: Cell


@dataclass(frozen=True)
class ShotRefused(Event):
    """The last shot is still flying, or its bubbles are still popping."""

    type = "shot_refused"


@dataclass(frozen=True)
class Switched(Event):
    type = "switched"
    loaded: str


@dataclass(frozen=True)
class Stuck(Event):
    type = "stuck"
    at: Cell
    color: str


@dataclass(frozen=True)
class Removed(Event):
    bubbles: tuple[tuple[Cell, str], ...]
    top_shifted: bool


class Popped(Removed):
    type = "popped"


class Dropped(Removed):
    type = "dropped"


@dataclass(frozen=True)
class GemSpawned(Event):
    type = "gem_spawned"
    at: Cell
    value: int
    golden: bool


@dataclass(frozen=True)
class GemCollected(Event):
    type = "gem_collected"
    at: Cell
    value: int


@dataclass(frozen=True)
class RowPushed(Event):
    type = "row_pushed"
    row: tuple[str, ...]
