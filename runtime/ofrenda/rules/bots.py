"""A bot is a function from what a player can see to a choice. Each kind of level has a registry of its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ofrenda.registry import Registry
from ofrenda.scene.project_settings import ProjectSettings

Turn = TypeVar("Turn")
Decision = TypeVar("Decision")

CALIBRATED = "calibrated"
"""The id of the casual bot with the project's own settings."""


@dataclass(frozen=True)
class Bot(Generic[Turn, Decision]):
    """An automatic player. Its only source of randomness must be the turn's `random`."""

    title: str
    choose: Callable[[Turn], Decision]
    adjusted: Callable[[ProjectSettings], Callable[[Turn], Decision]] | None = None
    """For a bot that a project's settings adjust: what takes the place of `choose` there."""
    trial_values: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """For each of those settings, the values that calibrating tries, in rising order."""

    def chooser(self, settings: ProjectSettings) -> Callable[[Turn], Decision]:
        return self.adjusted(settings) if self.adjusted else self.choose


def registering_bot(
    bots: Registry[str, Bot[Turn, Decision]], id: str, title: str
) -> Callable[[Callable[[Turn], Decision]], Callable[[Turn], Decision]]:
    """A decorator that adds its function to `bots`."""

    def register(choose: Callable[[Turn], Decision]) -> Callable[[Turn], Decision]:
        bots.add(id, Bot(title, choose))
        return choose

    return register
