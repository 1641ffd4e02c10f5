"""An attack, in its stages: the warning, the blow or the charge, and the rest."""

import math
from collections.abc import Callable

from ofrenda.kinds.world.model.combat_events import AttackWarned, EnemyCrashed, GroundSlammed, ProjectileFired
from ofrenda.kinds.world.model.events import EnemyAttacked
from ofrenda.kinds.world.model.outlines import rotated
from ofrenda.kinds.world.rules.arena import Arena
from ofrenda.kinds.world.rules.behaviour_plan import AttackPlan
from ofrenda.kinds.world.rules.entities import DIRECTIONS, scaled
from ofrenda.kinds.world.rules.projectile import Projectile
from ofrenda.kinds.world.rules.scripted.body import ScriptedBody

MAX_PROJECTILES = 2000
"""In the air at once. This bounds a tick's cost, whatever the tables say."""


def try_to_attack(enemy: ScriptedBody, attack: AttackPlan, arena: Arena, distance: float) -> bool:
    """Begins the attack, if the hero is in range. One with a fixed aim needs only to have noticed the hero."""
    if enemy.cooldown or enemy.knocked or distance > enemy.notice:
        return False
    if attack.aim != "hero":
        enemy.aim = DIRECTIONS[attack.aim]
    elif distance <= attack.reach and enemy.has_line_to_hero(arena):
        enemy.aim = scaled((arena.player.x - enemy.x, arena.player.y - enemy.y), 1) if distance else (0, 1)
    else:
        return False
    enemy.goal = None
    enemy.stage, enemy.stage_ticks = "warning", attack.warning
    if attack.warning:
        arena.level.report(AttackWarned(enemy.monster.id, attack.kind, enemy.position))
    else:
        _release(enemy, attack, arena)
    return True


def continue_attack(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    """One tick of an attack that has begun."""
    enemy.stage_ticks = max(enemy.stage_ticks - 1, 0)
    if enemy.stage == "charge":
        _rush(enemy, attack, arena)
    elif enemy.stage_ticks:
        return
    elif enemy.stage == "warning":
        _release(enemy, attack, arena)
    else:
        enemy.stage = "ready"


def _release(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    enemy.attacks += 1
    _rest(enemy, attack)
    _RELEASES[attack.kind](enemy, attack, arena)


def _rest(enemy: ScriptedBody, attack: AttackPlan) -> None:
    enemy.stage, enemy.stage_ticks, enemy.cooldown = "rest", attack.rest, attack.cooldown


def _hurt_within_reach(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    if enemy.distance_to_hero(arena) <= attack.reach and enemy.has_line_to_hero(arena):
        _hurt(enemy, attack, arena)


def _hurt(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    if not arena.player.invulnerable:
        arena.level.report(arena.player.take_hit(enemy, enemy.monster, attack.damage))


def _strike(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    arena.level.report(EnemyAttacked(enemy.monster.id, enemy.position))
    _hurt_within_reach(enemy, attack, arena)


def _slam(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    arena.level.report(GroundSlammed(enemy.monster.id, enemy.position, attack.reach))
    _strike(enemy, attack, arena)


def _shoot(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    monster, here = enemy.monster, enemy.position
    for angle in attack.angles:
        if attack.projectile and len(arena.projectiles) < MAX_PROJECTILES:
            direction = rotated(enemy.aim, angle)
            arena.projectiles.append(Projectile(attack.projectile, monster, enemy.tile, here, direction, attack.damage))
            arena.level.report(ProjectileFired(monster.id, attack.projectile.id, here, direction))


def _charge(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    arena.level.report(EnemyAttacked(enemy.monster.id, enemy.position))
    enemy.stage, enemy.stage_ticks = "charge", math.ceil(attack.reach / attack.charge_stride)


def _rush(enemy: ScriptedBody, attack: AttackPlan, arena: Arena) -> None:
    """It stops at the hero, at a wall that it meets more or less head on, or at the end of its range."""
    x, y, (dx, dy), player = enemy.x, enemy.y, enemy.aim, arena.player
    enemy.collide(arena.obstacles, dx * attack.charge_stride, dy * attack.charge_stride)
    touch = enemy.half + player.half
    if abs(player.x - enemy.x) < touch and abs(player.y - enemy.y) < touch and enemy.has_line_to_hero(arena):
        _hurt(enemy, attack, arena)
    elif (enemy.x - x) * dx + (enemy.y - y) * dy < attack.charge_stride * 0.85:
        enemy.cues |= {"crashed"}
        arena.level.report(EnemyCrashed(enemy.monster.id, enemy.position))
    elif enemy.stage_ticks:
        return
    _rest(enemy, attack)


_RELEASES: dict[str, Callable[[ScriptedBody, AttackPlan, Arena], None]] = {
    "strike": _strike,
    "slam": _slam,
    "shoot": _shoot,
    "charge": _charge,
}
