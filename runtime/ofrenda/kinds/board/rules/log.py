"""What the engine records of a turn: the log that events are made from, and counters for playtests."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ofrenda.kinds.board.matching.matcher import Match
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.model.board import Board, Shifts
from ofrenda.kinds.board.model.tokens import Piece
from ofrenda.kinds.board.rules.blocker_events import CountedDown, Grew
from ofrenda.kinds.board.rules.chain import Blast
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.gravity import FallRound
from ofrenda.rules.events import Event


class CascadeStep(NamedTuple):
    """A log entry: one round of matching, firing and falling."""

    multiplier: int
    matches: tuple[Match, ...]
    blasts: list[Blast]
    removed: Bits
    delivered: Bits
    blocker_events: list[Event]
    before_fall: Board
    rounds: list[FallRound]
    tally: Tally


class ConveyorStep(NamedTuple):
    """A log entry: the conveyors advanced."""

    shifts: Shifts


class ShuffleStep(NamedTuple):
    """A log entry: the board was shuffled."""

    moves: list[tuple[Bits, Bits]]


class FinaleStep(NamedTuple):
    """A log entry: spare moves became points and candles."""

    candles: list[tuple[Bits, Piece]]
    score: int


BoardLog = list[CascadeStep | ConveyorStep | ShuffleStep | Grew | CountedDown | FinaleStep]


@dataclass
class RunStats:
    """Counters for playtest statistics, which cost far less than a log."""

    cleared: list[Bits] = field(default_factory=list)
    made: Counter[str] = field(default_factory=Counter)
    shuffles: int = 0
