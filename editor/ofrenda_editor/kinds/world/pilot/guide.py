"""What the bot asks of the proof: routes to the ending and into soft locks, and why something cannot be done."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import takewhile

from oxidd.util import DDMemoryError

from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project, scene_at
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.route import Route, Stakes, Task
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.prover import missed
from ofrenda_editor.kinds.world.proof.reasons import Reasons
from ofrenda_editor.kinds.world.proof.search.edges import Edge
from ofrenda_editor.kinds.world.proof.search.explorer import Explorer, Spread
from ofrenda_editor.kinds.world.proof.search.game import END, Game, Place
from ofrenda_editor.kinds.world.proof.search.memory import OutOfBoundsError
from ofrenda_editor.kinds.world.proof.search.resuming import state_of
from ofrenda_editor.kinds.world.proof.search.routes import routes_into, trace
from ofrenda_editor.kinds.world.proof.survey import Survey
from ofrenda_editor.kinds.world.proof.verdict import MOST_SOFT_LOCKS, dead_end, scene_with_error, traps_by_node

_TOO_LARGE = (OutOfBoundsError, DDMemoryError)
_MOST_TRIES = 4
"""Of a route from one state. A second may go better, as a drop is a matter of chance."""


class Guide:
    """The proof of the game that begins in the world `first`."""

    def __init__(self, project: Project, first: str) -> None:
        survey = cache(partial(Survey, project=project))
        self._proof = Progression(project, first, partial(scene_at, project=project), survey)
        self._reasons = Reasons(self._proof)
        self.endings = {(node.scene.path, node.id) for node in self._proof.endings}

    def _search(self, prizes: Sequence[Node] = ()) -> tuple[Game, Explorer] | None:
        with suppress(*_TOO_LARGE):
            if not scene_with_error(self._proof):
                game = Game(self._proof, prizes)
                return game, Explorer(game)
        return None

    @cached_property
    def _bare(self) -> tuple[Game, Explorer] | None:
        """The search of only what bears on the ending; None if it cannot be made."""
        return self._search()

    @property
    def _is_winnable(self) -> bool:
        return bool(self._bare and self._bare[1].reached[END].satisfiable())

    @cached_property
    def _prizes(self) -> list[Node]:
        """What gives once, and whatever gives a special item, a weapon or a spell."""
        proof = self._proof
        nodes = (node for survey in proof.surveys.values() for node in survey.nodes.values())
        givers = {node for gift, sources in proof.sources.items() if proof.has(gift) for node, _ in sources}
        return [node for node in nodes if node in givers or (isinstance(node, RequiredObject) and node.is_prize)]

    def routes(self) -> Iterator[Route]:
        """To the ending if there is a way, and else as far as can be: first by every prize, and then by none."""
        if not self._bare:
            return
        has_all = all(node in self._bare[0].cast for node in self._prizes)
        full = self._bare if has_all else self._search(self._prizes)
        for search, prizes, is_last_resort in ((full, self._prizes, False), (self._bare, [], True)):
            if search and (prizes or self._is_winnable):
                with suppress(*_TOO_LARGE):
                    route = self._route(search[0], _edges_by(prizes, *search, search[1].reached))
                    route = self._strict(route) if is_last_resort else route
                    yield route._replace(afresh=partial(self._afresh, *search, prizes, []))

    def soft_locks(self) -> list[tuple[Node, str, Route]]:
        """Each with the node and the words of its last step."""
        if self._bare and self._is_winnable:
            game, explorer = self._bare
            with suppress(*_TOO_LARGE):
                groups = dict(list(traps_by_node(game, explorer).items())[:MOST_SOFT_LOCKS])
                routes = zip(groups, routes_into(explorer, list(groups.values())), strict=True)
                return [(node, edges[-1].step.words, self._strict(self._route(game, edges))) for node, edges in routes]
        return []

    def _route(self, game: Game, edges: Sequence[Edge]) -> Route:
        assert self._bare
        needed, stakes = self._bare[0].cast, Stakes(is_spare=lambda gift: gift not in game.cast)
        for path, survey in game.surveys.items():
            for id, node in survey.nodes.items():
                is_loose_prize = isinstance(node, RequiredObject) and node.is_prize and node not in needed
                if node in game.cast and not is_loose_prize:
                    stakes.delicate[path].add(id)
        opening = takewhile(lambda edge: edge.step.action == "choose", edges)
        return Route(self._tasks(game, edges), stakes, tuple(edge.step.node for edge in opening))

    def _strict(self, route: Route) -> Route:
        """The same, with no fight that sends a signal and is not among its tasks."""
        fought = {task[:2] for task in route.tasks if task.action in ("defeat", "wound")}
        for path, ids in route.stakes.delicate.items():
            nodes = self._proof.surveys[path].nodes
            route.stakes.untouched[path] = {id for id in ids if nodes[id].links and (path, id) not in fought}
        return route

    def _tasks(self, game: Game, edges: Sequence[Edge]) -> list[Task]:
        assert self._bare
        tasks: list[Task] = []
        for edge in edges:
            step, stays = edge.step, edge.target.scene == edge.step.scene
            if step.action == "choose":
                if tasks:  # else it is among the route's `first_replies`
                    tasks[-1] = tasks[-1]._replace(replies=(*tasks[-1].replies, step.node))
            elif edge.is_told or edge is edges[-1]:
                is_optional = stays and game.surveys[step.scene].nodes[step.node] not in self._bare[0].cast
                ends_in = partial(_is_in, game, edge.target if stays else edge.origin)
                tasks.append(Task(step.scene, step.node, step.action, (), ends_in, is_optional))
        return tasks

    def _afresh(
        self, game: Game, explorer: Explorer, prizes: Sequence[Node], tried: list[object], run: Run
    ) -> list[Task] | None:
        """None from a state that has been `tried` too often, or in which the ending has been lost."""
        with suppress(*_TOO_LARGE):
            if (state := state_of(run, game)) and tried.count(state) < _MOST_TRIES:
                tried.append(state)
                spread = explorer.onward_from(*state)
                if spread[END].satisfiable() or not self._is_winnable:
                    return self._tasks(game, _edges_by(prizes, game, explorer, spread))
        return None

    def obstacles(self) -> dict[RequiredObject, str]:
        """What can never be reached or opened, and why: only the first of each chain of causes."""
        surveys = (survey for path, survey in self._proof.surveys.items() if self._proof.holds(("in", path)))
        causes = (self._reasons.first_cause(node) for survey in surveys for node in missed(self._proof, survey))
        return {node: self._explain(node) for node in causes if not node.unreachable}

    def _explain(self, node: RequiredObject) -> str:
        return f"{tr('The bot stops at {place}.', place=place_of(node))} {self._reasons.explain(node)}"

    def why_unwinnable(self) -> tuple[Node, str] | None:
        """None if the proof knows of no reason."""
        proof = self._proof
        world = proof.surveys[proof.first].world
        if not proof.endings:
            words = tr(
                "No exit leads from {place} to an ending. Add an exit that leads nowhere.", place=place_of(world)
            )
            return world, words
        if not any(proof.holds(proof.used(node)) for node in proof.endings):
            endings = sorted(proof.endings, key=lambda node: (node.scene.path, node.id))
            if ending := next((node for node in endings if isinstance(node, RequiredObject)), None):
                cause = self._reasons.first_cause(ending)
                return cause, self._explain(cause)
        if self._bare and not self._is_winnable:
            node, problem = dead_end(*self._bare)
            return node, f"{tr('The bot stops at {place}.', place=place_of(node))} {problem.message}"
        return None


def _edges_by(prizes: Sequence[Node], game: Game, explorer: Explorer, reached: Spread) -> list[Edge]:
    """To a state in which as many of `prizes` have been given as go together: at the ending, if that is reached."""
    space = explorer.space
    space.allow()
    ends = {place: reached[place] for place in ([END] if reached[END].satisfiable() else reached.gains)}
    for slot in (game.progress.slot(node, "given") for node in prizes):
        if space.variables([slot]):
            given = space.where({slot: 1})
            ends = {place: both for place, states in ends.items() if (both := states & given).satisfiable()} or ends
    return trace(reached, *ends.popitem())


def _is_in(game: Game, place: Place, point: Vector) -> bool:
    regions = game.surveys[place.scene].floor.regions_at(point)
    return {game.zones[place.scene].of(region) for region in regions} == {place.zone}
