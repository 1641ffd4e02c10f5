"""What a bubble field reports."""

from ofrenda.kinds.bubbles.grid import Point
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


class Fired(Event):
    type = "shot"
    angle: float
    color: str
    path: tuple[Point, ...]
    lands: Cell


class ShotRefused(Event):
    """The last shot is still flying, or its bubbles are still popping."""

    type = "shot_refused"


class Switched(Event):
    type = "switched"
    loaded: str


class Stuck(Event):
    type = "stuck"
    at: Cell
    color: str


class Removed(Event):
    bubbles: tuple[tuple[Cell, str], ...]
    top_shifted: bool


class Popped(Removed):
    type = "popped"


class Dropped(Removed):
    type = "dropped"


class GemSpawned(Event):
    type = "gem_spawned"
    at: Cell
    value: int
    golden: bool


class GemCollected(Event):
    type = "gem_collected"
    at: Cell
    value: int


class RowPushed(Event):
    type = "row_pushed"
    row: tuple[str, ...]
