"""What a board reports. Within a step: matches, powers, what they break, the clearing, specials, gifts, falls."""

from collections.abc import Iterator

from ofrenda.i18n import N_
from ofrenda.kinds.board.matching.matcher import Match
from ofrenda.kinds.board.model.bits import Bits, iter_bits
from ofrenda.kinds.board.model.tokens import COLORS
from ofrenda.kinds.board.rules.blocker_events import Broken, CountedDown, Gave, Grew, Spread, Uncovered
from ofrenda.kinds.board.rules.chain import Blast
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.gravity import FallRound, moves_in
from ofrenda.kinds.board.rules.log import BoardLog, CascadeStep, ConveyorStep, FinaleStep, ShuffleStep
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell

Moves = tuple[tuple[Cell, Cell], ...]


class Swapped(Event):
    """The player has swapped two pieces."""

    type = "swap"
    label = N_("Swap")
    start: Cell
    end: Cell
    moves_left: int


class SwapRefused(Event):
    """The player tried a swap that the rules do not allow."""

    type = "swap_refused"
    label = N_("Not a legal swap")
    start: Cell
    end: Cell


class Tapped(Event):
    """The player has tapped a special, for a move."""

    type = "tap"
    label = N_("Tap")
    at: Cell
    moves_left: int


class TapRefused(Event):
    """The player tapped a cell that holds nothing to fire."""

    type = "tap_refused"
    label = N_("Not a legal tap")
    at: Cell


class Matched(Event):
    """Pieces have formed a pattern."""

    type = "match"
    label = N_("Match")
    pattern: str
    color: str
    cells: tuple[Cell, ...]
    at: Cell | None
    """Where its special appears, if it makes one."""


class PowerFired(Event):
    """A special piece has gone off."""

    type = "power"
    label = N_("Power")
    special: str
    at: Cell
    wave: int
    power: str | None
    cells: tuple[Cell, ...]
    combination: str | None
    converted: tuple[Cell, ...]
    converted_to: str | None
    targets: tuple[Cell, ...]
    """The cells that it flew to, if it seeks."""


class Delivered(Event):
    """An offering has reached its exit."""

    type = "delivered"
    label = N_("An offering is delivered")
    at: Cell


class FinaleBegan(Event):
    """The level is won, and the moves that are left turn into specials."""

    type = "finale"
    label = N_("Finale")
    candles: tuple[tuple[Cell, str], ...]
    score: int


class Cleared(Event):
    """One step of a cascade has removed these cells."""

    type = "cleared"
    label = N_("Pieces cleared")
    cells: tuple[Cell, ...]
    multiplier: int
    score: int
    """The total so far."""
    goals: tuple[int, ...]
    """The progress of each goal so far."""


class SpecialMade(Event):
    """A match has left a special piece."""

    type = "special_made"
    label = N_("Special made")
    special: str
    at: Cell
    token: str


class Fell(Event):
    """One round of falling, or of sliding diagonally. A step may have several."""

    type = "fell"
    label = N_("Pieces fall")
    moves: Moves
    entered: tuple[tuple[Cell, str], ...]
    paths: tuple[tuple[Cell, ...], ...]
    """The cells that each moved or new piece passes, foremost piece first. A new one starts where it enters."""


class Conveyed(Event):
    """The conveyors have carried their pieces one cell on."""

    type = "conveyed"
    label = N_("Conveyors advance")
    moves: Moves


class Shuffled(Event):
    """The board had no legal move, and has been shuffled."""

    type = "shuffled"
    label = N_("Shuffle")
    moves: Moves


def match_event(match: Match, rules: BoardRules) -> Matched:
    geometry = rules.painted.geometry
    at = geometry.cell(match.at) if match.makes in rules.specials else None
    return Matched(match.pattern, COLORS[match.color], geometry.cells_of(match.cells), at)


def power_event(blast: Blast, rules: BoardRules) -> PowerFired:
    geometry = rules.painted.geometry
    return PowerFired(
        special=blast.special.id,
        at=geometry.cell(blast.at),
        wave=blast.wave,
        power=blast.power.id if blast.power else None,
        cells=geometry.cells_of(blast.cells),
        combination=blast.combination,
        converted=geometry.cells_of(blast.converted),
        converted_to=blast.converted_to,
        targets=geometry.cells_of(blast.targets),
    )


def progress(tally: Tally, rules: BoardRules) -> tuple[int, ...]:
    return tuple(goal.progress(tally) for goal in rules.goals)


def events_from_log(log: BoardLog, rules: BoardRules) -> list[Event]:
    cell = rules.painted.geometry.cell
    events: list[Event] = []
    for entry in log:
        match entry:
            case ConveyorStep():
                events.append(Conveyed(_moves(moves_in(entry.shifts), rules)))
            case ShuffleStep():
                events.append(Shuffled(_moves(entry.moves, rules)))
            case Grew() | CountedDown():
                events.append(entry)
            case FinaleStep():
                events.append(FinaleBegan(tuple((cell(at), piece.token) for at, piece in entry.candles), entry.score))
            case CascadeStep():
                events += _step(entry, rules)
    return events


def _moves(moves: list[tuple[Bits, Bits]], rules: BoardRules) -> Moves:
    cell = rules.painted.geometry.cell
    return tuple((cell(start), cell(end)) for start, end in moves)


def _step(step: CascadeStep, rules: BoardRules) -> Iterator[Event]:
    geometry = rules.painted.geometry
    yield from (match_event(match, rules) for match in step.matches)
    yield from (power_event(blast, rules) for blast in step.blasts)
    yield from (event for event in step.blocker_events if isinstance(event, Broken))
    yield from map(Delivered, geometry.cells_of(step.delivered))
    # A booster may clear a piece or break a layer with neither a match nor a blast.
    if step.matches or step.blasts or step.delivered or step.removed or step.blocker_events:
        yield Cleared(geometry.cells_of(step.removed), step.multiplier, step.tally.score, progress(step.tally, rules))
    yield from (event for event in step.blocker_events if isinstance(event, Spread | Uncovered))
    for match in step.matches:
        if match.makes in rules.specials:
            yield SpecialMade(match.makes, geometry.cell(match.at), step.before_fall.token_at(match.at))
    yield from (event for event in step.blocker_events if isinstance(event, Gave))
    yield from (_fell(fall_round, rules) for fall_round in step.rounds)


def _fell(fall_round: FallRound, rules: BoardRules) -> Fell:
    cell = rules.painted.geometry.cell
    return Fell(
        moves=_moves(fall_round.moves, rules),
        entered=tuple((cell(bit), fall_round.after.token_at(bit)) for bit in iter_bits(fall_round.entered)),
        paths=tuple(rules.gravity.paths(fall_round)),
    )
