"""Playing a route with all that lies beside it, and playing with no route at all."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.dialogue import Speech
from ofrenda_editor.analysis.explore.findings import CrashError, LevelLostError, PlayError, StuckError
from ofrenda_editor.analysis.explore.playthrough import Playthrough
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.driver import Driver, NoWayError
from ofrenda_editor.kinds.world.pilot.errands import Errands, goal_of, is_spent
from ofrenda_editor.kinds.world.pilot.goals import Defeat, Enter, Goal, GoTo
from ofrenda_editor.kinds.world.pilot.route import Route, Stakes, Task

_MOST_CROSSINGS = 3
"""Of one exit, with nothing new done since."""


class Tour:
    """One line of play through the worlds. It remembers what it has done, so as to do each thing once."""

    def __init__(self, play: Playthrough, stakes: Stakes) -> None:
        self._play = play
        self.driver = Driver(play, stakes)
        self.errands = Errands(self.driver)
        self._done: set[Hashable] = set()
        self._given_up: set[tuple[str, str]] = set()
        """The scene and the id of each node that the game can do without, and the bot has failed at."""
        self.task = Task("", "", "")
        """The latest of a route."""
        self.setback: StuckError | None = None
        """The latest thing that could not be done, though it was at hand."""

    def follow(self, route: Route, doing: str, *, with_detours: bool) -> None:
        """Raises `StuckError` at a task that fails, unless it is optional or there is another way on from there.

        `doing` tells of the progress.
        """
        play, driver = self._play, self.driver
        driver.replies = list(route.first_replies)
        driver.settle()
        tasks, done = list(route.tasks), 0
        while tasks and driver.is_in_world:
            play.on_progress(doing, done / (done + len(tasks)))
            while with_detours and self._is_at_leisure() and self._do_nearest():
                pass
            play.keep_stop()
            self.task, done = tasks.pop(0), done + 1
            tasks = self._step(route, tasks)

    def _step(self, route: Route, later: list[Task]) -> list[Task]:
        """Does the present task, and gives those that are then left."""
        play, task, start = self._play, self.task, self._play.now()
        is_walking_on = bool(later) and later[0].node != task.node and later[0].action not in ("wait", "leave")
        try:
            if play.run.scene != task.scene:
                words = tr("The bot is in {place}, off the way that the proof found.", place=place_of(play.run.node))
                raise NoWayError(play.run.node, words)
            if not (task[:2] in self._given_up or (task.action == "leave" and is_walking_on and self._is_hurried())):
                self.errands.do(task, later)
        except PlayError as error:
            end = play.now()
            if task.is_optional:
                play.rewind(start)
            if isinstance(error, NoWayError) and self.driver.is_in_world and (others := route.afresh(play.run)):
                return list(others)
            if not task.is_optional:
                raise
            self._given_up.add(task[:2])
            with play.aside(end):
                play.report_error(error)
        return later

    def wander(self, endings: set[tuple[str, str]]) -> None:
        """Play with no route. It goes round twice, as what did nothing at first may work by then."""
        self._go_round(endings)
        self._done.clear()
        self._go_round(endings)

    def _go_round(self, endings: set[tuple[str, str]]) -> None:
        """Do all that is at hand, and then take the least worn exit; until the game ends, or nothing new turns up."""
        play, driver, crossings = self._play, self.driver, Counter[Task]()
        driver.settle()
        while driver.is_in_world:
            play.keep_stop()
            if self._do_nearest() or self._load_a_plate():
                crossings.clear()
                continue
            level, scene = driver.level, play.run.scene
            exits = [
                Task(scene, n.id, "enter") for n in level.layout.boxes if n.is_entrance and self._is_open_to_use(n)
            ]
            exits.sort(key=lambda exit: (exit[:2] not in endings, crossings[exit]))
            for exit in (exit for exit in exits if crossings[exit] < _MOST_CROSSINGS):
                crossings[exit] += 1
                if self._attempt(exit):
                    break
            else:
                return

    def _attempt(self, task: Task, later: Sequence[Task] = ()) -> bool:
        """If it fails, all is as before. A crash, or a level that is never won, is reported."""
        play, start = self._play, self._play.now()
        try:
            self.errands.do(task, later)
        except PlayError as error:
            if isinstance(error, CrashError | LevelLostError):
                play.report_error(error)
                self._given_up.add(task[:2])
            self.setback = error if isinstance(error, StuckError) else self.setback
            play.rewind(start)
            return False
        return True

    def _delicate_nodes(self) -> list[WorldNode]:
        return [self.driver.level.nodes[id] for id in self.driver.stakes.delicate[self._play.run.scene]]

    def _is_hurried(self) -> bool:
        return any(map(self.driver.level.progress.countdown, self._delicate_nodes()))

    def _is_at_leisure(self) -> bool:
        """Not while the route depends on a countdown, or on where the hero stands."""
        floors = (node for node in self._delicate_nodes() if isinstance(node, Interactable) and not node.is_entrance)
        return not (self._is_hurried() or any(map(self.driver.level.is_underfoot, floors)))

    def _delicate_state(self) -> object:
        if not self.driver.is_in_world:
            return None
        scene, level, stakes = self._play.run.scene, self.driver.level, self.driver.stakes
        marks, variables = level.progress.full_state(), level.party.variables.items()
        counts = [value for id, value in variables if not stakes.is_spare(str(Gift(VARIABLES, id)))]
        return scene, counts, {id: marks.get(id) for id in stakes.delicate[scene]}

    def _do_nearest(self) -> bool:
        """False if there is nothing at hand. What would disturb the route is undone."""
        play, level, floor = self._play, self.driver.level, self.driver.floor()
        by_part: dict[Box, tuple[Task, Hashable]] = {}
        for task, news, goal in self._pending():
            if (task, news) not in self._done and task[:2] not in self._given_up:
                by_part |= dict.fromkeys(goal.spots(level, floor) or (), (task, news))
        nearby = (by_part[part] for part in floor.spread(level.player.position) if part in by_part)
        if not (by_part and (errand := next(nearby, None))):
            return False
        start, before = play.now(), self._delicate_state()
        self._done.add(errand)
        is_done = self._attempt(errand[0])
        if is_done and self.driver.stakes.delicate[start.run.scene] and self._delicate_state() != before:
            play.rewind(start)
        return True

    def _is_open_to_use(self, node: Interactable) -> bool:
        level = self.driver.level
        return node.is_unlocked(level.party) and not is_spent(node, level)

    def _pending(self) -> Iterator[tuple[Task, Hashable, Goal]]:
        """All that no route depends on: each task, what would make it worth doing again, and where it begins."""
        level, scene = self.driver.level, self._play.run.scene
        delicate, enemies = self.driver.stakes.delicate[scene], level.enemy_manager
        for node in level.layout.boxes:
            is_plain = node.reacts_to_hero and not (node.is_entrance or node.is_harmful or node.is_movable)
            speeches = node.find_all(Speech)  # most talk changes nothing, so it is always worth a try
            if is_plain and (speeches or node.id not in delicate) and self._is_open_to_use(node):
                goal = goal_of(node, level)
                if not goal.is_reached(level):
                    sayable = (each.id for each in speeches if each.can_be_said(level))
                    yield Task(scene, node.id, "use"), frozenset(sayable).difference(self.driver.chosen), goal
        for spawn in level.layout.spawns:
            behaviour = spawn.behaviour_in(level.project)
            if (
                spawn.id not in delicate
                and not enemies.is_cleared(spawn)
                and (not behaviour or behaviour.can_be_harmed)
            ):
                is_ambush = spawn.reacts_to_hero and not enemies.has_started(spawn)
                yield Task(scene, spawn.id, "defeat"), None, Enter(spawn) if is_ambush else Defeat(spawn)
            for drop in enemies.drops.lying:
                if drop.spawn == spawn.id and spawn.id not in delicate:
                    yield Task(scene, spawn.id, "collect"), enemies.is_cleared(spawn), GoTo(spawn, drop.position)

    def _load_a_plate(self) -> bool:
        """False if no block can be pushed onto another."""
        level, scene = self.driver.level, self._play.run.scene
        sensors = (node for node in level.layout.sensors if isinstance(node, Interactable))
        tasks = [
            Task(scene, node.id, "load")
            for node in sensors
            if not level.is_under_block(node) and any(move.action == "load" for move in node.moves(level.project))
        ]
        for task in tasks:
            if (errand := (task, self.driver.floor())) not in self._done and task not in self._done:
                self._done.add(errand)
                if self._attempt(task, tasks):
                    self._done.add(task)
                    return True
        return False
