"""What a bubble field reports."""

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.layout import Point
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
    """The player tried to shoot while the last shot was flying, or its bubbles were popping."""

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
    """Bubbles have popped, in a match or a blast."""

    type = "popped"
    label = N_("Bubbles popped")


class Dropped(BubblesRemoved):
    """Bubbles that no longer hung from anything have fallen."""

    type = "dropped"
    label = N_("Bubbles dropped")


class SpecialHit(Event):
    """A special bubble has lost a layer."""

    type = "bubble_hit"
    label = N_("Special bubble hit")
    at: Cell
    token: str
    """As it was before."""
    layers: int
    """How many it has left."""
    top_shifted: bool


class Blasted(Event):
    """The blast of a special bubble has gone off."""

    type = "bubble_blast"
    label = N_("Blast")
    at: Cell
    token: str
    cells: tuple[Cell, ...]
    top_shifted: bool


class ShotsGained(Event):
    """A special bubble has given the player more shots."""

    type = "shots_gained"
    label = N_("Shots gained")
    at: Cell
    count: int


class PointsScored(Event):
    """A shot has earned points."""

    type = "shot_scored"
    label = N_("Points scored")
    at: Cell
    points: int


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
