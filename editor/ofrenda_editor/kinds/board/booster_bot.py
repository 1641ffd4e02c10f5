"""How a bot spends a booster, to show what it is worth."""

from collections.abc import Callable

from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.bots import evaluate
from ofrenda.kinds.board.rules.booster_targets import Targets, possible_targets
from ofrenda.kinds.board.rules.boosting import boost, is_allowed
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.turn import BoardTurn


def spend_booster(engine: BoardEngine, booster: BoosterRow, random: Callable[[], float]) -> None:
    """Uses it where it leaves the best board, as the expert judges boards, on guessed refills."""

    def value(targets: Targets) -> float:
        guess = engine.with_random_refills(int(random() * 2**53))
        boost(guess, booster, targets)
        return evaluate(BoardTurn(guess, random))

    if is_allowed(engine, booster):
        every = possible_targets(engine, booster, engine.board.geometry.cells)
        if choices := [targets for targets in every if list(targets) == sorted(targets)]:  # a swap one way will do
            boost(engine, booster, max(choices, key=value))
