"""Pursuing one goal: walking, fighting on the way, and dodging by playing each stretch ahead."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.events import HeroHurt
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.rules.rng import Rng
from ofrenda_editor.analysis.explore.findings import DefeatError, StuckError
from ofrenda_editor.analysis.explore.pilot import win_visit
from ofrenda_editor.analysis.explore.playthrough import Moment, Playthrough
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.combat import Fighter
from ofrenda_editor.kinds.world.pilot.controller import Controller
from ofrenda_editor.kinds.world.pilot.floor_map import AvoidedArea, Buttons, FloorMap, PathFinder
from ofrenda_editor.kinds.world.pilot.goals import Goal
from ofrenda_editor.kinds.world.pilot.route import Stakes

T = TypeVar("T")

_DODGES = [Buttons(filter(None, (x, y))) for x in ("", "left", "right") for y in ("", "up", "down")]
_DODGE_TICKS = (10, 26)
_FATAL = 1e9
# With no headway for so long, the bot tries steps at random; runs past enemies that are not its goal; takes any harm
# that it survives; and gives up.
_RESTLESS_AFTER, _SINGLE_MINDED_AFTER, _BOLD_AFTER, _PATIENCE = (each * TICKS_PER_SECOND for each in (2, 5, 10, 30))
_LONGEST_GOAL = 3600 * TICKS_PER_SECOND
_DODGING = 400_000
"""How much it plays ahead to dodge, for one goal. Each tick counts 4, and 1 more for each enemy who is astir."""
_KEPT = 32
_SUSPECTS = 6


class Care(NamedTuple):
    """How hard the bot tries not to be hurt."""

    horizon: int
    """How many ticks it plays ahead."""
    health: float
    """The share of the hero's health down to which it does not bother to dodge."""


CARES = (Care(44, 0.6), Care(64, 1), Care(100, 1))


class NoWayError(StuckError):
    """There is no way to the goal, so more care would not help."""


class _Stretch(NamedTuple):
    """What came of playing ahead."""

    harm: float
    left: float
    """Of the way to the goal."""
    keep: Moment
    """As much of it as is safe to keep."""
    is_done: bool
    hurt_by: str
    """The id of the monster that hurt the hero last."""


class _Ways:
    """The ways to one goal. They are searched again only when the floor changes, or the goal moves."""

    def __init__(self, goal: Goal, level: Callable[[], WorldLevel], floor: Callable[[], FloorMap]) -> None:
        self._goal, self._level, self._current_floor = goal, level, floor
        self._known: dict[Hashable, PathFinder | None] = {}

    def refresh(self) -> None:
        """Call it first, and whenever something has happened."""
        self._floor = self._current_floor()

    def _way(self, level: WorldLevel) -> PathFinder | None:
        if (key := (self._floor, self._goal.whereabouts(level, self._floor))) not in self._known:
            spots = self._goal.spots(level, self._floor)
            _keep(self._known, key, None if spots is None else PathFinder(self._floor, spots))
        return self._known[key]

    def buttons(self) -> Buttons:
        level = self._level()
        if (buttons := self._goal.act(level)) is not None:
            return buttons
        player, way = level.player, self._way(level)
        stride = player.hero.stats.speed * player.tile / TICKS_PER_SECOND
        return way.buttons(player.position, stride) if way else Buttons()

    def left(self) -> float:
        level = self._level()
        way = self._way(level)
        return self._goal.effort(level) + (way.distance(level.player.position) if way else 0)


def _keep(cache: dict[Hashable, T], key: Hashable, value: T) -> None:
    if len(cache) == _KEPT:
        del cache[next(iter(cache))]
    cache[key] = value


