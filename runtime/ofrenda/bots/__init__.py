"""What a bot is: a function from what a player can see to a move. The editor brings its own, and plug-ins add more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ofrenda.kinds.board.turn import BoardTurn, Move
from ofrenda.kinds.bubbles.turn import BubbleTurn, Shot

__all__ = ["BOARD_BOTS", "BUBBLE_BOTS", "BoardTurn", "Bot", "BubbleTurn", "Move", "Shot", "board_bot", "bubble_bot"]

Turn = TypeVar("Turn")
Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Bot(Generic[Turn, Choice]):
    title: str
    choose: Callable[[Turn], Choice]


BOARD_BOTS: dict[str, Bot[BoardTurn, Move]] = {}
BUBBLE_BOTS: dict[str, Bot[BubbleTurn, Shot]] = {}


def board_bot(id: str, title: str) -> Callable[[Callable[[BoardTurn], Move]], Callable[[BoardTurn], Move]]:
    """Register a function that picks one of `turn.moves()`. Its only source of chance must be `turn.random`."""
    return _registering(BOARD_BOTS, id, title)


def bubble_bot(id: str, title: str) -> Callable[[Callable[[BubbleTurn], Shot]], Callable[[BubbleTurn], Shot]]:
    """Register a function that aims a shot. Its only source of chance must be `turn.random`."""
    return _registering(BUBBLE_BOTS, id, title)


def _registering(
    bots: dict[str, Bot[Turn, Choice]], id: str, title: str
) -> Callable[[Callable[[Turn], Choice]], Callable[[Turn], Choice]]:
    def register(choose: Callable[[Turn], Choice]) -> Callable[[Turn], Choice]:
        bots[id] = Bot(title, choose)
        return choose

    return register
