"""A board's moves and goals, for the strip above it. Its menu is read from the node types, a plug-in's too."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from inspect import isabstract
from typing import Any

from ofrenda.graphics.canvas import Image
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.nodes.blocker_goals import BlockerGoal, LayerGoal, UnderlayGoal
from ofrenda.kinds.board.nodes.goals import CollectGoal, CountedGoal, GoalNode, OfferingGoal, SpecialGoal
from ofrenda.kinds.board.rules.goals import Goal
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.goal_art import goal_image
from ofrenda.scene.counts import ALL
from ofrenda.scene.node import NODE_TYPES
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer
from ofrenda.scene.tables import RowId
from ofrenda_editor.document.document import Document
from ofrenda_editor.viewport.goal_source import GoalEntry, GoalOption, GoalSource, Limit

_UNDERLAY = "underlay"
_SUBMENUS: dict[type[GoalNode], str] = {
    CollectGoal: N_("Collect Pieces"),
    BlockerGoal: N_("Blockers"),
    SpecialGoal: N_("Fire Specials"),
}


class BoardGoalSource(GoalSource):
    """The limits and goals of a board. `rules` gives the board's rules as they now are."""

    limits = (Limit("moves", "swap-horizontal-bold"), Limit("time_limit", "timer-outline", usual=60))

    def __init__(self, document: Document, rules: Callable[[], BoardRules]) -> None:
        self._document = document
        self._rules = rules

    def goals(self) -> list[GoalEntry]:
        return [
            GoalEntry(node, _count_key(node), goal.title, self._picture(goal), self._total(node, goal))
            for node, goal in self._goals()
        ]

    def options(self) -> list[GoalOption]:
        options = []
        for node_type in NODE_TYPES.values():
            if issubclass(node_type, GoalNode) and not isabstract(node_type):
                variants = _variants(node_type, self._document.project)
                group = tr(_SUBMENUS.get(node_type, node_type.summary)) if len(variants) > 1 else ""
                options += [self._option(node_type, values, group) for values in variants]
        return options

    def offers(self) -> list[tuple[GoalOption, int]]:
        painted, project = self._rules().painted, self._document.project
        nodes = [node for node, _ in self._goals()]
        asked = {id for node in nodes if isinstance(node, LayerGoal) for id in node.ids(project)}
        amounts: Counter[str] = Counter()
        for id, blockers in (painted.cell_layers or CellLayers(painted.geometry)).sets.items():
            kind = blockers.kind
            if blockers.corners and id not in asked and (kind.can_be_removed or kind.is_for_spreading):
                amounts[kind.family or id] += blockers.corners.bit_count()
        offers = [(self._blocker_option(kind), amount) for kind, amount in amounts.items()]
        if painted.offerings and not any(isinstance(node, OfferingGoal) for node in nodes):
            offers.append((self._option(OfferingGoal, {}), painted.offerings.bit_count()))
        return offers

    def _blocker_option(self, kind: str) -> GoalOption:
        return self._option(UnderlayGoal, {}) if kind == _UNDERLAY else self._option(BlockerGoal, {"kind": kind})

    def _option(self, node_type: type[GoalNode], values: dict[str, Any], group: str = "") -> GoalOption:
        node = node_type(**values)
        node.parent = self._document.root  # it may look at its board, which does not know of it
        goal = node.goal(self._rules(), self._document.project)
        return GoalOption(node_type, values, goal.title, self._picture(goal), group)

    def _goals(self) -> list[tuple[GoalNode, Goal]]:
        nodes = [node for node in self._document.root.walk() if isinstance(node, GoalNode)]
        return list(zip(nodes, self._rules().goals, strict=True))

    def _picture(self, goal: Goal) -> Callable[[int], Image]:
        return partial(goal_image, self._document.project, goal.picture)

    def _total(self, node: GoalNode, goal: Goal) -> int:
        """A goal with nothing to count has a target of 1, which would mislead."""
        if isinstance(node, CountedGoal) and node.count == ALL and goal.target == 1:
            return int(min(node.max_available(self._rules(), self._document.project), 1))
        return goal.target


def _count_key(node: GoalNode) -> str:
    return next((key for key, declared in node.properties.items() if isinstance(declared, Integer)), "")


def _variants(node_type: type[GoalNode], project: Project) -> list[dict[str, Any]]:
    """The values of each goal of that type: one for each choice of its first property that offers any."""
    for key, declared in node_type.properties.items():
        if isinstance(declared, Choice):
            return [{key: value} for value in declared.options]
        if isinstance(declared, RowId):
            ids = [declared.default, *(row.id for row in declared.choices(project))]
            return [{key: id} for id in dict.fromkeys(ids)]
    return [{}]
