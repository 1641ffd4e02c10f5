"""What exploring finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ofrenda.game.input_log import Assertion
from ofrenda.i18n import N_, tr
from ofrenda.rules.actions import Action
from ofrenda.scene.node import Node

FindingKind = Literal["win", "locks", "stuck", "soft-lock", "unconfirmed", "crash", "through-wall"]

TITLES: dict[FindingKind, str] = {
    "win": N_("Won"),
    "locks": N_("Locks tried"),
    "stuck": N_("Stuck"),
    "soft-lock": N_("Soft lock"),
    "unconfirmed": N_("Soft lock not confirmed"),
    "crash": N_("Crash"),
    "through-wall": N_("Through a wall"),
}


@dataclass(frozen=True)
class Finding:
    """Something that the bot met, and the inputs that lead to it from a new game."""

    kind: FindingKind
    message: str
    scene: str
    node: str
    """The id of the node that it is about, which may be the scene's root."""
    inputs: tuple[tuple[int, Action], ...]
    ticks: int
    expected: Mapping[str, Any]
    """The `[expect]` of its replay."""
    assertions: tuple[Assertion, ...] = ()

    @property
    def is_fault(self) -> bool:
        return self.kind not in ("win", "locks", "unconfirmed")

    @property
    def title(self) -> str:
        return tr(TITLES[self.kind])


class PlayError(Exception):
    """What stops the bot. Its message names `node` and the scene."""

    kind: FindingKind

    def __init__(self, node: Node, message: str) -> None:
        super().__init__(message)
        self.node = node


class StuckError(PlayError):
    """The bot can go no further."""

    kind = "stuck"


class DefeatError(StuckError):
    """The bot has lost, and would lose however it came there."""


class LevelLostError(DefeatError):
    """A level has been lost in every attempt."""


class CrashError(PlayError):
    """The game has raised an exception in the latest tick."""

    kind = "crash"
