"""The built-in bots for boards. Values are in pieces: removing one that no goal asks for is worth 1."""

from collections.abc import Callable
from functools import partial
from heapq import nlargest

from ofrenda.i18n import N_
from ofrenda.kinds.board.bot_values import BlockerJudge, burden
from ofrenda.kinds.board.model.bits import NO_CELLS
from ofrenda.kinds.board.rules.goals import GOAL_STEP_VALUE
from ofrenda.kinds.board.turn import BoardTurn, Move
from ofrenda.registry import Registry
from ofrenda.rules.bots import CALIBRATED, Bot, registering_bot
from ofrenda.scene.project_settings import ProjectSettings

_SPECIAL = 10
_NOTICED = 0.35
"""The share of the legal moves that a casual player sees."""
_CANDIDATES = 4
_GUESSES = 2
_NEXT_MOVE = 0.6
"""The weight of the best next move in a position's value."""


def casual(turn: BoardTurn, noticed: float = _NOTICED, focus: float = 1) -> Move:
    """Overlooks most moves, and misjudges those that it sees."""
    scored = _score_moves(turn, focus * GOAL_STEP_VALUE)
    seen = [(value * (0.5 + turn.random()), move) for value, move in scored if turn.random() < noticed]
    return max(seen)[1] if seen else turn.random_move()


def _calibrated(settings: ProjectSettings) -> Callable[[BoardTurn], Move]:
    return partial(casual, noticed=settings.bot_attention / 100, focus=settings.bot_focus / 100)


def greedy(turn: BoardTurn) -> Move:
    """Takes whatever does most for the goals at once."""
    return max(_score_moves(turn))[1]


def expert(turn: BoardTurn) -> Move:
    """Simulates its best few moves, with their cascades, and evaluates the boards that result."""
    candidates = nlargest(_CANDIDATES, _score_moves(turn))
    if len(candidates) == 1:
        return candidates[0][1]
    return max(
        (value / 2 + sum(evaluate(turn.after(move)) for _ in range(_GUESSES)) / _GUESSES, move)
        for value, move in candidates
    )[1]


def _score_moves(turn: BoardTurn, goal_step: float = GOAL_STEP_VALUE) -> list[tuple[float, Move]]:
    """Each legal move with its value, judged before anything falls. A little noise breaks ties."""
    board, random = turn.board, turn.random
    spreading = NO_CELLS
    pieces = cells = NO_CELLS  # what the goals ask for: pieces move with a swap, and cells stay put
    special = _SPECIAL
    for goal, _ in turn.goals():
        if goal.cells_move_with_swap:
            pieces |= goal.cells(board)
        elif goal.cells_must_spread:
            spreading |= goal.cells(board)
        elif goal.cells_must_fall:
            cells |= turn.to_exits(goal.cells(board))
        else:
            cells |= goal.cells(board)
        if goal.counts_fired_specials:
            special = 2 * _SPECIAL
    filled = board.filled
    judge = BlockerJudge(board, board.cell_layers) if board.cell_layers else None
    lowness = turn.lowness  # a low move stirs more of the board

    valued = []
    for move, matched, blasted in turn.preview_moves():
        hit, size, both = matched | blasted, matched.bit_count(), move[0] | move[1]
        value = ((hit & filled).bit_count() if blasted else size) + lowness[both.bit_length()] + random() / 2
        if size > 3 and (size != 6 or matched & both != both):  # six are mostly two runs of three
            value += special if size == 4 else 2 * special
        if pieces:
            after_swap = pieces if pieces & both in (0, both) else pieces ^ both
            value += goal_step * (hit & after_swap).bit_count()
        if judge:
            if hit & spreading:
                value += goal_step * (hit & judge.clearable & ~spreading).bit_count()
            harmed = judge.harmed(both, matched, blasted)
            value += judge.value(harmed)
            hit = hit & judge.yielding | harmed
        if cells:
            value += goal_step * (hit & cells).bit_count()
        valued.append((value, move))
    return valued


def evaluate(turn: BoardTurn) -> float:
    """The value of a position: higher with less left to do, and with more specials and a better next move."""
    if turn.is_won:
        return 1000
    board = turn.board
    value = _SPECIAL * board.all_specials.bit_count() + _NEXT_MOVE * max(_score_moves(turn), default=(-1000, None))[0]
    if board.cell_layers:
        value -= burden(board.cell_layers)
    for goal, lack in turn.goals():
        value -= goal.work_left(lack, board, turn.to_exits)
    return value


BUILTIN_BOTS = {
    "random": Bot(N_("Random"), BoardTurn.random_move),
    "casual": Bot(N_("Casual"), casual),
    "greedy": Bot(N_("Greedy"), greedy),
    "expert": Bot(N_("Expert"), expert),
    CALIBRATED: Bot(
        N_("Calibrated"), casual, _calibrated, {"bot_attention": (3, 15, 35, 65, 100), "bot_focus": (0, 30, 100)}
    ),
}
BOARD_BOTS: Registry[str, Bot[BoardTurn, Move]] = Registry(N_("Bots for boards"))


def board_bot(id: str, title: str) -> Callable[[Callable[[BoardTurn], Move]], Callable[[BoardTurn], Move]]:
    """Register a function that picks one of `turn.moves()`."""
    return registering_bot(BOARD_BOTS, id, title)
