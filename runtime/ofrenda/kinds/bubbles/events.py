"""What a bubble field reports."""

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.grid import Point
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


class ShotFired(Event):
    type = "shot"
    label = N_("Shot")
    angle: float
    color: str
    path: tuple[Point, ...]
    lands: Cell


class ShotRefused(Event):
    """The last shot is still flying, or its bubbles are still popping."""

    type = "shot_refused"
    label = N_("Shot refused")


class Switched(Event):
    type = "switched"
    label = N_("Bubbles switched")
    loaded: str


class BubbleAttached(Event):
    type = "stuck"
    label = N_("Bubble stuck")
    at: Cell
    color: str


class BubblesRemoved(Event):
    bubbles: tuple[tuple[Cell, str], ...]
    top_shifted: bool


class Popped(BubblesRemoved):
    type = "popped"
    label = N_("Bubbles popped")


class Dropped(BubblesRemoved):
    type = "dropped"
    label = N_("Bubbles dropped")


class GemSpawned(Event):
    type = "gem_spawned"
    label = N_("New gem")
    at: Cell
    value: int
    golden: bool


class GemCollected(Event):
    type = "gem_collected"
    label = N_("Gem collected")
    at: Cell
    value: int


class RowPushed(Event):
    type = "row_pushed"
    label = N_("New row")
    row: tuple[str, ...]
