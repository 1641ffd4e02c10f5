"""What a board reports of its blockers. `kind` is the id of a row, and `at` a blocker's top left cell."""

from ofrenda.i18n import N_
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


class Broken(Event):
    """A blocker has been hit. Unless it is endless, it has lost a layer."""

    type = "broken"
    label = N_("Layer broken")
    kind: str
    at: Cell
    layers_left: int


class Spread(Event):
    """Underlay has spread to the cells that were cleared with a piece on it."""

    type = "spread"
    label = N_("Underlay spreads")
    kind: str
    cells: tuple[Cell, ...]
    sources: tuple[Cell, ...]
    layers: int


class Uncovered(Event):
    """No underlay covers a buried object any more, and it has been collected."""

    type = "uncovered"
    label = N_("A buried object is collected")
    kind: str
    at: Cell


class Gave(Event):
    """A blocker has given something. A piece, or a blocker that fills cells, replaces any plain piece in its way."""

    type = "gave"
    label = N_("A blocker gives")
    kind: str
    at: Cell
    pieces: tuple[tuple[Cell, str], ...]
    blocker: str | None
    blocker_at: Cell | None
    count: int


class Grew(Event):
    """A blocker that went unharmed has put another of its kind beside it."""

    type = "web_spread"  # as stored replays and scripts know it
    label = N_("A blocker grows")
    at: Cell
    goals: tuple[int, ...]
    kind: str
    start: Cell
    layers: int


class CountedDown(Event):
    """A blocker's countdown has gone down by a move. At 0, the level is lost."""

    type = "countdown"
    label = N_("Countdown")
    kind: str
    at: Cell
    moves_left: int
