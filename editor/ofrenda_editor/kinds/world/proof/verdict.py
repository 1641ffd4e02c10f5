"""What the search of every state finds: soft locks, what no order of play reaches, and what the ending needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from oxidd.util import DDMemoryError

from ofrenda.diagnostics import Diagnostic, Step, excerpt
from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, WorldNode
from ofrenda.scene.node import Node
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.search.explorer import Explorer
from ofrenda_editor.kinds.world.proof.search.game import END, Game
from ofrenda_editor.kinds.world.proof.search.memory import OutOfBoundsError
from ofrenda_editor.kinds.world.proof.search.needs import needs
from ofrenda_editor.kinds.world.proof.search.prizes import never_won
from ofrenda_editor.kinds.world.proof.search.routes import Trap, routes_into, told_steps, traps
from ofrenda_editor.kinds.world.proof.search.states import too_many_states

MOST_SOFT_LOCKS = 10


@dataclass
class Verdict:
    """The end of one search."""

    summary: str
    is_good: bool = False
    problems: list[tuple[Node, Diagnostic]] = field(default_factory=list)
    needed: dict[Node, bool] = field(default_factory=dict)
    """For each world and each prize of which it is known: whether the ending cannot be reached without it."""
    unreached: list[Node] = field(default_factory=list)
    """The worlds and the objects to which no order of play gets the hero."""
    assumptions: list[str] = field(default_factory=list)
    """Those of the search alone."""


def search(proof: Progression) -> Verdict:
    if reason := _why_not(proof):
        return Verdict(tr("Soft locks were not looked for: {reason}.", reason=reason))
    try:
        game = Game(proof)
        return _verdict(proof, game, Explorer(game))
    except (OutOfBoundsError, DDMemoryError) as error:
        reason = str(error if isinstance(error, OutOfBoundsError) else too_many_states())
        message = tr("The search for soft locks gave up, so there may be some: {reason}.", reason=reason)
        return Verdict(message, problems=[(proof.surveys[proof.first].world, Diagnostic(message, code="gave-up"))])


def _why_not(proof: Progression) -> str:
    if proof.first not in proof.surveys:
        return tr("the game does not begin in a world")
    if not proof.endings:
        return tr("the game has no ending, which is an exit that leads nowhere")
    if not any(proof.holds(proof.used(node)) for node in proof.endings):
        return tr("the ending cannot be reached")
    return scene_with_error(proof)


def scene_with_error(proof: Progression) -> str:
    """In words, a scene whose rules cannot be searched; empty if there is none."""
    for path, survey in proof.surveys.items():
        if survey.is_oversized or any(_is_broken(node, proof) for node in survey.nodes.values()):
            return tr("{scene} has an error", scene=excerpt(path))
    return ""


def _is_broken(node: WorldNode, proof: Progression) -> bool:
    """Its rules would fail as they are played."""
    values = node.values.items() if node.is_rehearsed or node.links or isinstance(node, Interactable) else ()
    return any(any(node.properties[k].broken_references(value, proof.project, node.scene.path)) for k, value in values)


def _verdict(proof: Progression, game: Game, explorer: Explorer) -> Verdict:
    assumptions = list(_assumptions(proof, game))
    if not explorer.reached[END].satisfiable():
        return Verdict(_unwinnable(), problems=[dead_end(game, explorer)], assumptions=assumptions)
    groups = traps_by_node(game, explorer)
    summary = trn("{n} soft lock was found.", "{n} soft locks were found.", len(groups))
    verdict = Verdict(summary if groups else tr("No order of play loses the ending."), not groups)
    verdict.assumptions = assumptions
    verdict.unreached = list(_unreached(proof, game, explorer))
    verdict.problems = [*_soft_locks(proof, explorer, groups), *_never_reached(verdict.unreached)]
    locked = [node for node in never_won(proof, game, explorer) if node not in verdict.unreached]
    verdict.problems += _never_unlocked(locked)
    verdict.unreached += locked
    with suppress(OutOfBoundsError):  # the rest stay unmarked
        for node, is_needed in needs(game, explorer):
            verdict.needed[node] = is_needed
    return verdict


def traps_by_node(game: Game, explorer: Explorer) -> dict[Node, list[Trap]]:
    """Each soft lock, by the node of its last step."""
    explorer.space.allow()
    groups: dict[Node, list[Trap]] = defaultdict(list)
    found = list(traps(explorer))
    # To walk out of a gate on the wrong side as it shuts is the same fault as to be there when it does.
    for trap in [trap for trap in found if trap.edge.is_told] or found:
        groups[game.surveys[trap.edge.step.scene].nodes[trap.edge.step.node]].append(trap)
    return groups


def _soft_locks(
    proof: Progression, explorer: Explorer, groups: dict[Node, list[Trap]]
) -> Iterator[tuple[Node, Diagnostic]]:
    nodes = list(groups)[:MOST_SOFT_LOCKS]
    routes = map(told_steps, routes_into(explorer, [groups[node] for node in nodes]))
    for node, steps in zip(nodes, routes, strict=True):
        message = trn(
            "Soft lock: after {n} step, “{last}”, the ending can no longer be reached.",
            "Soft lock: after {n} steps, the last of which is “{last}”, the ending can no longer be reached.",
            len(steps),
            last=excerpt(steps[-1].words, 80),
        )
        yield node, Diagnostic(message, code="soft-lock", steps=tuple(_with_arrivals(steps, proof)))


def _with_arrivals(steps: Iterable[Step], proof: Progression) -> Iterator[Step]:
    scene, at = "", ""
    for step in steps:
        survey = proof.surveys[step.scene]
        yield step if step.scene == scene else step._replace(arrival=survey.arrival_point(at))
        scene, at = step.scene, proof.arrivals.get(survey.nodes[step.node], "")


def _unwinnable() -> str:
    return tr("No order of play reaches the ending.")


def dead_end(game: Game, explorer: Explorer) -> tuple[Node, Diagnostic]:
    """It is reported at something that the hero never gets past, if there is such a thing."""
    if node := next(_never_passed(game, explorer), None):
        hint = tr("The hero never gets past {name}.", name=place_of(node))
        return node, Diagnostic(f"{_unwinnable()} {hint}", code="unwinnable")
    return game.surveys[game.first].world, Diagnostic(_unwinnable(), code="unwinnable")


def _never_passed(game: Game, explorer: Explorer) -> Iterator[WorldNode]:
    """The barriers and the locked exits that the hero comes up against, with the furthest first."""
    walked = {place[:2] for place in explorer.reached.gains}
    edges = (edge for edges in explorer.edges.out_of.values() for edge in edges)
    taken = {(edge.step.scene, edge.step.node) for edge in edges if edge.target.scene != edge.origin.scene}
    for path, zone in reversed([place[:2] for place in explorer.reached.gains]):
        zones = game.zones[path]
        for other in sorted(zones.beside[zone]):
            if (path, other) not in walked:
                yield from zones.obstruction(zone, other)
        for node in sorted(zones.cover(zone).areas, key=lambda node: node.id):
            is_locked_exit = isinstance(node, Interactable) and node.is_entrance and (node.condition or node.needs)
            if is_locked_exit and (path, node.id) not in taken:
                yield node


def _unreached(proof: Progression, game: Game, explorer: Explorer) -> Iterator[Node]:
    """What the kindest view lets the hero get to, and the game does not."""
    walked = {place[:2] for place in explorer.reached.gains}
    entered = {path for path, _ in walked}
    for path, survey in game.surveys.items():
        if path not in entered:
            yield survey.world
        for node, ways in survey.ways.items():
            is_expected = isinstance(node, RequiredObject) and proof.holds(proof.used(node)) and not node.is_entrance
            if is_expected and not any((path, game.zones[path].of(way.region)) in walked for way in ways):
                yield node


def _never_reached(nodes: list[Node]) -> Iterator[tuple[Node, Diagnostic]]:
    """A whole world gets one warning."""
    for node in nodes:
        if node is node.scene.root:
            yield node, Diagnostic(tr("No order of play gets the hero to this world."), code="never-reached")
        elif isinstance(node, RequiredObject) and not (node.unreachable or node.scene.root in nodes):
            words = tr("No order of play gets the hero to {name}.", name=excerpt(node.name))
            message = f"{words} {tr('If that is on purpose, set its `unreachable`.')}"
            yield node, Diagnostic(message, code="never-reached")


def _never_unlocked(nodes: Iterable[RequiredObject]) -> Iterator[tuple[Node, Diagnostic]]:
    for node in nodes:
        if not node.unreachable:
            words = tr(
                "No order of play gets the hero to {name} while `{condition}` holds.",
                name=excerpt(node.name),
                condition=excerpt(node.condition, 80),
            )
            message = f"{words} {tr('If that is on purpose, set its `unreachable`.')}"
            yield node, Diagnostic(message, "when", code="never-reached")


def _assumptions(proof: Progression, game: Game) -> Iterator[str]:
    gifts = (Gift.parse(text) for text in game.cast.most_held())
    if any(gift.table is ITEMS and not proof.project.table(ITEMS)[gift.id].is_special for gift in gifts):
        yield tr("The party has room for each ordinary item that is asked for, and does not use it up.")
