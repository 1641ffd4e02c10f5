"""What the bot sets out to do in a world. A goal keeps nothing of the play, so the driver can try it many ways."""

from collections.abc import Hashable, Sequence

from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.model.combat_events import PhaseBegan
from ofrenda.kinds.world.model.edges import EdgeSpot
from ofrenda.kinds.world.model.events import SpawnCleared, WaveBegan
from ofrenda.kinds.world.model.logic_events import TimerEnded
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode, WorldObject
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.rules.events import Event
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.grids import Cell
from ofrenda_editor.kinds.world.pilot.combat import Arm
from ofrenda_editor.kinds.world.pilot.floor_map import Buttons, FloorMap, Spots, overlap

_BUTTON_OF = {direction: button for button, direction in DIRECTIONS.items()}
_ENEMY_TILES = 20
"""To kill an enemy counts as much as to walk this far."""


class Goal:
    """Somewhere to walk, and something to do there. This one is reached by standing still."""

    may_leave = False
    """Whether leaving the world is a way to reach it."""

    def __init__(self, node: WorldNode | WorldObject) -> None:
        self.node = node

    def is_reached(self, level: WorldLevel) -> bool:
        return False

    def is_ended_by(self, buttons: Buttons, events: Sequence[Event]) -> bool:
        """Whether the tick that was just played has done it."""
        return False

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots | None:
        """None if anywhere will do."""
        return None

    def whereabouts(self, level: WorldLevel, floor: FloorMap) -> Hashable:
        """It changes whenever the spots do."""
        return None

    def act(self, level: WorldLevel) -> Buttons | None:
        """None to walk on."""
        return None

    def effort(self, level: WorldLevel) -> float:
        """What is left to do besides walking, as so many tiles."""
        return 0


def _spot_at(point: Vector, floor: FloorMap) -> Spots:
    return {part: point} if (part := floor.part_at(point)) and not floor.is_closed(part) else {}


def _spots_facing(box: Box, tiles: float, floor: FloorMap) -> list[tuple[Box, Vector]]:
    """In each part that is so near `box`, the point that is nearest to its middle."""
    parts = floor.parts_in(box.grown(tiles * floor.tile))
    return [(part, part.nearest_to(box.centre)) for part in parts if not floor.is_closed(part)]


class GoTo(Goal):
    """To stand within `tiles` of a point, on the way to do something with `node`."""

    def __init__(self, node: WorldNode, point: Vector, tiles: float = 0.1) -> None:
        super().__init__(node)
        self._point, self._tiles = point, tiles

    def is_reached(self, level: WorldLevel) -> bool:
        player = level.player
        margin = max(self._tiles, 0.6 * player.speed / TICKS_PER_SECOND) * player.tile
        return Box.around(self._point, 2 * margin, 2 * margin).holds(player.position)

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots:
        return _spot_at(self._point, floor)


class Enter(Goal):
    """To step on an area. On the edge of a world, to walk out across it."""

    node: WorldObject

    def __init__(self, node: WorldObject) -> None:
        super().__init__(node)
        self.may_leave = isinstance(node, Interactable) and node.is_entrance
        self._box, self._edge = node.box, EdgeSpot.parse(node.id)

    def is_reached(self, level: WorldLevel) -> bool:
        return not self._edge and self._box.holds(level.player.position)

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots:
        parts = (part for part in floor.parts_in(self._box) if self.may_leave or not floor.is_closed(part))
        return {part: overlap(part, self._box).centre for part in parts}

    def act(self, level: WorldLevel) -> Buttons | None:
        if self._edge and self._box.grown(level.player.half / 2).holds(here := level.player.position):
            axis, (dx, dy) = self._edge.side.axis, self._edge.side.outward
            if self._box[axis] <= here[axis] < self._box[axis + 2]:
                return Buttons([_BUTTON_OF[int(dx), int(dy)]])
        return None


class Use(Goal):
    """To press Enter at an object."""

    node: Interactable

    def is_reached(self, level: WorldLevel) -> bool:
        return not (self.node.is_present(level.progress) and self.node.responds(level))

    def is_ended_by(self, buttons: Buttons, events: Sequence[Event]) -> bool:
        return "interact" in buttons

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots:
        box = level.layout.boxes[self.node]
        others = level.layout.interactables.within(box.grown(2 * floor.tile))
        rivals = [at for n, at in others.items() if n is not self.node and n.verb and not Use(n).is_reached(level)]
        return {
            part: point
            for part, point in _spots_facing(box, 1, floor)
            if box.distance_to(point) < floor.tile * 0.95 and level.obstacles.is_in_reach(point, box)
            if all(box.distance_to(point) + floor.tile / 16 < rival.distance_to(point) for rival in rivals)
        }

    def act(self, level: WorldLevel) -> Buttons | None:
        return Buttons(["interact"]) if level.interactable_in_reach() is self.node else None


