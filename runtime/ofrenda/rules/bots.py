"""A bot is a function from what a player can see to a choice. Each kind of level has a registry of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ofrenda.registry import Registry

Turn = TypeVar("Turn")
Decision = TypeVar("Decision")


@dataclass(frozen=True)
class Bot(Generic[Turn, Decision]):
    """An automatic player. Its only source of randomness must be the turn's `random`."""

    title: str
    choose: Callable[[Turn], Decision]


def registering_bot(
    bots: Registry[str, Bot[Turn, Decision]], id: str, title: str
) -> Callable[[Callable[[Turn], Decision]], Callable[[Turn], Decision]]:
    """A decorator that adds its function to `bots`."""

    def register(choose: Callable[[Turn], Decision]) -> Callable[[Turn], Decision]:
        bots.add(id, Bot(title, choose))
        return choose

    return register
