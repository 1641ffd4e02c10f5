"""An enemy that runs a behaviour's state machine."""

from collections.abc import Iterator

from ofrenda.kinds.world.model.combat_events import BlowBlocked, PhaseBegan
from ofrenda.kinds.world.model.obstacles import Obstacles
from ofrenda.kinds.world.rules.arena import Arena, Battlefield
from ofrenda.kinds.world.rules.behaviour_plan import TransitionPlan
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.entities import Status, facing_of
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.rules.scripted.attacks import continue_attack, try_to_attack
from ofrenda.kinds.world.rules.scripted.body import ScriptedBody
from ofrenda.kinds.world.rules.scripted.movements import MOVEMENTS, walk
from ofrenda.rules.events import Event
from ofrenda.rules.level import to_ticks
from ofrenda.scene.expressions.parser import holds

THINK_TICKS = 6
"""It thinks once in this many ticks, and at once when something happens to it. A pack takes turns."""
ACTIVE_TILES = 32
"""Farther than this from the hero, and out of its notice radius, it is frozen; unless it has a path."""

_STATUSES: dict[str, Status] = {"ready": "idle", "warning": "attack", "charge": "move", "rest": "idle"}


class ScriptedEnemy(ScriptedBody):
    """A monster in the world whose behaviour is more than a plain chase."""

    def take_turn(self, arena: Arena) -> None:
        """One tick."""
        if self.cooldown or self.invulnerable:
            self.count_down()
        if self.cues:
            self._begin_due_phases(arena.level)
        self.ticks += 1
        if self.stage != "ready" and self.state.attack:
            continue_attack(self, self.state.attack, arena)
        elif self.cues or not (self.ticks + self.number) % THINK_TICKS:
            self._think(arena)
        if self.knocked:
            self.move(arena.obstacles)
        elif self.goal:
            self.status = "move"
            walk(self, arena, self.goal)
        else:
            self.status = _STATUSES[self.stage]

    def _think(self, arena: Arena) -> None:
        distance = self.distance_to_hero(arena)
        margin = distance - max(ACTIVE_TILES * self.tile, self.notice)
        if margin > 0 and not (self.route or self.cues or self.cooldown or self.invulnerable or self.knocked):
            self._freeze(arena.player.travelled + margin - 1)
            return
        for transition in self.state.transitions:
            if self._holds(transition, arena, distance):
                self._enter(transition.to)
                break
        self.cues = frozenset()
        state = self.state
        if not (state.attack and try_to_attack(self, state.attack, arena, distance)):
            self.goal = MOVEMENTS[state.move](self, arena, distance)

    def _freeze(self, until_travelled: float) -> None:
        """It thinks again at every tick, to no effect. So skipping its turns meanwhile changes nothing."""
        self.ticks -= 1
        self.goal = None
        self.wakes_at = until_travelled

    def _holds(self, transition: TransitionPlan, arena: Arena, distance: float) -> bool:
        return (
            self.ticks >= transition.after
            and self._senses(transition, arena, distance)
            and holds(transition.when, arena.player.party)
            and (transition.chance == 100 or arena.rng.below(100) < transition.chance)
        )

    def _senses(self, transition: TransitionPlan, arena: Arena, distance: float) -> bool:
        match transition.cue:
            case "loses":
                return distance > self.notice
            case "notices":
                return distance <= self.notice
            case "sees" | "hidden":
                return (distance <= self.notice and self.has_line_to_hero(arena)) == (transition.cue == "sees")
            case "near":
                return distance <= transition.amount
            case "far":
                return distance > transition.amount
            case "weak":
                return self.health <= transition.amount
            case "attacked":
                return self.attacks >= transition.amount
        return transition.cue == "time" or transition.cue in self.cues

    def _enter(self, name: str) -> None:
        self.state = self.plan.states[name]
        self.ticks = self.attacks = self.stage_ticks = 0
        self.stage = "ready"
        self.goal = None
        self.is_blocked = False

    def _begin_due_phases(self, level: Battlefield) -> None:
        """A blow that passes several begins each in turn."""
        for health, state in self.plan.phases[self.phases_begun :]:
            if self.health <= health:
                self.phases_begun += 1
                self._enter(state)
                self.cues = frozenset()
                level.report(PhaseBegan(self.spawn, self.monster.id, self.phases_begun + 1, self.position))
                level.emit(self.spawn_node, "phase_began")

    def die(self, level: Battlefield) -> None:
        """A blow that kills it outright still sends the signal, on which the way ahead may depend."""
        if self.plan.phases[self.phases_begun :]:
            level.emit(self.spawn_node, "phase_began")

    def take_hit(self, player: Player, damage: int, knockback: float) -> Iterator[Event]:
        self.cues |= {"hit"}
        if self.state.shielded:
            self.invulnerable, self.wakes_at = to_ticks(self.monster.invulnerable), 0
            yield BlowBlocked(self.monster.id, self.position)
            return
        yield from super().take_hit(player, damage, knockback)
        if self.plan.is_steady:
            self.knocked = 0
        elif self.stage in ("warning", "charge"):
            self.stage, self.stage_ticks = "ready", 0

    def keep_apart(self, other: Enemy, obstacles: Obstacles) -> None:
        """An attack comes from where its warning showed it."""
        if self.stage == "ready":
            super().keep_apart(other, obstacles)

    def facing(self, player: Player) -> str:
        if self.stage != "ready":
            return facing_of(*self.aim)
        if self.goal:
            return facing_of(self.goal[0] - self.x, self.goal[1] - self.y)
        dx, dy = player.x - self.x, player.y - self.y
        return facing_of(dx, dy) if dx * dx + dy * dy <= self.notice * self.notice and not self.state.sign else "down"