class Strike(Goal):
    """To break an object, with whichever of the party's arms can."""

    node: Interactable

    def __init__(self, node: Interactable, level: WorldLevel) -> None:
        super().__init__(node)
        self._box = level.layout.boxes[node]
        gifts = map(Gift.parse, node.blows(level.project))
        self._arms = sorted((Arm(g, level) for g in gifts if level.party.owns(g)), key=lambda arm: -arm.power)

    def is_reached(self, level: WorldLevel) -> bool:
        return not self.node.blocks(level.progress)

    def _aim(self, level: WorldLevel, point: Vector, margin: float = 0) -> tuple[Arm, str] | None:
        aims = ((arm, arm.facing(point, self._box.grown(-margin), level.obstacles.tile)) for arm in self._arms)
        aim = next((aim for aim in aims if aim[1]), None)
        return aim if aim and any(level.obstacles.is_clear(point, at) for at in self._box.touch_points(point)) else None

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots:
        near = _spots_facing(self._box, max((arm.blow.reach for arm in self._arms), default=0), floor)
        return {part: point for part, point in near if self._aim(level, point, floor.tile / 16)}

    def act(self, level: WorldLevel) -> Buttons | None:
        aim = self._aim(level, level.player.position)
        return aim[0].buttons(level, aim[1]) if aim else None

    def effort(self, level: WorldLevel) -> float:
        return -level.progress.number(self.node, "hits")


class Push(Goal):
    """To push an object one tile."""

    node: Interactable

    def __init__(self, node: Interactable, direction: Cell, level: WorldLevel) -> None:
        super().__init__(node)
        self._offset, self._button = node.offset(level.progress), _BUTTON_OF[direction]
        box, half = level.layout.box_of(node, level.progress), level.player.half
        far = (
            box.centre[0] - direction[0] * (box.right - box.left),
            box.centre[1] - direction[1] * (box.bottom - box.top),
        )
        self._behind = box.grown(half * 1.1).nearest_to(far)
        self._lane = Box.around(self._behind, half, half).joined(Box.around(box.centre, half, half))

    def is_reached(self, level: WorldLevel) -> bool:
        return self.node.offset(level.progress) != self._offset

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots:
        return _spot_at(self._behind, floor)

    def act(self, level: WorldLevel) -> Buttons | None:
        return Buttons([self._button]) if self._lane.holds(level.player.position) else None


class Defeat(Goal):
    """To kill every wave of a spawn; or with `until_phase`, to fight it only until its next phase."""

    node: EnemySpawn

    def __init__(self, node: EnemySpawn, *, until_phase: bool = False) -> None:
        super().__init__(node)
        self._until_phase = until_phase

    def is_reached(self, level: WorldLevel) -> bool:
        return level.enemy_manager.is_cleared(self.node) or not level.enemy_manager.has_started(self.node)

    def is_ended_by(self, buttons: Buttons, events: Sequence[Event]) -> bool:
        """A link may start it again in the very tick in which it is cleared."""
        ends = (
            event for event in events if isinstance(event, SpawnCleared | PhaseBegan) and event.node == self.node.id
        )
        return any(self._until_phase or isinstance(event, SpawnCleared) for event in ends)

    def _enemies(self, level: WorldLevel) -> list[Enemy]:
        return [enemy for enemy in level.enemies if enemy.spawn == self.node.id]

    def spots(self, level: WorldLevel, floor: FloorMap) -> Spots | None:
        """An enemy that stands on an exit is fought from beside it."""
        enemies = self._enemies(level)
        spots = (_spot_at(e.position, floor) or dict(_spots_facing(e.box, 0.8, floor)) for e in enemies)
        return {part: point for each in spots for part, point in each.items()} if enemies else None

    def whereabouts(self, level: WorldLevel, floor: FloorMap) -> Hashable:
        return frozenset((2 * e.x // floor.tile, 2 * e.y // floor.tile) for e in self._enemies(level))

    def effort(self, level: WorldLevel) -> float:
        alive = sum(enemy.health / enemy.full_health for enemy in self._enemies(level))
        return alive * _ENEMY_TILES + level.enemy_manager.ticks_to_wave(self.node) / TICKS_PER_SECOND


class Wait(Goal):
    """For a node's countdown to run out, or for its next wave."""

    def _ticks_left(self, level: WorldLevel) -> int:
        waits = (level.enemy_manager.ticks_to_wave(spawn) for spawn in level.layout.spawns if spawn is self.node)
        return next(waits, level.progress.countdown(self.node))

    def is_reached(self, level: WorldLevel) -> bool:
        return not self._ticks_left(level)

    def is_ended_by(self, buttons: Buttons, events: Sequence[Event]) -> bool:
        return any(isinstance(event, TimerEnded | WaveBegan) and event.node == self.node.id for event in events)

    def effort(self, level: WorldLevel) -> float:
        return self._ticks_left(level) / TICKS_PER_SECOND