class Driver(Controller):
    """Plays the hero in the world that is in play, at one depth of the run."""

    def __init__(self, play: Playthrough, stakes: Stakes) -> None:
        super().__init__(play)
        self.stakes = stakes
        self.care = CARES[0]
        self.replies: list[str] = []
        """Those to choose, in the talk that comes next."""
        self._depth = len(play.run.frames)
        self._rng = Rng(play.run.seed)
        self._dodging_left = 0
        self._floors: dict[Hashable, FloorMap] = {}

    @property
    def is_in_world(self) -> bool:
        run = self.play.run
        return len(run.frames) == self._depth and isinstance(run.level, WorldLevel) and run.level.outcome == "playing"

    def floor(self) -> FloorMap:
        level, scene = self.level, self.play.run.scene
        progress, layout, delicate = level.progress, level.layout, self.stakes.delicate[scene]
        solids = [layout.box_of(node, progress) for node in layout.boxes if node.blocks(progress)]
        marked = [
            AvoidedArea(spawn.box, False) for spawn in layout.spawns if spawn.reacts_to_hero and spawn.id in delicate
        ]
        for node, box in layout.boxes.items():
            is_floor = not (node.verb or node.is_used_from_beside)
            if is_floor and (node.is_entrance or node.is_harmful or node.id in delicate) and node.is_present(progress):
                marked.append(AvoidedArea(box, node.is_entrance and node.is_unlocked(level.party)))
        if (key := (scene, *solids, *marked)) not in self._floors:
            _keep(self._floors, key, FloorMap(level.obstacles, level.player.half, marked))
        return self._floors[key]

    def can_reach(self, goal: Goal, floor: FloorMap | None = None) -> bool:
        level, floor = self.level, floor or self.floor()
        spots = None if goal.is_reached(level) else goal.spots(level, floor)
        return spots is None or PathFinder(floor, spots).distance(level.player.position) < math.inf

    def settle(self) -> None:
        """Play out any talk, and any level that has been opened."""
        while True:
            if len(self.play.run.frames) > self._depth:
                win_visit(self.play)
            elif self.is_in_world and self.level.talk.line:
                self.talk(self.replies)
            else:
                return

    def pursue(self, goal: Goal) -> None:
        """Raises `StuckError` if the hero falls, is taken elsewhere, or gets no nearer."""
        play, scene, ways = self.play, self.play.run.scene, _Ways(goal, lambda: self.level, self.floor)
        began = headway = play.ticks
        least = effort = math.inf
        self._dodging_left = _DODGING
        self.settle()
        while self.is_in_world and not goal.is_reached(self.level):
            self.tend(self.stakes.is_spare)
            stretch = self._best_stretch(goal, ways, play.ticks - headway)
            play.rewind(stretch.keep)
            if play.run.level.outcome == "lost":
                raise self._fallen(goal, stretch.hurt_by)
            self.settle()
            if stretch.is_done:
                return
            if not self.is_in_world or play.run.scene != scene:
                raise StuckError(
                    goal.node, tr("On its way to {place}, the bot is taken elsewhere.", place=place_of(goal.node))
                )
            ways.refresh()
            left, before, effort = ways.left(), effort, goal.effort(self.level)
            if left < least - 0.05 or (effort < before and play.ticks - began < _LONGEST_GOAL):
                least, headway = left, play.ticks
            elif left == math.inf and not self._may_change():
                raise self._no_way(goal)
            elif play.ticks - headway > _PATIENCE:
                if left == math.inf:
                    raise self._no_way(goal)
                raise StuckError(goal.node, tr("The bot makes no headway at {place}.", place=place_of(goal.node)))

    def _may_change(self) -> bool:
        """Whether waiting could open a way."""
        level = self.level
        return any(map(level.progress.countdown, level.nodes.values())) or any(
            e.status != "idle" for e in level.enemies
        )

    def _no_way(self, goal: Goal) -> NoWayError:
        """It names the object without which there would be a way, if one of the nearest is such."""
        level, place = self.level, place_of(goal.node)
        shut = {
            n: level.layout.box_of(n, level.progress)
            for n in level.layout.boxes
            if n.can_open and n.blocks(level.progress)
        }
        for node in sorted(shut, key=lambda node: shut[node].distance_to(level.player.position))[:_SUSPECTS]:
            obstacles = level.obstacles.copy()
            obstacles.remove(shut[node])
            if node is not goal.node and self.can_reach(goal, FloorMap(obstacles, level.player.half, ())):
                words = tr(
                    "The bot finds no way to {place}: {name} is in the way.", place=place, name=excerpt(node.name)
                )
                return NoWayError(goal.node, words)
        return NoWayError(goal.node, tr("The bot finds no way to {place}.", place=place))

    def _fallen(self, goal: Goal, monster: str) -> DefeatError:
        place = place_of(goal.node)
        if row := self.play.run.project.table(MONSTERS).get(monster):
            return DefeatError(goal.node, tr("{monster} kills the hero at {place}.", monster=row.title, place=place))
        return DefeatError(goal.node, tr("The hero falls on the way to {place}.", place=place))

    def _best_stretch(self, goal: Goal, ways: _Ways, idle_ticks: int) -> _Stretch:
        """Straight on, unless that hurts. If it has long led nowhere, it may begin with a step at random."""
        start, hero = self.play.now(), self.level.player.hero
        ignored = self.level.nodes if idle_ticks > _SINGLE_MINDED_AFTER else self.stakes.untouched[start.run.scene]
        fighter = Fighter(self.level, goal.node.id, ignored)
        astir = sum(enemy.status != "idle" for enemy in self.level.enemies)
        is_bold = idle_ticks > _BOLD_AFTER
        bearable = hero.health - 1 if is_bold else max(hero.health - hero.stats.health * self.care.health, 0)
        is_restless = idle_ticks > _RESTLESS_AFTER and not self._rng.below(4)
        first = (_DODGES[self._rng.below(len(_DODGES))], 1 + self._rng.below(10)) if is_restless else (Buttons(), 0)
        best = self._play_ahead(goal, ways, fighter, *first, math.inf)
        for ticks in _DODGE_TICKS:
            if best.harm <= bearable or self._dodging_left < 0:
                break
            self._dodging_left -= len(_DODGES) * self.care.horizon * (4 + astir)
            for dodge in _DODGES:
                self.play.rewind(start)
                best = min(best, self._play_ahead(goal, ways, fighter, dodge, ticks, best.harm), key=lambda s: s[:2])
        return best

    def _play_ahead(
        self, goal: Goal, ways: _Ways, fighter: Fighter, dodge: Buttons, dodge_ticks: int, most_harm: float
    ) -> _Stretch:
        """It is broken off as soon as it does more than `most_harm`."""
        play, level = self.play, self.level
        kept_ticks = _DODGE_TICKS[0] if dodge_ticks else self.care.horizon // 2
        keep, harm, hurt_by = None, 0.0, ""
        ways.refresh()
        for tick in range(self.care.horizon):
            if tick == kept_ticks:
                keep = play.now()
            buttons = dodge if tick < dodge_ticks else fighter.reflex(level)
            if buttons is None:
                buttons = ways.buttons()
            events = self.press(buttons)
            for event in events:
                if isinstance(event, HeroHurt):
                    harm, hurt_by = harm + event.damage, event.monster
            has_left = play.run.level is not level or level.outcome == "won"
            is_done = goal.is_ended_by(buttons, events) or (goal.may_leave if has_left else goal.is_reached(level))
            is_visit = len(play.run.frames) > self._depth
            if level.outcome == "lost" or (has_left and not (is_done or is_visit)):
                return _Stretch(_FATAL - tick, math.inf, keep or play.now(), False, hurt_by)
            if is_done or has_left or level.is_paused:
                if harm and keep:
                    return _Stretch(harm, -math.inf, keep, False, hurt_by)
                return _Stretch(harm, -math.inf, play.now(), is_done, hurt_by)
            if harm > most_harm:
                break
            if events:
                ways.refresh()
        return _Stretch(harm, ways.left(), keep or play.now(), False, hurt_by)
