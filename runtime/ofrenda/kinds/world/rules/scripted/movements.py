"""The ways in which a state can move. Each says where the enemy walks until it next thinks; None, to stand."""

from collections.abc import Callable

from ofrenda.kinds.world.model.obstacles import Vector, length
from ofrenda.kinds.world.rules.arena import Arena
from ofrenda.kinds.world.rules.entities import scaled
from ofrenda.kinds.world.rules.flow_field import MAX_PATH_TILES
from ofrenda.kinds.world.rules.scripted.body import ScriptedBody

_SLACK = 0.75
"""In tiles. One that keeps its distance is content this much nearer or farther."""
_LOITER = 10
"""A wanderer at rest sets off again at one thought in this many."""


def _stand(enemy: ScriptedBody, arena: Arena, distance: float) -> None:
    return None


def _chase(enemy: ScriptedBody, arena: Arena, distance: float) -> Vector | None:
    if distance > enemy.notice or (distance <= enemy.reach and enemy.has_line_to_hero(arena)):
        return None
    return _towards_hero(enemy, arena)


def _towards_hero(enemy: ScriptedBody, arena: Arena) -> Vector:
    return arena.to_hero[enemy.half].waypoint(enemy.x, enemy.y, enemy.max_steps) or arena.player.position


def _flee(enemy: ScriptedBody, arena: Arena, distance: float) -> Vector | None:
    if distance > enemy.notice:
        return None
    dx, dy = scaled((enemy.x - arena.player.x, enemy.y - arena.player.y), 2 * enemy.tile)
    return enemy.x + dx, enemy.y + dy


def _keep_distance(enemy: ScriptedBody, arena: Arena, distance: float) -> Vector | None:
    """It comes round a wall that hides the hero."""
    if distance > enemy.notice:
        return None
    wanted, slack = enemy.state.distance, _SLACK * enemy.tile
    if distance > wanted + slack or not enemy.has_line_to_hero(arena):
        return _towards_hero(enemy, arena)
    return _flee(enemy, arena, distance) if distance < wanted - slack else None


def _wander(enemy: ScriptedBody, arena: Arena, distance: float) -> Vector | None:
    if enemy.goal and not enemy.is_blocked:
        return enemy.goal
    enemy.is_blocked = False
    if arena.rng.below(_LOITER):
        return None
    dx, dy = (arena.rng.below(2001) / 1000 - 1 for _ in range(2))
    radius = enemy.state.distance / max(length(dx, dy), 1)
    return enemy.home[0] + dx * radius, enemy.home[1] + dy * radius


def _travel(enemy: ScriptedBody, arena: Arena, place: Vector) -> Vector:
    """Straight to `place`; and once something has stopped it, by the shortest way."""
    if not enemy.is_blocked:
        return place
    return arena.pathfinder.towards(place, enemy.half).waypoint(enemy.x, enemy.y, MAX_PATH_TILES) or place


def _patrol(enemy: ScriptedBody, arena: Arena, distance: float) -> Vector | None:
    """A point that it cannot get to, such as one behind a shut gate, is passed over."""
    if not enemy.route:
        return None
    place = enemy.route[enemy.next_point]
    if enemy.is_blocked and not arena.pathfinder.towards(place, enemy.half).leads_from(enemy.x, enemy.y):
        arrive(enemy)
    return _travel(enemy, arena, enemy.route[enemy.next_point])


def _go_home(enemy: ScriptedBody, arena: Arena, distance: float) -> Vector | None:
    if _is_at(enemy, enemy.home):
        arrive(enemy)
        return None
    return _travel(enemy, arena, enemy.home)


def _is_at(enemy: ScriptedBody, place: Vector) -> bool:
    """A large body may be unable to bring its centre to a place beside a wall, so there a touch will do."""
    margin = enemy.half if enemy.is_blocked else 1e-3
    return abs(place[0] - enemy.x) <= margin and abs(place[1] - enemy.y) <= margin


def arrive(enemy: ScriptedBody) -> None:
    enemy.cues |= {"arrived"}
    enemy.is_blocked = False
    if enemy.state.move == "patrol":
        enemy.next_point = (enemy.next_point + 1) % len(enemy.route)


def walk(enemy: ScriptedBody, arena: Arena, goal: Vector) -> None:
    """One tick's travel towards `goal`."""
    x, y, stride = enemy.x, enemy.y, enemy.state.stride
    enemy.direction = dx, dy = goal[0] - x, goal[1] - y
    left = length(dx, dy)
    if left > stride:
        dx, dy = dx * stride / left, dy * stride / left
    enemy.collide(arena.obstacles, dx, dy)
    if (enemy.x - x) * dx + (enemy.y - y) * dy < (dx * dx + dy * dy) / 2:
        enemy.is_blocked = True
    elif left > stride:
        return
    _stop_if_there(enemy, goal)


def _stop_if_there(enemy: ScriptedBody, goal: Vector) -> None:
    if not _is_at(enemy, goal):
        return
    enemy.goal = None
    move = enemy.state.move
    if move == "wander" or (move == "patrol" and enemy.route and goal == enemy.route[enemy.next_point]):
        arrive(enemy)


MOVEMENTS: dict[str, Callable[[ScriptedBody, Arena, float], Vector | None]] = {
    "stand": _stand,
    "chase": _chase,
    "keep_distance": _keep_distance,
    "flee": _flee,
    "wander": _wander,
    "patrol": _patrol,
    "go_home": _go_home,
}
