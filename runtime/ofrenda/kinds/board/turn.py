"""A board as a bot sees it."""

from collections.abc import Callable
from math import floor

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, nth_bit, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.boosting import play_booster_lessons
from ofrenda.kinds.board.rules.chain import ChainReaction
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.exit_routes import way_down
from ofrenda.kinds.board.rules.goals import Goal

Move = tuple[Bits, Bits]
"""The cell of the piece that is dragged, and the cell that it is dragged to. A tap names its cell twice."""


class BoardTurn:
    """A bot's view of a board: what is on screen, except the moves left. It hides future refills."""

    __slots__ = ("_engine", "random")

    def __init__(self, engine: BoardEngine, random: Callable[[], float]) -> None:
        self._engine = engine
        self.random = random
        """The bot's own stream of numbers from 0 up to 1."""

    @property
    def board(self) -> Board:
        """To be read, and not changed."""
        return self._engine.board

    @property
    def is_won(self) -> bool:
        return self._engine.outcome == "won"

    def goals(self) -> list[tuple[Goal, int]]:
        """Each goal that is not met, with how much it lacks."""
        tally = self._engine.tally
        return [(goal, lack) for goal in self._engine.rules.goals if (lack := goal.target - goal.progress(tally)) > 0]

    def below(self, cells: Bits) -> Bits:
        """The cells through which the pieces in `cells` will fall."""
        return union(on for cell in iter_bits(cells) for on in self._engine.rules.gravity.downstream(cell)[1:])

    def to_exits(self, cells: Bits) -> Bits:
        """As `below`; but for a piece whose fall misses the exits, the cells of its easiest route to one."""
        rules = self._engine.rules
        return union(way_down(cell, rules.gravity, rules.conveyors, rules.exits) for cell in iter_bits(cells))

    @property
    def lowness(self) -> list[float]:
        """From 0 to 1, by a cell's `bit_length`: how far downstream it lies."""
        return self._engine.rules.gravity.lowness

    def moves(self) -> list[Move]:
        """The legal ones; none once the level is over."""
        engine = self._engine
        if engine.outcome != "playing":
            return []
        kinds = ((engine.swaps.across, 1), (engine.swaps.down, engine.board.geometry.stride), (engine.taps, 0))
        return [(cell, cell << step) for cells, step in kinds for cell in iter_bits(cells)]

    def random_move(self) -> Move:
        """Any of `moves()`, without listing them."""
        if self._engine.taps:
            moves = self.moves()
            return moves[floor(self.random() * len(moves))]
        cells, down = self._engine.swaps
        across, step = cells.bit_count(), 1
        index = floor(self.random() * (across + down.bit_count()))
        if index >= across:
            cells, step, index = down, self._engine.board.geometry.stride, index - across
        cell = nth_bit(cells, index)
        return cell, cell << step

    def preview_moves(self) -> list[tuple[Move, Bits, Bits]]:
        """Each legal move, the cells that it matches, and those that its specials hit, before anything falls."""
        engine = self._engine
        if engine.outcome != "playing":
            return []
        specials = engine.board.all_specials
        previews = [
            (
                (start, end),
                matched,
                self._blasted(start, end, matched) if specials & (matched | start | end) else NO_CELLS,
            )
            for start, end, matched in engine.rules.matcher.preview_moves(engine.board, engine.swaps)
        ]
        if engine.taps:
            previews += [((at, at), NO_CELLS, self._tapped(at)) for at in iter_bits(engine.taps)]
        return previews

    glances = preview_moves
    """The name that `preview_moves` had in the first release."""

    def _blasted(self, start: Bits, end: Bits, matched: Bits) -> Bits:
        swapped = self._engine.board.copy()
        swapped.swap(start, end)
        chain = ChainReaction(swapped, self._engine.rules, self._engine.tally)
        if swapped.all_specials & (start | end):
            chain.fire_swap(end, start)
        chain.run(matched)
        return chain.hit

    def _tapped(self, at: Bits) -> Bits:
        chain = ChainReaction(self._engine.board, self._engine.rules, self._engine.tally)
        chain.run(at)
        return chain.hit

    def after(self, move: Move) -> "BoardTurn":
        """One way in which `move` might turn out. Each call guesses the refills anew."""
        engine = self._engine.with_random_refills(int(self.random() * 2**53))
        engine.play(*move)
        if engine.rules.tutorial_hints:
            play_booster_lessons(engine)
        return BoardTurn(engine, self.random)
