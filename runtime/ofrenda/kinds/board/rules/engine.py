"""A board in play: the one engine behind the preview, the player, replays and bots.

A turn is a sequence of phases, each in a module of its own: the swap, the `cascade`, `conveying`, `growth`, the
`countdown` and the `outcome`. A win is followed by the `finale`.
"""

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.rules.cascade import fire_specials, resolve
from ofrenda.kinds.board.rules.chain import ChainReaction
from ofrenda.kinds.board.rules.conveying import convey
from ofrenda.kinds.board.rules.countdown import count_down
from ofrenda.kinds.board.rules.finale import play_finale
from ofrenda.kinds.board.rules.growth import begin_watching_harm, grow
from ofrenda.kinds.board.rules.log import BoardLog
from ofrenda.kinds.board.rules.outcome import decide_outcome, goals_met
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.rules.state import BoardState


class BoardEngine(BoardState):
    """Plays a board: applies swaps, and runs the phases of each turn in order.

    A method that takes a `log` appends what happened to it. Play is faster without one.
    """

    __slots__ = ()

    def __init__(self, rules: BoardRules, seed: int, log: BoardLog | None = None) -> None:
        super().__init__(rules, seed)
        if resolve(self, None, NO_CELLS, log, is_scored=False):
            decide_outcome(self, goals_met(self), log)

    def swap(self, start: Bits, end: Bits, log: BoardLog | None = None) -> bool:
        """Drag the piece at `start` to `end` and play the move out. An illegal swap changes nothing."""
        if self.outcome != "playing" or not self.can_swap(start, end):
            return False
        board = self.board
        board.swap(start, end)
        chain = None
        if board.all_specials & (start | end):
            chain = ChainReaction(board, self.rules, self.tally)
            chain.fire_swap(end, start)
        self._play_move(chain, start | end, log)
        return True

    def tap(self, at: Bits, log: BoardLog | None = None) -> bool:
        """Fire the special at `at` for a move, if it is one that fires on a tap."""
        if self.outcome != "playing" or not at & self.taps & self.rules.specials.tappable(self.board):
            return False
        chain = ChainReaction(self.board, self.rules, self.tally)
        chain.fire_tap(at)
        self._play_move(chain, NO_CELLS, log)
        return True

    def play(self, start: Bits, end: Bits) -> bool:
        """Make a bot's move: a swap, or a tap if both cells are the same."""
        return self.tap(start) if start == end else self.swap(start, end)

    def fire(self, at: Bits, log: BoardLog | None = None) -> None:
        """Fire the special at `at` without spending a move. Only Try mode allows it."""
        self.resume()
        if fire_specials(self, at, log):
            decide_outcome(self, goals_met(self), log)

    def resume(self) -> None:
        """Allow one more move after a win or a loss. The outcome is decided again after it."""
        self.outcome, self.loss = "playing", None

    def finale(self, log: BoardLog | None = None) -> None:
        play_finale(self, log)

    def _play_move(self, chain: ChainReaction | None, touched: Bits, log: BoardLog | None) -> None:
        self.moves_left -= 1
        self.moves_made += 1
        board = self.board
        if board.cell_layers and board.cell_layers.roles.growing:
            begin_watching_harm(board.cell_layers)
        if resolve(self, chain, touched, log):
            self._after_move(log)

    def _after_move(self, log: BoardLog | None) -> None:
        """The phases that follow a move's cascade."""
        if self.rules.conveyors and not convey(self, self.rules.conveyors, log):
            return
        won = goals_met(self)
        if (cell_layers := self.board.cell_layers) and not won:
            grow(self, cell_layers, log)
            count_down(cell_layers, self.moves_made, log)
        decide_outcome(self, won, log)
