"""The bot that plays worlds, and what it reports of them."""

from collections.abc import Callable
from contextlib import suppress

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.base import Interactable, WorldObject
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.scene.node import Node
from ofrenda_editor.analysis.explore.findings import PlayError, StuckError
from ofrenda_editor.analysis.explore.pilot import READING_TICKS, LevelLostError, Pilot
from ofrenda_editor.analysis.explore.playthrough import Moment
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.errands import goal_of
from ofrenda_editor.kinds.world.pilot.guide import Guide
from ofrenda_editor.kinds.world.pilot.route import Route, Stakes
from ofrenda_editor.kinds.world.pilot.tour import Tour

_STOPS_TRIED = 6
_GRAZE = 1e-3
"""In pixels."""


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
        play, why_not = self.play, guide.why_unwinnable()
        failures: list[tuple[StuckError, Moment]] = []
        for route in guide.routes():
            play.rewind(start)
            if failures and _must_lose(route, *failures[-1]):
                break
            tour = Tour(play, route.stakes)
            try:
                tour.follow(route, tr("Playing the game"), with_detours=True)
            except StuckError as error:
                failures.append((error, play.now()))
                play.rewind(start)
            else:
                break
        tour = Tour(play, Stakes()) if play.ticks == start.ticks else tour
        if tour.driver.is_in_world and not (failures and isinstance(failures[-1][0], LevelLostError)):
            tour.driver.stakes = Stakes()
            tour.wander(guide.endings)
        if not tour.driver.is_in_world:
            for failure, moment in failures[:1]:
                with play.aside(moment):
                    play.report_error(failure)
        elif why_not and not failures:
            self._show(why_not[0])
            raise StuckError(*why_not)
        elif failures:
            play.rewind(failures[-1][1])
            raise failures[-1][0]
        else:
            world = play.run.node
            raise tour.setback or StuckError(
                world, tr("The bot finds nothing more to do in {place}.", place=place_of(world))
            )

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

    def watch(self) -> Callable[[], None]:
        """The hero's centre must never cross into a wall, or into an object that stays solid."""
        play, level = self.play, self.play.run.level
        assert isinstance(level, WorldLevel)
        before, obstacles = level.player.position, level.obstacles
        solid_before = obstacles.near(*before)

        def check() -> None:
            after = level.player.position
            if play.run.level is not level or after == before:
                return
            for solid in obstacles.solids_near(Box(*before, *before).joined(Box(*after, *after))):
                was_solid = solid in solid_before or level.layout.walls.is_blocked(solid.centre)
                if (
                    was_solid
                    and not solid.grown(_GRAZE).holds(before)
                    and solid.grown(-_GRAZE).is_crossed(before, after)
                ):
                    owners = (n for n in level.layout.boxes if level.layout.box_of(n, level.progress) == solid)
                    node = next((n for n in owners if n.blocks(level.progress)), play.run.node)
                    column, row = (int(each // obstacles.tile) for each in solid.centre)
                    words = tr(
                        "The hero gets into what is solid in {place}, at tile {column},{row}.",
                        place=place_of(node),
                        column=column,
                        row=row,
                    )
                    play.report("through-wall", node, words)

        return check


def _must_lose(route: Route, error: StuckError, moment: Moment) -> bool:
    """Whether that route too leads to the level that could not be won."""
    host = moment.run.frames[-2] if isinstance(error, LevelLostError) else None
    return bool(
        host
        and isinstance(host.level, WorldLevel)
        and (host.node.scene.path, host.level.visiting) in [task[:2] for task in route.tasks]
    )
