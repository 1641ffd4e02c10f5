"""The bot that plays worlds, and what it reports of them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.base import Interactable, WorldObject
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.scene.node import Node
from ofrenda_editor.analysis.explore.findings import DefeatError, Finding, PlayError, StuckError
from ofrenda_editor.analysis.explore.pilot import READING_TICKS, Pilot
from ofrenda_editor.analysis.explore.playthrough import Moment
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.errands import goal_of
from ofrenda_editor.kinds.world.pilot.guide import Guide
from ofrenda_editor.kinds.world.pilot.locks import LockTour
from ofrenda_editor.kinds.world.pilot.route import Route, Stakes, Task
from ofrenda_editor.kinds.world.pilot.tour import Tour
from ofrenda_editor.kinds.world.pilot.walls import WallWatch

_STOPS_TRIED = 6


class _Failure(NamedTuple):
    """Where a route could not be followed."""

    error: StuckError
    task: Task
    moment: Moment

    @property
    def is_defeat(self) -> bool:
        return isinstance(self.error, DefeatError)


class WorldPilot(Pilot):
    """Plays from a world to the ending, and then shows what the proof says is wrong."""

    def finish(self) -> None:
        play, start = self.play, self.play.now()
        play.on_progress(tr("Playing the game"), 0)
        guide = Guide(play.run.project, play.run.scene)
        try:
            self._reach_ending(guide, start)
        except PlayError as error:
            play.report_error(error)
            self._investigate(guide, start)
            raise
        self._investigate(guide, start)

    def _reach_ending(self, guide: Guide, start: Moment) -> None:
        """By each route in turn, and at last with none."""
        play, tour = self.play, Tour(self.play, Stakes())
        failures: list[_Failure] = []
        for route in guide.routes():
            if failures and failures[-1].is_defeat and failures[-1].task[:3] in [task[:3] for task in route.tasks]:
                break
            attempt = Tour(play, route.stakes)
            try:
                attempt.follow(route, tr("Playing the game"), with_detours=True)
            except StuckError as error:
                failures.append(_Failure(error, attempt.task, play.now()))
                play.rewind(start)
            else:
                tour = attempt
                break
        if tour.driver.is_in_world and not (failures and failures[-1].is_defeat):
            tour.driver.stakes = Stakes()
            tour.wander(guide.endings)
        if tour.driver.is_in_world:
            raise self._why_stuck(guide, failures, tour)
        if failures:  # the game is won, but not with all that it offers
            with play.aside(failures[0].moment):
                play.report_error(failures[0].error)

    def _why_stuck(self, guide: Guide, failures: list[_Failure], tour: Tour) -> StuckError:
        """The playthrough is left where that shows."""
        if failures:
            self.play.rewind(failures[-1].moment)
            return failures[-1].error
        if reason := guide.why_unwinnable():
            self._show(reason[0])
            return StuckError(*reason)
        world = self.play.run.node
        words = tr("The bot finds nothing more to do in {place}.", place=place_of(world))
        error = tour.setback or StuckError(world, words)
        self._show(error.node)
        return error

    def _investigate(self, guide: Guide, start: Moment) -> None:
        play = self.play
        for node, reason in guide.obstacles().items():
            if node.scene.path in play.stops:
                with play.aside(start):
                    self._show(node)
                    play.report("stuck", node, reason)
        for lock in guide.soft_locks():
            with play.aside(start):
                self._play_into(*lock, guide)

    def _show(self, node: Node) -> None:
        """Go back to when the hero was in its world, walk as near to it as can be, and try it."""
        play, stops = self.play, self.play.stops.get(node.scene.path, [])
        if not (stops and isinstance(node, WorldObject)):
            return

        def gap(moment: Moment) -> int:
            play.rewind(moment)
            return round(node.box.distance_to(Tour(play, Stakes()).errands.nearest_point(node)) / node.world.tile_size)

        play.rewind(min(stops[:: -max(len(stops) // _STOPS_TRIED, 1)], key=gap))
        tour = Tour(play, Stakes())
        tour.driver.settle()
        thing = tour.driver.level.nodes[node.id]
        assert isinstance(thing, WorldObject)
        with suppress(StuckError):
            if isinstance(thing, Interactable) and tour.driver.can_reach(goal_of(thing, tour.driver.level)):
                tour.errands.try_out(thing)
            else:
                tour.errands.approach(thing)
        if tour.driver.is_in_world:
            tour.driver.press()
            play.wait(READING_TICKS)

    def _play_into(self, node: Node, step: str, route: Route, guide: Guide) -> None:
        """It is confirmed if the bot gets there, and then finds no way to the ending."""
        play, tour = self.play, Tour(self.play, route.stakes)
        words = {"step": excerpt(step, 80), "place": place_of(node)}
        try:
            tour.follow(route, tr("Playing into a soft lock"), with_detours=False)
        except StuckError as error:
            lead = tr("The proof finds a soft lock at {place}, but the bot cannot play into it.", **words)
            play.report("unconfirmed", node, f"{lead} {error}")
            return
        locked, way_out = play.now(), Tour(play, Stakes())
        if tour.driver.is_in_world:
            way_out.wander(guide.endings)
        if tour.driver.is_in_world:
            play.rewind(locked)
            tour.driver.press()
            play.wait(READING_TICKS)
            play.report(
                "soft-lock", node, tr("After “{step}”, at {place}, the ending can no longer be reached.", **words)
            )
        else:
            message = tr("The proof finds a soft lock at {place}, but the bot wins after “{step}”.", **words)
            play.report("unconfirmed", node, message)

    def try_locks(self) -> Finding | None:
        world, tour = self.play.run.node, LockTour(self.play)
        if not (refusals := tour.run()):
            return None
        words = tr(
            "In {place}, locks that refuse the hero: {tried} of {all}.",
            place=place_of(world),
            tried=len(refusals),
            all=len(tour.locks),
        )
        if untried := [excerpt(lock.full_name) for lock in tour.locks if lock.id not in refusals]:
            words += " " + tr("Not tried: {names}.", names=", ".join(untried))
        return replace(self.play.finding("locks", world, words), assertions=tuple(refusals.values()))

    def watch(self) -> Callable[[], None]:
        level = self.play.run.level
        assert isinstance(level, WorldLevel)
        return WallWatch(self.play, level).check
