"""A board in play: the one engine behind the preview, the player and replays."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ofrenda.board.bits import NOTHING, Bits
from ofrenda.board.board import Board
from ofrenda.board.chain import Blast, Chain
from ofrenda.board.dealer import Dealer
from ofrenda.board.goals import Goal, Tally
from ofrenda.board.gravity import Gravity
from ofrenda.board.matcher import Match, Matcher, Swaps
from ofrenda.board.specials import SpecialFactory
from ofrenda.rules.chance import Chance
from ofrenda.rules.level import Outcome

CALM_AFTER_STEPS = 100
"""Past this step of a move, refills are dealt so as to end it."""
MAX_STEPS = 200

Loss = Literal["out_of_moves", "no_swaps", "cannot_shuffle", "never_rests"]


class Scoring(NamedTuple):
    piece: int
    max_multiplier: int
    chain_bonus: int
    max_chain: int

    def points(self, removed: int, multiplier: int, fired: int) -> int:
        bonus = self.chain_bonus << min(fired, self.max_chain) if fired >= 2 else 0
        return self.piece * removed * multiplier + bonus


@dataclass(frozen=True, slots=True)
class BoardRules:
    """All that stays the same from one run of a level to the next."""

    painted: Board
    random_cells: Bits
    moves: int
    refill: bool
    goals: tuple[Goal, ...]
    scoring: Scoring
    matcher: Matcher
    gravity: Gravity
    dealer: Dealer
    specials: SpecialFactory

    def deal(self, chance: Chance) -> Board:
        board = self.painted.copy()
        self.dealer.deal(board, self.random_cells, chance)
        return board


class Step(NamedTuple):
    multiplier: int
    matches: list[Match]
    blasts: list[Blast]
    removed: Bits
    before_fall: Board
    after: Board
    tally: Tally


class Shuffle(NamedTuple):
    moves: list[tuple[Bits, Bits]]


Log = list[Step | Shuffle]


class Engine:
    """Pass a `log` to learn what happened; leave it out to play fast."""

    __slots__ = ("board", "chance", "dealt", "loss", "moves_left", "outcome", "rules", "swaps", "tally")

    def __init__(self, rules: BoardRules, seed: int, log: Log | None = None) -> None:
        self.rules = rules
        self.chance = Chance(seed)
        self.dealt = rules.deal(self.chance)
        self.board = self.dealt.copy()
        self.tally = Tally()
        self.moves_left = rules.moves
        self.outcome: Outcome = "playing"
        self.loss: Loss | None = None
        self.swaps = Swaps(NOTHING, NOTHING)
        self._resolve(None, NOTHING, log, counts=False)

    def copy(self) -> "Engine":
        twin = Engine.__new__(Engine)
        for name in Engine.__slots__:
            setattr(twin, name, getattr(self, name))
        twin.board, twin.chance, twin.tally = self.board.copy(), self.chance.copy(), self.tally.copy()
        return twin

    def can_swap(self, one: Bits, other: Bits) -> bool:
        first, second = (one, other) if one < other else (other, one)
        if first << 1 == second:
            return bool(first & self.swaps.across)
        return first << self.board.geometry.stride == second and bool(first & self.swaps.down)

    def swap(self, start: Bits, end: Bits, log: Log | None = None) -> bool:
        """Drag the piece at `start` to `end` and play the move out. An illegal swap changes nothing."""
        if self.outcome != "playing" or not self.can_swap(start, end):
            return False
        self.board.exchange(start, end)
        self.moves_left -= 1
        chain = None
        if self.board.all_specials & (start | end):
            chain = Chain(self.board, self.rules.specials)
            chain.fire_swap(end, start)
        self._resolve(chain, start | end, log)
        return True

    def fire(self, at: Bits, log: Log | None = None) -> None:
        """Set a special off where it stands, at no cost. Designers can; players cannot."""
        chain = Chain(self.board, self.rules.specials)
        chain.run(at)
        self.carry_on()
        self._resolve(chain, NOTHING, log)

    def carry_on(self) -> None:
        """Allow one more move after the end, which is then judged again."""
        self.outcome, self.loss = "playing", None

    def _resolve(self, chain: Chain | None, touched: Bits, log: Log | None, counts: bool = True) -> None:
        matcher = self.rules.matcher
        matches = matcher.matches(self.board, touched)
        for number in range(1, MAX_STEPS + 1):
            self._step(number, matches, chain, log, counts)
            chain, matches = None, matcher.matches(self.board)
            if not matches:
                self._come_to_rest(log)
                return
        self._lose("never_rests")

    def _step(self, number: int, matches: list[Match], chain: Chain | None, log: Log | None, counts: bool) -> None:
        rules, board = self.rules, self.board
        hit = NOTHING
        for match in matches:
            hit |= match.cells
        if chain is None and hit & board.all_specials:
            chain = Chain(board, rules.specials)
        blasts: list[Blast] = []
        if chain is not None:
            chain.run(hit)
            blasts, hit = chain.blasts, (hit | chain.hit) & board.filled

        multiplier = min(number, rules.scoring.max_multiplier)
        if counts:
            self.tally.score += rules.scoring.points(hit.bit_count(), multiplier, len(blasts))
        board.remove(hit, self.tally.collected if counts else None)
        for match in matches:
            if match.makes and (piece := rules.specials.create(match.makes, match.color)):
                board.put(match.at, piece)
        before_fall = board if log is None else board.copy()

        rules.gravity.drop(board)
        if rules.refill and number <= CALM_AFTER_STEPS:
            rules.dealer.refill(board, self.chance)
        elif rules.refill:
            rules.dealer.fill_calmly(board, board.geometry.cells ^ board.filled, self.chance)
        if log is not None:
            log.append(Step(multiplier, matches, blasts, hit, before_fall, board.copy(), self.tally.copy()))

    def _come_to_rest(self, log: Log | None) -> None:
        rules = self.rules
        self.swaps = rules.matcher.swaps(self.board)
        if rules.goals and all(goal.progress(self.tally) >= goal.target for goal in rules.goals):
            self.outcome = "won"
        elif self.moves_left <= 0:
            self._lose("out_of_moves")
        elif self.swaps:
            return
        elif not rules.refill:
            self._lose("no_swaps")
        elif shuffled := rules.dealer.shuffle(self.board, self.chance):
            self.board = shuffled[0]
            self.swaps = rules.matcher.swaps(self.board)
            if log is not None:
                log.append(Shuffle(shuffled[1]))
        else:
            self._lose("cannot_shuffle")

    def _lose(self, loss: Loss) -> None:
        self.outcome, self.loss = "lost", loss
