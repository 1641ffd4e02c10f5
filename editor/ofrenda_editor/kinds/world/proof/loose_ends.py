"""What is given, set or sent and never heard; and what is read and never set."""

from collections.abc import Iterator, Sequence

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.items.effects import SPECIAL_EFFECTS
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.tables import ItemRow
from ofrenda.kinds.world.items.variables import VARIABLES, Variable
from ofrenda.kinds.world.nodes.base import RequiredObject, WorldNode
from ofrenda.kinds.world.nodes.rehearsal import gifts_named
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.progression import Progression


def loose_ends(games: Sequence[Progression]) -> Iterator[tuple[Node, Diagnostic]]:
    """A world that nothing leads to yet hears and sets like any other, and gets none of these warnings itself."""
    whole, project = games[0], games[0].project
    nodes = [node for game in games for survey in game.surveys.values() for node in survey.nodes.values()]
    in_game = [node for survey in whole.surveys.values() for node in survey.nodes.values()]
    for node in in_game:
        if node.only_signals and not node.links:
            message = tr("Nothing hears {name}. Connect one of its signals, or delete it.", name=excerpt(node.name))
            yield node, Diagnostic(message, code="unheard-signal")
        if whole.holds(whole.entered(node)):
            yield from ((node, warning) for warning in node.proof_warnings(whole.holds))
    read = {*(gift for node in nodes for gift in _gifts_read(node, project)), *_read_by_enemies(project)}
    for gift, sources in whole.sources.items():
        if gift not in read and (problem := _unheard(Gift.parse(gift), project)):
            yield sources[0][0], problem
    given = {gift for game in games for gift in game.sources}
    given |= {str(Gift.parse(text).single) for each in whole.surveys.values() for text in each.world.starting_items}
    for node in in_game:
        for gift in _gifts_read(node, project):
            if gift not in given and isinstance(row := Gift.parse(gift).row(project), Variable):
                given.add(gift)  # one warning is enough
                if not isinstance(node, RequiredObject) or whole.holds(node.proof_goal(whole)):  # else it has an error
                    yield node, _unset(row)


def _gifts_read(node: WorldNode, project: Project) -> Iterator[str]:
    """To add to a variable is not to hear it."""
    yield from node.gifts_read(project)
    for link in node.links:
        yield from gifts_named(link.when)
        yield from (gift for gift in gifts_named(link.to) if gift != str(Gift(VARIABLES, link.variable)))


def _read_by_enemies(project: Project) -> Iterator[str]:
    states = (state for behaviour in project.table(BEHAVIOURS).values() for state in behaviour.states)
    return gifts_named(*(transition.when for state in states for transition in state.transitions))


def _unheard(gift: Gift, project: Project) -> Diagnostic | None:
    row = gift.row(project)
    if isinstance(row, Variable) and not row.shown:
        message = tr(
            "Nothing reads `{id}`, and the player does not see it. Use it in a condition, or show it.", id=row.id
        )
        return Diagnostic(message, code="unheard-variable")
    if isinstance(row, ItemRow) and row.effect in SPECIAL_EFFECTS and SPECIAL_EFFECTS[row.effect].only_unlocks:
        message = tr("{item} opens nothing. Make a chest, a gate or an exit require it.", item=excerpt(row.title))
        return Diagnostic(message, code="useless-key")
    return None


def _unset(row: Variable) -> Diagnostic:
    message = tr("Nothing sets `{id}`, so it is always {value}.", id=row.id, value=row.first_value)
    return Diagnostic(message, code="unset-variable")
