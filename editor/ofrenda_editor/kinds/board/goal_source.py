"""A board's moves and goals, for the strip above it. All is read from the goals' nodes, so a plug-in's show too."""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import isabstract
from typing import Any

from ofrenda.graphics.canvas import Image
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.bits import union
from ofrenda.kinds.board.nodes.blocker_goals import BlockerGoal
from ofrenda.kinds.board.nodes.goals import CollectGoal, CountedGoal, GoalNode, SpecialGoal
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

_SUBMENUS: dict[type[GoalNode], str] = {
    CollectGoal: N_("Collect Pieces"),
    BlockerGoal: N_("Break Blockers"),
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
        return [option for option, _, _ in self._candidates()]

    def offers(self) -> list[tuple[GoalOption, int]]:
        """Of goals that would count the same cells, such as any blocker and clay, the later and narrower is offered."""
        painted, asked = self._rules().painted, self._goals()
        titles = {goal.title for _, goal in asked}
        offers = {}
        for option, node, goal in self._candidates():
            if _asks_for_all(node) and goal.title not in titles and (cells := goal.cells(painted)):
                counted = union(other.cells(painted) for other_node, other in asked if type(other_node) is type(node))
                if cells & ~counted:
                    offers[option.node_type, cells] = (option, cells.bit_count())
        return list(offers.values())[::-1]

    def _goals(self) -> list[tuple[GoalNode, Goal]]:
        nodes = [node for node in self._document.root.walk() if isinstance(node, GoalNode)]
        return list(zip(nodes, self._rules().goals, strict=True))

    def _candidates(self) -> Iterator[tuple[GoalOption, GoalNode, Goal]]:
        project, rules = self._document.project, self._rules()
        for node_type in NODE_TYPES.values():
            if not issubclass(node_type, GoalNode) or isabstract(node_type):
                continue
            variants = _variants(node_type, project)
            group = tr(_SUBMENUS.get(node_type, node_type.summary)) if len(variants) > 1 else ""
            for values in variants:
                node = node_type(**values)
                node.parent = self._document.root  # it may look at its board, which does not know of it
                goal = node.goal(rules, project)
                yield GoalOption(node_type, values, goal.title, self._picture(goal), group), node, goal

    def _picture(self, goal: Goal) -> Callable[[int], Image]:
        return partial(goal_image, self._document.project, goal.picture)

    def _total(self, node: GoalNode, goal: Goal) -> int:
        """A goal with nothing to count has a target of 1, which would mislead."""
        if _asks_for_all(node) and goal.target == 1:
            assert isinstance(node, CountedGoal)
            return int(min(node.max_available(self._rules(), self._document.project), 1))
        return goal.target


def _asks_for_all(node: GoalNode) -> bool:
    return isinstance(node, CountedGoal) and node.count == ALL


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
