"""The state of an enemy that follows a behaviour. Its movements and its attacks work on this."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Vector, length
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.rules.arena import Arena
from ofrenda.kinds.world.rules.behaviour_plan import BehaviourPlan, StatePlan
from ofrenda.kinds.world.rules.enemy import Enemy, Windup
from ofrenda.kinds.world.rules.entities import VECTOR
from ofrenda.kinds.world.tables import Monster
from ofrenda.rules.labels import Label
from ofrenda.rules.state import state_field
from ofrenda.rules.state_codecs import Bit, Count
from ofrenda.rules.state_reader import StateReader

_STAGE_WORDS = {"ready": N_("ready"), "warning": N_("warning"), "charge": N_("charging"), "rest": N_("resting")}
_CUE_WORDS = {"hit": N_("hit"), "arrived": N_("arrived"), "crashed": N_("crashed")}


class ScriptedBody(Enemy):
    """An enemy with the memory that a state machine needs."""

    def _load_state(self, reader: StateReader) -> StatePlan:
        return self.plan.states.get(reader.text("state"), self.plan.first)

    def _load_home(self, reader: StateReader) -> Vector:
        return reader.point("home" if reader.has("home") else "position")

    state: StatePlan = state_field(N_("State"), dump=lambda state: state.name, load=_load_state)
    ticks: Count = state_field(N_("Ticks in the state"))
    attacks: Count = state_field(N_("Attacks in the state"))
    cues: frozenset[str] = state_field(Label(N_("Just happened"), values=_CUE_WORDS))
    """What has happened to it since it last thought."""
    phases_begun: Count = state_field(N_("Phases begun"))
    stage: Literal["ready", "warning", "charge", "rest"] = state_field(Label(N_("Attack"), values=_STAGE_WORDS))
    stage_ticks: Count = state_field(N_("Ticks left"))
    aim: Annotated[Vector, VECTOR] = state_field(N_("Aim"))
    home: Vector = state_field(N_("Home"), dump=list, load=_load_home)
    goal: Annotated[Vector, VECTOR] | None = state_field(N_("Heading for"))
    """Where it walks until it next thinks."""
    next_point: Count = state_field(N_("Next point"))
    """The index, in its route, of the point that it is walking to."""
    is_blocked: Bit = state_field(N_("Blocked"), key="blocked")
    """Whether something solid has stopped it on its way, so that it looks for a way round."""

    def __init__(
        self, position: Vector, tile: int, monster: Monster, spawn: EnemySpawn, number: int, plan: BehaviourPlan
    ) -> None:
        super().__init__(position, tile, monster, spawn.id, number)
        self.plan = plan
        self.has_boss_bar = plan.has_boss_bar
        self.spawn_node = spawn
        self.route = spawn.route
        self.state = plan.first
        self.ticks = self.attacks = self.phases_begun = self.stage_ticks = self.next_point = 0
        self.cues = frozenset()
        self.stage = "ready"
        self.aim = (0, 1)
        self.home = position
        self.goal = None
        self.is_blocked = False

    @property
    def state_name(self) -> str:
        return self.state.name

    @property
    def sign(self) -> str:
        return "warning" if self.stage == "warning" else self.state.sign

    @property
    def is_shielded(self) -> bool:
        return self.state.shielded

    @property
    def phase_healths(self) -> list[float]:
        return [health for health, _ in self.plan.phases]

    @property
    def patrolled_route(self) -> Sequence[Vector]:
        return self.route if self.state.move == "patrol" else ()

    def windup(self) -> Windup | None:
        if self.stage != "warning" or not (attack := self.state.attack):
            return None
        return Windup(attack, self.aim, 1 - self.stage_ticks / max(attack.warning, self.stage_ticks, 1))

    def distance_to_hero(self, arena: Arena) -> float:
        return length(arena.player.x - self.x, arena.player.y - self.y)

    def has_line_to_hero(self, arena: Arena) -> bool:
        return arena.obstacles.is_clear((self.x, self.y), (arena.player.x, arena.player.y))

    def load_fields(self, reader: StateReader) -> None:
        """The behaviour or the path may have been edited since the game was saved."""
        super().load_fields(reader)
        self.next_point %= max(len(self.route), 1)
        attack = self.state.attack
        if not attack or (self.stage == "charge" and attack.kind != "charge"):
            self.stage = "ready"
