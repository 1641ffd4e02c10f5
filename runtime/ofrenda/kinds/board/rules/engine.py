"""A board in play: the one engine behind the preview, the player, replays and bots."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ofrenda.kinds.board.matching.matcher import LegalSwaps, Match, MatchSet
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.model.tokens import CANDLES, Piece
from ofrenda.kinds.board.rules.chain import Blast, ChainReaction
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.gravity import FallRound, RefillFunction
from ofrenda.kinds.board.rules.setup import BoardRules, TutorialHint
from ofrenda.kinds.board.rules.supply import RefillScript, fill_from_sources
from ofrenda.rules.level import Outcome
from ofrenda.rules.rng import Rng

CUT_SHORT_AFTER_STEPS = 100
"""Past this step of a cascade, refills avoid matches, so that it ends."""
MAX_STEPS = 200
FINALE_CANDLES = 12
FINALE_VOLLEYS = 3

_STEPS = range(1, MAX_STEPS + 1)
_NO_MATCHES = MatchSet()

Loss = Literal["out_of_moves", "no_swaps", "cannot_shuffle", "never_rests"]


class CascadeStep(NamedTuple):
    """A log entry: one round of matching, firing and falling."""

    multiplier: int
    matches: tuple[Match, ...]
    blasts: list[Blast]
    removed: Bits
    delivered: Bits
    layers_before: CellLayers | None
    before_fall: Board
    rounds: list[FallRound]
    tally: Tally


class ShuffleStep(NamedTuple):
    """A log entry: the board was shuffled."""

    moves: list[tuple[Bits, Bits]]


class WebGrowthStep(NamedTuple):
    """A log entry: a web spread."""

    at: Bits
    tally: Tally


class FinaleStep(NamedTuple):
    """A log entry: spare moves became points and candles."""

    candles: list[tuple[Bits, Piece]]
    score: int


BoardLog = list[CascadeStep | ShuffleStep | WebGrowthStep | FinaleStep]


@dataclass
class RunStats:
    """Counters for playtest statistics, which cost far less than a log."""

    cleared: list[Bits] = field(default_factory=list)
    made: Counter[str] = field(default_factory=Counter)
    shuffles: int = 0


class BoardEngine:
    """Plays a board: applies swaps, and resolves cascades.

    A method that takes a `log` appends what happened to it. Play is faster without one.
    """

    __slots__ = (
        "board",
        "cascades_cut_short",
        "dealt",
        "given",
        "loss",
        "moves_left",
        "moves_made",
        "outcome",
        "rng",
        "rules",
        "stats",
        "swaps",
        "tally",
    )

    def __init__(self, rules: BoardRules, seed: int, log: BoardLog | None = None) -> None:
        self.rules = rules
        self.rng = rules.rng(seed)
        self.dealt = rules.deal(self.rng)
        self.board = self.dealt.copy()
        self.tally = Tally()
        self.given = [0] * len(rules.piece_sources)
        """How many pieces each script and spawner has given."""
        self.moves_left = rules.moves
        self.moves_made = 0
        self.cascades_cut_short = 0
        """How many cascades ran past `CUT_SHORT_AFTER_STEPS`."""
        self.stats: RunStats | None = None
        self.outcome: Outcome = "playing"
        self.loss: Loss | None = None
        self.swaps = LegalSwaps(NO_CELLS, NO_CELLS)
        if self._resolve(None, NO_CELLS, log, counts=False):
            self._finish_move(log)

    def copy(self) -> "BoardEngine":
        clone = BoardEngine.__new__(BoardEngine)
        for name in BoardEngine.__slots__:
            setattr(clone, name, getattr(self, name))
        clone.board, clone.rng, clone.tally = self.board.copy(), self.rng.copy(), self.tally.copy()
        clone.given = self.given.copy()
        clone.stats = None
        return clone

    def with_random_refills(self, seed: int) -> "BoardEngine":
        """A copy for a bot to look ahead with. Its refills are random: neither the real ones nor a script's."""
        clone = self.copy()
        clone.rng = Rng(seed)
        for index, piece_source in enumerate(self.rules.piece_sources):
            if isinstance(piece_source, RefillScript):
                clone.given[index] = len(piece_source.pieces)
        return clone

    @property
    def stars(self) -> int:
        return self.rules.stars(self.tally.score) if self.outcome == "won" else 0

    @property
    def tutorial_hint(self) -> TutorialHint | None:
        """The tutorial's step for the coming move."""
        tutorial_hints = self.rules.tutorial_hints
        return tutorial_hints[self.moves_made] if self.moves_made < len(tutorial_hints) else None

    def can_swap(self, one: Bits, other: Bits) -> bool:
        if one > other:
            one, other = other, one
        if one << 1 == other:
            return one & self.swaps.across != 0
        return one << self.board.geometry.stride == other and one & self.swaps.down != 0

    def swap(self, start: Bits, end: Bits, log: BoardLog | None = None) -> bool:
        """Drag the piece at `start` to `end` and play the move out. An illegal swap changes nothing."""
        if self.outcome != "playing" or not self.can_swap(start, end):
            return False
        board = self.board
        board.swap(start, end)
        self.moves_left -= 1
        self.moves_made += 1
        chain = None
        if board.all_specials & (start | end):
            chain = ChainReaction(board, self.rules.specials)
            chain.fire_swap(end, start)
        webs = board.cell_layers.webs if board.cell_layers else NO_CELLS
        if self._resolve(chain, start | end, log):
            self._finish_move(log, webs)
        return True

    def fire(self, at: Bits, log: BoardLog | None = None) -> None:
        """Fire the special at `at` without spending a move. Only Try mode allows it."""
        self.resume()
        if self._fire(at, log):
            self._finish_move(log)

    def resume(self) -> None:
        """Allow one more move after a win or a loss. The outcome is decided again after it."""
        self.outcome, self.loss = "playing", None

    def finale(self, log: BoardLog | None = None) -> None:
        """After a win, if the board has a finale: spare moves become points and candles, and every special fires."""
        if not self.rules.finale or self.outcome != "won":
            return
        board, spare = self.board, max(self.moves_left, 0)
        plain = list(iter_bits(board.plain))
        candles = []
        for _ in range(min(spare, len(plain), FINALE_CANDLES)):
            cell = plain.pop(self.rng.below(len(plain)))
            candles.append((cell, Piece(board.color_at(cell), CANDLES[self.rng.below(2)])))
            board.put(*candles[-1])
        self.tally.score += spare * self.rules.scoring.spare_move
        if log is not None and (spare or board.all_specials):
            log.append(FinaleStep(candles, self.tally.score))
        for _ in range(FINALE_VOLLEYS):
            if specials := board.all_specials & board.movable:
                self._fire(specials, log)
        self.outcome, self.loss = "won", None
        self.swaps = self.rules.matcher.swaps(board)

    def _fire(self, specials: Bits, log: BoardLog | None) -> bool:
        chain = ChainReaction(self.board, self.rules.specials)
        chain.run(specials)
        return self._resolve(chain, NO_CELLS, log)

    def _resolve(self, chain: ChainReaction | None, touched: Bits, log: BoardLog | None, counts: bool = True) -> bool:
        """Play cascade steps until the board is at rest; False if it never is.

        The opening deal settles with `counts` off: it scores nothing, and breaks only locks.
        """
        matcher, board = self.rules.matcher, self.board
        exits = self.rules.exits if counts else NO_CELLS
        matches = matcher.find(board, touched)
        for number in _STEPS:
            self._step(number, matches or _NO_MATCHES, chain, log, counts)
            chain, matches = None, matcher.find(board)
            if not (matches or (exits and exits & board.offerings & board.movable)):
                if number > CUT_SHORT_AFTER_STEPS:
                    self.cascades_cut_short += 1
                return True
        self._lose("never_rests")
        return False

    def _step(
        self, number: int, matches: MatchSet, chain: ChainReaction | None, log: BoardLog | None, counts: bool
    ) -> None:
        rules, board, tally = self.rules, self.board, self.tally
        scoring, hit = rules.scoring, matches.cells
        multiplier = number if number < scoring.max_multiplier else scoring.max_multiplier
        layers_before = None if log is None else board.cell_layers and board.cell_layers.copy()
        if chain or board.cell_layers or rules.exits or hit & board.all_specials or not counts:
            matches, hit, delivered, blasts = self._clear(matches, chain, multiplier, counts)
        else:  # only plain pieces go, as in most steps
            delivered, blasts = NO_CELLS, []
            board.filled ^= hit
            board.stack ^= matches.stack
            tally.score += scoring.piece * hit.bit_count() * multiplier
            for match in matches.items:
                tally.collected[match.color] += match.cells.bit_count()
        if matches.with_specials:
            self._make_specials(matches.with_specials)
        if self.stats:
            self.stats.cleared.append(hit)

        supply: RefillFunction = self._feed if rules.piece_sources else rules.dealer.refill
        if number > CUT_SHORT_AFTER_STEPS:
            supply = rules.dealer.fill_without_matches
        if log is None:
            rules.gravity.settle(board, supply, self.rng)
        else:
            step = CascadeStep(
                multiplier, matches.items, blasts, hit, delivered, layers_before, board.copy(), [], tally.copy()
            )
            rules.gravity.settle(board, supply, self.rng, step.rounds)
            log.append(step)

    def _clear(
        self, matches: MatchSet, chain: ChainReaction | None, multiplier: int, counts: bool
    ) -> tuple[MatchSet, Bits, Bits, list[Blast]]:
        """Fire, damage, score and remove. Returns the matches after locks, the removed, the delivered, the blasts."""
        rules, board, tally = self.rules, self.board, self.tally
        hit = matched = matches.cells
        blasts: list[Blast] = []
        if chain or matched & board.all_specials:
            chain = chain or ChainReaction(board, rules.specials)
            chain.run(matched)
            hit, blasts = (matched | chain.hit) & board.filled & ~board.offerings, chain.blasts
        delivered = NO_CELLS
        if rules.exits and counts and (delivered := rules.exits & board.offerings & board.movable):
            tally.counts["offering"] += delivered.bit_count()
            tally.score += rules.scoring.offering * delivered.bit_count()
        if cell_layers := board.cell_layers:
            if hit & cell_layers.locked:
                matches = MatchSet.of(
                    (_move_special_off_lock(match, cell_layers.locked) for match in matches.items), matches.stack
                )
                hit &= ~cell_layers.locked
            self._strike(cell_layers, matched, chain.hit if chain else NO_CELLS, counts)
        if counts:
            tally.score += rules.scoring.points(hit.bit_count(), multiplier, len(blasts))
            for blast in blasts:
                tally.fired[blast.special.id] += 1
        board.remove(hit | delivered, tally.collected if counts else None)
        return matches, hit, delivered, blasts

    def _make_specials(self, matches: tuple[Match, ...]) -> None:
        for match in matches:
            if piece := self.rules.specials.create(match.makes, match.color):
                self.board.put(match.at, piece)
                if self.stats:
                    self.stats.made[match.makes] += 1

    def _strike(self, cell_layers: CellLayers, matched: Bits, blasted: Bits, counts: bool) -> None:
        down = self.board.geometry.stride
        if counts:
            self.tally.score += self.rules.scoring.layer * cell_layers.damage(matched, blasted, down, self.tally.counts)
        elif opened := cell_layers.locked & (matched | blasted):
            # A locked match would stand for ever. These locks count, or "all locks" could not be met.
            cell_layers.locked ^= opened
            self.tally.counts["lock"] += opened.bit_count()

    def _feed(self, board: Board, gaps: Bits, rng: Rng) -> None:
        rules = self.rules
        fill_from_sources(rules.piece_sources, self.given, rules.gravity, board, gaps, rng)
        rules.dealer.refill(board, gaps & ~board.filled, rng)

    def _finish_move(self, log: BoardLog | None, webs: Bits = NO_CELLS) -> None:
        """Grow a web, find the legal swaps and decide the outcome. `webs` are those from before the move."""
        rules = self.rules
        won = bool(rules.goals)
        for goal in rules.goals:
            won = won and goal.progress(self.tally) >= goal.target
        if webs and not won:
            self._grow_web(webs, log)
        self.swaps = swaps = rules.matcher.swaps(self.board)
        if won:
            self.outcome = "won"
        elif self.moves_left <= 0:
            self._lose("out_of_moves")
        elif not (swaps.across or swaps.down):
            self._shuffle(log)
        if rules.tutorial_hints and (tutorial_hint := self.tutorial_hint) and tutorial_hint.swap:
            self._force_swap(tutorial_hint.swap)

    def _grow_web(self, webs: Bits, log: BoardLog | None) -> None:
        """If no web was broken, one spreads over a plain piece beside it."""
        board = self.board
        beside = board.geometry.neighbours(webs) & board.plain
        if board.cell_layers and board.cell_layers.webs == webs and beside:
            cell = list(iter_bits(beside))[self.rng.below(beside.bit_count())]
            board.remove(cell)
            board.cell_layers.webs |= cell
            board.cell_layers.blocked |= cell
            self.tally.counts["grown"] += 1
            if log is not None:
                log.append(WebGrowthStep(cell, self.tally.copy()))

    def _shuffle(self, log: BoardLog | None) -> None:
        rules = self.rules
        if not rules.gravity.sources:
            self._lose("no_swaps")
        elif shuffled := rules.dealer.shuffle(self.board, self.rng):
            self.board = shuffled[0]
            if self.stats:
                self.stats.shuffles += 1
            self.swaps = rules.matcher.swaps(self.board)
            if log is not None:
                log.append(ShuffleStep(shuffled[1]))
        else:
            self._lose("cannot_shuffle")

    def _force_swap(self, pair: Bits) -> None:
        """Allow this swap alone. If it is not legal, the player is left free rather than stuck."""
        first = pair & -pair
        if self.can_swap(first, pair ^ first):
            self.swaps = LegalSwaps(first, NO_CELLS) if pair & first << 1 else LegalSwaps(NO_CELLS, first)

    def _lose(self, loss: Loss) -> None:
        self.outcome, self.loss = "lost", loss


def _move_special_off_lock(match: Match, locked: Bits) -> Match:
    """A locked piece outlives its match, so a special due in its cell appears in the match's first free one."""
    if not match.at & locked:
        return match
    free = match.cells & ~locked
    return replace(match, at=free & -free) if free else replace(match, makes="")
