"""What a bubble field reports."""

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.grid import Point
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


class ShotFired(Event):
    """The player has shot a bubble."""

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
    """The loaded bubble and the next have been exchanged."""

    type = "switched"
    label = N_("Bubbles switched")
    loaded: str


class BubbleAttached(Event):
    """A shot has stuck to the field."""

    type = "stuck"
    label = N_("Bubble stuck")
    at: Cell
    color: str


class BubblesRemoved(Event):
    """The base of the events in which bubbles leave the field."""

    bubbles: tuple[tuple[Cell, str], ...]
    top_shifted: bool


class Popped(BubblesRemoved):
    """A group of one colour has popped."""

    type = "popped"
    label = N_("Bubbles popped")


class Dropped(BubblesRemoved):
    """Bubbles that no longer hung from anything have fallen."""

    type = "dropped"
    label = N_("Bubbles dropped")


class GemSpawned(Event):
    """A gem has appeared in a bubble."""

    type = "gem_spawned"
    label = N_("New gem")
    at: Cell
    value: int
    golden: bool


class GemCollected(Event):
    """The player has won a gem."""

    type = "gem_collected"
    label = N_("Gem collected")
    at: Cell
    value: int


class RowPushed(Event):
    """A new row has come in at the top."""

    type = "row_pushed"
    label = N_("New row")
    row: tuple[str, ...]
