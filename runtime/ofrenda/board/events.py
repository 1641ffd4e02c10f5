"""What a board reports. Within a step: matches, powers, the clearing, new specials, the fall."""

from collections.abc import Iterator
from dataclasses import dataclass

from ofrenda.board.bits import Bits, each, union
from ofrenda.board.chain import Blast
from ofrenda.board.engine import BoardRules, Log, Shuffle, Step
from ofrenda.board.matcher import Match
from ofrenda.board.tokens import COLORS
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell

Moves = tuple[tuple[Cell, Cell], ...]


@dataclass(frozen=True)
class Swapped(Event):
    type = "swap"
    start: Cell
    end: Cell
    moves_left: int


@dataclass(frozen=True)
class SwapRefused(Event):
    type = "swap_refused"
    start: Cell
    end: Cell


@dataclass(frozen=True)
class Matched(Event):
    type = "match"
    pattern: str
    color: str
    cells: tuple[Cell, ...]
    at: Cell | None
    """Where its special appears, if it makes one."""


@dataclass(frozen=True)
class PowerFired(Event):
    type = "power"
    special: str
    at: Cell
    wave: int
    power: str | None
    cells: tuple[Cell, ...]
    combination: str | None
    converted: tuple[Cell, ...]
    converted_to: str | None


@dataclass(frozen=True)
class Cleared(Event):
    type = "cleared"
    cells: tuple[Cell, ...]
    multiplier: int
    score: int
    """The total so far."""
    goals: tuple[int, ...]
    """The progress of each goal so far."""


@dataclass(frozen=True)
class SpecialMade(Event):
    type = "special_made"
    special: str
    at: Cell
    token: str


@dataclass(frozen=True)
class Fell(Event):
    type = "fell"
    moves: Moves
    entered: tuple[tuple[Cell, str], ...]


@dataclass(frozen=True)
class Shuffled(Event):
    type = "shuffled"
    moves: Moves


def matched(match: Match, rules: BoardRules) -> Matched:
    geometry = rules.painted.geometry
    at = geometry.cell(match.at) if match.makes in rules.specials else None
    return Matched(match.pattern, COLORS[match.color], geometry.cells_of(match.cells), at)


def power_fired(blast: Blast, rules: BoardRules) -> PowerFired:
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
    )


def narrate(log: Log, rules: BoardRules) -> list[Event]:
    events: list[Event] = []
    for entry in log:
        events += [Shuffled(_moves(entry.moves, rules))] if isinstance(entry, Shuffle) else _step(entry, rules)
    return events


def _moves(moves: list[tuple[Bits, Bits]], rules: BoardRules) -> Moves:
    cell = rules.painted.geometry.cell
    return tuple((cell(start), cell(end)) for start, end in moves)


def _step(step: Step, rules: BoardRules) -> Iterator[Event]:
    geometry = step.after.geometry
    yield from (matched(match, rules) for match in step.matches)
    yield from (power_fired(blast, rules) for blast in step.blasts)
    if step.removed:
        progress = tuple(goal.progress(step.tally) for goal in rules.goals)
        yield Cleared(geometry.cells_of(step.removed), step.multiplier, step.tally.score, progress)
    for match in step.matches:
        if match.makes in rules.specials:
            yield SpecialMade(match.makes, geometry.cell(match.at), step.before_fall.token_at(match.at))
    moves = rules.gravity.trace(step.before_fall.filled)
    landed = step.before_fall.filled & ~union(start for start, _ in moves) | union(end for _, end in moves)
    entered = tuple((geometry.cell(bit), step.after.token_at(bit)) for bit in each(step.after.filled & ~landed))
    if moves or entered:
        yield Fell(_moves(moves, rules), entered)
