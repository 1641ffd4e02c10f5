"""Carrying out tasks: each action of the proof's, as the goals that do it in the real game."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import product, takewhile
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, WorldNode, WorldObject
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda_editor.analysis.explore.findings import LevelLostError, StuckError
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.combat import Fighter
from ofrenda_editor.kinds.world.pilot.driver import CARES, Driver, NoWayError
from ofrenda_editor.kinds.world.pilot.floor_map import FloorMap
from ofrenda_editor.kinds.world.pilot.goals import Defeat, Enter, Goal, GoTo, Push, Strike, Use, Wait
from ofrenda_editor.kinds.world.pilot.pushing import BlockPuzzle, Pushes
from ofrenda_editor.kinds.world.pilot.route import Task

_MOST_CLEARINGS = 50
_MARGIN = 0.15
"""In tiles. The hero stops within this of a point."""


def goal_of(node: Interactable, level: WorldLevel) -> Goal:
    """What the player does with it: Enter, a blow, or a step."""
    if node.verb:
        return Use(node)
    return Strike(node, level) if node.blows(level.project) else Enter(node)


def is_spent(node: Interactable, level: WorldLevel) -> bool:
    """Whether it is gone, or is a prize that has been given."""
    is_given = isinstance(node, RequiredObject) and node.is_prize and level.progress.get(node, "given")
    return is_given or not node.is_present(level.progress)


class Errands:
    """Does tasks with a driver. An action that it does not know is taken for using the node."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._task = Task("", "", "")
        self._later: Sequence[Task] = ()
        self._actions: dict[str, Callable[[Any], object]] = {
            "leave": self._leave,
            "pass": self._take_place,
            "wait": self._wait,
            "defeat": self._defeat,
            "wound": lambda spawn: self._defeat(spawn, until_phase=True),
            "collect": self._collect,
            "load": self._load,
            "unload": self._unload,
            "push": lambda block: None,  # it is pushed when it is in the way, or wanted on a plate
        }

    @property
    def _level(self) -> WorldLevel:
        return self._driver.level

    def do(self, task: Task, later: Sequence[Task] = ()) -> None:
        """If that goes wrong, it is tried again with more care. Raises the last `StuckError`, where it came about."""
        driver, play = self._driver, self._driver.play
        self._task, self._later, start = task, later, play.now()
        for care in CARES:
            driver.care, driver.replies = care, list(task.replies)
            try:
                self._actions.get(task.action, self._use)(self._level.nodes[task.node])
                return
            except StuckError as error:
                if care is CARES[-1] or isinstance(error, NoWayError | LevelLostError):
                    raise
                play.rewind(start)

    def go(self, goal: Goal) -> None:
        """Opening, breaking or pushing aside what is in the way, as far as no route depends on that."""
        driver, tried = self._driver, {goal.node}
        for _ in range(_MOST_CLEARINGS):
            if driver.can_reach(goal):
                break
            barriers = [goal_of(node, self._level) for node in self._barriers(goal) if node not in tried]
            if barrier := next(filter(driver.can_reach, barriers), None):
                tried.add(barrier.node)
                driver.pursue(barrier)
            elif pushes := next(filter(None, map(self._pushes_to, [goal, *barriers])), None):
                self._push(pushes)
            else:
                break
        driver.pursue(goal)

    def _barriers(self, goal: Goal) -> list[Interactable]:
        """Those that the hero may clear away. The ones that are least off the straight line come first."""
        level, delicate = self._level, self._driver.stakes.delicate[self._driver.play.run.scene]
        barriers = [
            node
            for node in level.layout.boxes
            if node.can_open and node.blocks(level.progress) and node.is_unlocked(level.party)
            if not (node.is_movable or node.id in delicate)
        ]
        ends = level.player.position, _origin(goal.node)
        return sorted(barriers, key=lambda node: sum(map(node.box.distance_to, ends)))

    def _pushes_to(self, goal: Goal) -> Pushes | None:
        level = self._level
        if not level.layout.movables:
            return None
        spots = goal.spots(level, self._driver.floor()) or {}
        return BlockPuzzle(level).to_reach(spots.values() or [_origin(goal.node)], self._loaded())

    def _use(self, node: WorldNode) -> None:
        if isinstance(node, Interactable):
            if not is_spent(node, self._level):
                self.try_out(node)
        elif isinstance(node, WorldObject):
            self.go(Enter(node))

    def try_out(self, node: Interactable) -> None:
        """Raises `StuckError` if it refuses the hero."""
        level = self._level
        goal, is_locked = goal_of(node, level), not node.is_unlocked(level.party)
        if isinstance(goal, Enter) and goal.is_reached(level):
            self._step_off(node)
        self.go(goal)
        if is_locked and self._driver.is_in_world and isinstance(node, RequiredObject):
            raise NoWayError(node, _refusal(node, level))

    def _walk_to(self, node: WorldNode, is_wanted: Callable[[Vector], bool]) -> bool:
        """To the nearest point of that sort. False if there is none."""
        here, floor = self._level.player.position, self._driver.floor()
        if is_wanted(here):
            return True
        points = (point for part in floor.spread(here) for point in _points_in(part, floor))
        if point := next(filter(is_wanted, points), None):
            self._driver.pursue(GoTo(node, point))
        return bool(point)

    def _step_off(self, node: WorldObject) -> None:
        self._walk_to(node, lambda point: not node.box.holds(point))

    def _take_place(self, node: WorldNode) -> bool:
        return bool(self._task.ends_in and self._walk_to(node, self._task.ends_in))

    def _leave(self, node: WorldObject) -> None:
        if node.box.holds(self._level.player.position) and not self._take_place(node):
            self._step_off(node)

    def _wait(self, node: WorldNode) -> None:
        self._take_place(node)
        self._driver.pursue(Wait(node))

    def _defeat(self, spawn: EnemySpawn, *, until_phase: bool = False) -> None:
        if spawn.reacts_to_hero and not self._level.enemy_manager.has_started(spawn):
            self.go(Enter(spawn))
        goal = Defeat(spawn, until_phase=until_phase)
        if not (goal.is_reached(self._level) or Fighter(self._level).arms):
            raise NoWayError(spawn, tr("The party has nothing to fight {place} with.", place=place_of(spawn)))
        self.go(goal)

    def _collect(self, spawn: WorldNode) -> None:
        drops = [drop for drop in self._level.enemy_manager.drops.lying if drop.spawn == spawn.id]
        for drop in drops:
            if drop in self._level.enemy_manager.drops.lying and self._level.party.can_gain(drop.item):
                with suppress(NoWayError):
                    self._driver.pursue(GoTo(spawn, drop.position, 0.5))

    def _loaded(self) -> list[Vector]:
        """Where blocks hold something down."""
        level = self._level
        sensors = (node for node in level.layout.sensors if isinstance(node, Interactable))
        return [node.box.centre for node in sensors if level.is_under_block(node)]

    def _load(self, plate: Interactable) -> None:
        """Together with the plates that come next, if that can be done, so that no block is spoilt for them."""
        level, task = self._level, self._task
        if level.is_under_block(plate):
            return
        soon = takewhile(lambda each: each.scene == task.scene and each.action != "unload", self._later)
        others = [_origin(level.nodes[each.node]) for each in soon if each.action == "load"]
        puzzle, wanted = BlockPuzzle(level), [*self._loaded(), plate.box.centre]
        self._solve(plate, (puzzle.to_cover(each) for each in ([{*wanted, *others}] if others else []) + [set(wanted)]))

    def _unload(self, plate: Interactable) -> None:
        self._solve(plate, [BlockPuzzle(self._level).to_uncover(plate.box.centre, self._loaded())])

    def _solve(self, plate: Interactable, solutions: Iterable[Pushes | None]) -> None:
        pushes = next((each for each in solutions if each is not None), None)
        if pushes is None:
            self.approach(plate)
            raise NoWayError(
                plate, tr("The bot finds no way to push the blocks as {place} needs.", place=place_of(plate))
            )
        self._push(pushes)

    def _push(self, pushes: Pushes) -> None:
        for block, direction in pushes:
            self._driver.pursue(Push(block, direction, self._level))

    def nearest_point(self, node: WorldObject) -> Vector:
        """Of those that the hero can walk to."""
        here, box = self._level.player.position, node.box
        floor = self._driver.floor()
        points = (point for part in floor.spread(here) for point in _points_in(part, floor))
        return min(points, key=box.distance_to, default=here)

    def approach(self, node: WorldObject) -> None:
        """As near as the hero can get."""
        self._driver.pursue(GoTo(node, self.nearest_point(node), 0.25))


def _origin(node: WorldNode) -> Vector:
    return node.box.centre if isinstance(node, WorldObject) else node.origin


def _refusal(node: Interactable, level: WorldLevel) -> str:
    if not level.party.meets_requirement(node.needs):
        item = Gift.parse(node.needs).title(level.project)
        return tr("{place} needs {item}, which the party does not have.", place=place_of(node), item=item)
    condition = excerpt(node.condition, 60)
    return tr("{place} waits for `{condition}`, which does not hold.", place=place_of(node), condition=condition)


def _points_in(part: Box, floor: FloorMap) -> list[Vector]:
    """Its middle and its corners, unless it is too narrow to stop in."""
    left, top, right, bottom = part.grown(-_MARGIN * floor.tile)
    return [part.centre, *product((left, right), (top, bottom))] if left <= right and top <= bottom else []
