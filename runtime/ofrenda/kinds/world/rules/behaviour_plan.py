"""A behaviour worked out for one monster, in pixels and ticks. Declared properties are too slow to read each tick."""

from collections.abc import Mapping
from dataclasses import dataclass

from ofrenda.kinds.world.behaviours.projectiles import ProjectileRow
from ofrenda.kinds.world.behaviours.states import State, Transition
from ofrenda.kinds.world.behaviours.table import Behaviour
from ofrenda.kinds.world.tables import Monster
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks


@dataclass(frozen=True, slots=True)
class TransitionPlan:
    """A transition of a `StatePlan`."""

    cue: str
    amount: float
    """What the cue compares with: a distance, a health or a number of attacks."""
    after: int
    when: str
    chance: int
    to: str


@dataclass(frozen=True, slots=True)
class AttackPlan:
    """The attack of a `StatePlan`."""

    kind: str
    reach: float
    aim: str
    warning: int
    rest: int
    cooldown: int
    damage: int
    charge_stride: float
    projectile: ProjectileRow | None
    angles: tuple[float, ...]
    """Of each projectile, in degrees from the aim."""


@dataclass(frozen=True, slots=True)
class StatePlan:
    """A state of a `BehaviourPlan`."""

    name: str
    move: str
    stride: float
    distance: float
    attack: AttackPlan | None
    shielded: bool
    sign: str
    transitions: tuple[TransitionPlan, ...]


class BehaviourPlan:
    """What all the enemies of one monster and one behaviour share."""

    def __init__(
        self, behaviour: Behaviour, monster: Monster, projectiles: Mapping[str, ProjectileRow], tile: int
    ) -> None:
        self._monster, self._projectiles, self._tile = monster, projectiles, tile
        self._names = {state.name for state in behaviour.states}
        self.states = {state.name: self._state(state) for state in behaviour.states}
        self.first = next(iter(self.states.values()))
        phases = [(monster.health * state.phase / 100, state.name) for state in behaviour.states if state.phase]
        self.phases = sorted(phases, reverse=True)
        """The health at which each begins, and its first state."""
        self.has_boss_bar = behaviour.boss_bar
        self.is_steady = behaviour.steady

    def _state(self, state: State) -> StatePlan:
        return StatePlan(
            state.name,
            state.move,
            stride=self._monster.speed * state.speed / 100 * self._tile / TICKS_PER_SECOND,
            distance=state.distance * self._tile,
            attack=None if state.attack == "none" else self._attack(state),
            shielded=state.shielded,
            sign="" if state.sign == "none" else state.sign,
            transitions=tuple(self._transition(each) for each in state.transitions if each.to in self._names),
        )

    def _attack(self, state: State) -> AttackPlan:
        monster, count = self._monster, state.count
        gap = state.spread / (count if state.spread == 360 else max(count - 1, 1))
        middle = 0 if state.spread == 360 else (count - 1) / 2
        return AttackPlan(
            state.attack,
            reach=state.reach(monster.reach) * self._tile,
            aim=state.aim if state.attack in ("shoot", "charge") else "hero",
            warning=round(state.warning * TICKS_PER_SECOND),
            rest=to_ticks(state.rest),
            cooldown=to_ticks(monster.cooldown * state.cooldown / 100),
            damage=round(monster.damage * state.damage / 100),
            charge_stride=state.charge_speed * self._tile / TICKS_PER_SECOND,
            projectile=self._projectiles.get(state.projectile),
            angles=tuple((index - middle) * gap for index in range(count)),
        )

    def _transition(self, transition: Transition) -> TransitionPlan:
        distance = transition.distance * self._tile
        amounts = {
            "near": distance,
            "far": distance,
            "weak": self._monster.health * transition.health / 100,
            "attacked": transition.times,
        }
        after = round(transition.after * TICKS_PER_SECOND)
        return TransitionPlan(
            transition.on, amounts.get(transition.on, 0), after, transition.when, transition.chance, transition.to
        )
