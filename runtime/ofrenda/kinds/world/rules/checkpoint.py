"""Where a retry takes up a world: the party and the world as they were at one moment, so the two always agree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.conversation import Conversation
from ofrenda.kinds.world.rules.drops import Drop, saved_drops
from ofrenda.kinds.world.rules.player import Player
from ofrenda.rules.events import Event
from ofrenda.rules.level import Outcome
from ofrenda.rules.state_reader import StateReader
from ofrenda.rules.travel import Arrival, PlainData

_ACHIEVEMENTS = (events.ChestOpened, events.SpawnCleared, events.ItemFound, events.HeroJoined)


def _is_counter_found(event: Event) -> bool:
    """A coin may be picked up in the thick of a fight, which is no place to begin again."""
    return isinstance(event, events.ItemFound) and Gift.parse(event.item).is_counter


class CheckpointSource(Protocol):
    """A world in play, as a checkpoint reads it."""

    @property
    def outcome(self) -> Outcome: ...

    @property
    def player(self) -> Player: ...

    @property
    def talk(self) -> Conversation: ...

    def party_state(self) -> PlainData: ...

    def persistent_state(self) -> PlainData: ...


@dataclass(frozen=True)
class Checkpoint:
    """The party and the world as they were after the latest achievement."""

    party: PlainData | None = None
    """None until the first achievement in this world."""
    memory: PlainData | None = None
    is_due: bool = False
    """Whether one is to be taken as soon as the dialogue is over."""

    def after(self, happened: Sequence[Event], level: CheckpointSource) -> Checkpoint:
        """The checkpoint after a tick. None is taken as a gate shuts, which could trap a weak party in a fight."""
        kinds = {type(event) for event in happened if not _is_counter_found(event)}
        is_achievement = events.AltarWon in kinds or (
            not kinds.isdisjoint(_ACHIEVEMENTS) and events.GateClosed not in kinds
        )
        if not (is_achievement or self.is_due) or level.outcome != "playing":
            return self
        if level.talk.line:
            return replace(self, is_due=True)
        return Checkpoint(level.party_state(), level.persistent_state() | {"position": list(level.player.position)})

    def resumed(self, arrival: Arrival) -> Arrival:
        """How to come in after a fall. It carries the first way in along, for a player who wants to start over."""
        if not (self.party and self.memory):
            return arrival
        first = first_arrival(arrival)
        return Arrival(arrival.at, self.party, self.memory | {"first": {"party": first.party, "memory": first.memory}})

    def full_state(self) -> PlainData:
        return {"party": self.party or {}, "memory": self.memory or {}, "due": int(self.is_due)}

    @classmethod
    def load(cls, reader: StateReader, party: Party) -> Self:
        """All of it is read now, so that damage shows on loading and not at the next fall."""
        is_due, memory = bool(reader.count("due")), reader.table("memory")
        if not reader.table("party").tables("heroes"):
            return cls(is_due=is_due)
        spawns = memory.table("horde")
        drops = saved_drops([Drop.load(each) for each in spawns.tables("drops")])
        party = party.copy()
        party.load_fields(reader.table("party"))
        world = {
            "nodes": Progress.load(memory.table("nodes"), party.items).full_state(),
            "horde": {key: spawns.counts(key) for key in ("waves", "waits", "alive")} | drops,
            "position": list(memory.point("position")),
        }
        return cls(party.full_state(), world, is_due)


def first_arrival(arrival: Arrival) -> Arrival:
    """How the party came into the world, before any retry."""
    first = arrival.memory.get("first")
    return Arrival(arrival.at, first.get("party", {}), first.get("memory", {})) if isinstance(first, dict) else arrival


def rested(arrival: Arrival, party: Party) -> Arrival:
    """`arrival` with every hero at full health and energy. `party` only supplies the tables."""
    if not arrival.party:
        return arrival
    party = party.copy()
    party.load_fields(StateReader(arrival.party))
    for hero in party.heroes:
        hero.recover(hero.stats.health, hero.stats.energy)
    return replace(arrival, party=party.full_state())
