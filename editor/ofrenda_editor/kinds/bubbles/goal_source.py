"""A field's shots, gems and goals, for the strip above it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.goal_nodes import CeilingGoal, ClearGoal, DropGoal, FieldGoalNode, FreeGoal, PopGoal
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.specials import Special
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.scene.counts import ALL
from ofrenda_editor.document.document import Document
from ofrenda_editor.viewport.goal_source import GoalEntry, GoalOption, GoalSource, Limit


class FieldGoalSource(GoalSource):
    """The limits and goals of a bubble field. `starting_field` gives the field as play would begin, and its rules."""

    limits = (
        Limit("shots", "crosshairs", usual=25),
        Limit("gems_to_win", "star", usual=15),
        Limit("row_seconds", "arrow-collapse-down", usual=20),
    )

    def __init__(self, document: Document, starting_field: Callable[[], tuple[BubbleGrid, BubbleRules]]) -> None:
        assert isinstance(document.root, BubbleField)
        self._document, self._node = document, document.root
        self._starting_field = starting_field

    def goals(self) -> list[GoalEntry]:
        (field, rules), art = self._starting_field(), BubbleArt(self._document.project)
        entries = []
        for node, goal in zip(self._node.goal_nodes, rules.goals, strict=True):
            key = "count" if "count" in node.properties else ""
            total = goal.at_start(field).amount_in(field.filled, field)
            entries.append(GoalEntry(node, key, goal.title, partial(art.icon, goal.picture), goal.target or total))
        return entries

    def options(self) -> list[GoalOption]:
        art = BubbleArt(self._document.project)
        ids = [special.row.id for special in _first_of_each_family(art)]
        return [
            _option(art, ClearGoal),
            _option(art, CeilingGoal),
            *(_option(art, PopGoal, tr("Pop Bubbles"), color=color) for color in PopGoal.color.options),
            *(_option(art, FreeGoal, tr("Free Special Bubbles"), bubble=id) for id in ids),
            *(_option(art, DropGoal, tr("Drop Bubbles"), bubble=id) for id in ("", *ids)),
        ]

    def offers(self) -> list[tuple[GoalOption, int]]:
        """The project's own special bubbles, and those that earn points. One that nothing harms is to be dropped."""
        (field, _), art = self._starting_field(), BubbleArt(self._document.project)
        nodes = self._node.goal_nodes
        asked = {art.specials.named(n.bubble).row.family_id for n in nodes if isinstance(n, FreeGoal | DropGoal)}
        offers = []
        for special in _first_of_each_family(art):
            row = special.row
            goal = FreeGoal(bubble=row.id).goal(art.specials)
            is_prize = row.points or row.builtin is None
            if is_prize and row.family_id not in asked and (amount := goal.amount_in(field.filled, field)):
                node_type = FreeGoal if row.matches or special.harmed_by else DropGoal
                offers.append((_option(art, node_type, bubble=row.id, count=ALL), amount))
        return offers


def _first_of_each_family(art: BubbleArt) -> Iterator[Special]:
    return (special for id, special in art.specials.known.items() if art.specials.family_of(id)[0] is special)


def _option(art: BubbleArt, node_type: type[FieldGoalNode], group: str = "", **values: Any) -> GoalOption:
    goal = node_type(**values).goal(art.specials)
    return GoalOption(node_type, values, goal.title, partial(art.icon, goal.picture), group)
