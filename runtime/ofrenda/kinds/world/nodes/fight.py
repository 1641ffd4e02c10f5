"""A spawn's enemies as the search for soft locks sees them: a fight that is won whenever the hero chooses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.scene.node import Node

_MOST_HEAPS = 3
"""The drops of this many fights may lie about before the hero must pick them up."""


def start_fight(spawn: Node, level: WorldInPlay) -> None:
    """One that is under way, or about to begin again, is left alone."""
    progress = level.progress
    if not (progress.get(spawn, "fighting") or progress.get(spawn, "resting")):
        progress.set(spawn, "started", True)
        progress.set(spawn, "fighting", True)
        level.emit(spawn, "started")


@dataclass(frozen=True)
class Fight:
    """All the waves of one spawn."""

    spawn: Node
    name: str
    phases: int
    drops: Sequence[str]
    """All that its enemies may leave."""
    sure_drops: Sequence[str]
    """What they leave with the worst luck."""
    respawns: bool

    def moves(self) -> Iterator[Move]:
        name = self.name
        yield Move("defeat", tr("Defeat {name}", name=name), self._defeat, "around")
        if self.phases:
            yield Move("wound", tr("Fight {name} until its next phase", name=name), self._wound, "around")
        if self.drops:
            words = tr("Pick up what {name} dropped", name=name)
            yield Move("collect", words, partial(self._collect, self.drops), "at")
        if self.drops != self.sure_drops:
            words = tr("Have no luck with what {name} drops", name=name)
            yield Move("collect", words, partial(self._collect, self.sure_drops), "at")
        if self.respawns:
            yield Move("wait", tr("Wait for {name}", name=name), self._respawn, "anywhere")

    def _wound(self, level: WorldInPlay) -> None:
        progress, spawn = level.progress, self.spawn
        if progress.get(spawn, "fighting") and (begun := progress.number(spawn, "phases")) < self.phases:
            progress.set_number(spawn, "phases", begun + 1)
            level.emit(spawn, "phase_began")

    def _defeat(self, level: WorldInPlay) -> None:
        progress, spawn = level.progress, self.spawn
        if not progress.get(spawn, "fighting") or progress.number(spawn, "heaps") == _MOST_HEAPS:
            return
        if self.phases:
            self._wound(level)
            progress.set_number(spawn, "phases", 0)
        progress.set(spawn, "fighting", False)
        progress.set(spawn, "resting", self.respawns)
        if self.drops:
            progress.set_number(spawn, "heaps", progress.number(spawn, "heaps") + 1)
        level.emit(spawn, "cleared")

    def _collect(self, drops: Sequence[str], level: WorldInPlay) -> None:
        for _ in range(level.progress.number(self.spawn, "heaps")):
            level.party.add_items(drops)
        level.progress.set_number(self.spawn, "heaps", 0)

    def _respawn(self, level: WorldInPlay) -> None:
        if level.progress.get(self.spawn, "resting"):
            level.progress.set(self.spawn, "resting", False)
            start_fight(self.spawn, level)
