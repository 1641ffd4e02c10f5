"""The goals that a designer adds to a bubble field. Each says when it cannot be met."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, cast

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, localize, tr, trn
from ofrenda.kinds.bubbles.goals import BubbleGoal, CeilingObjective, ClearObjective, DropObjective, RemoveObjective
from ofrenda.kinds.bubbles.reachability import FieldReach, field_reach
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.specials import Specials
from ofrenda.kinds.bubbles.table import BUBBLES_TABLE
from ofrenda.kinds.bubbles.tokens import BUBBLE_NAMES, COLORS, RANDOM
from ofrenda.rules.goal_titles import goal_title
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.counts import ALL, CountOrAll
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer
from ofrenda.scene.tables import RowId

ANY_COLOR = "any"


class FieldRoot(Protocol):
    """What a goal may ask of the `BubbleField` that it is in."""

    def cached_rules(self, project: Project) -> BubbleRules: ...


class FieldGoalNode(Node, ABC):
    """The base class of nodes that give a bubble field a goal."""

    root_type = "BubbleField"
    mechanic = ""
    """What the table of levels calls it."""
    lenient_properties = ("title",)

    title = goal_title()

    @abstractmethod
    def goal(self, specials: Specials) -> BubbleGoal:
        """The objective that play uses."""

    def captioned_goal(self, specials: Specials) -> BubbleGoal:
        goal = self.goal(specials)
        return replace(goal, caption=self.title if localize(self.title) else goal.caption)

    def mechanics(self, project: Project) -> list[str]:
        return [tr(self.mechanic) if self.mechanic else self.type_title()]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        rules = cast(FieldRoot, self.root).cached_rules(project)
        reach = self.scene.shared(field_reach, lambda: field_reach(rules))
        yield from self.goal_warnings(self.goal(reach.field.specials).at_start(reach.field), rules, reach)

    def goal_warnings(self, goal: BubbleGoal, rules: BubbleRules, reach: FieldReach) -> Iterator[Diagnostic]:
        """Whether the field holds too few of the goal's bubbles, or holds them where they cannot leave it."""
        field, key = reach.field, "count" if "count" in self.properties else None
        dealt = sum(map(goal.worth_of, rules.queue)) if isinstance(goal, RemoveObjective) else 0
        held = goal.amount_in(field.filled, field) + dealt
        can_go = reach.droppable if goal.needs_fall else reach.removable
        if not held:
            message = tr(
                "{things}: the field holds no bubble that counts. Paint some, or change the goal.",
                things=goal.title,
            )
            yield Diagnostic(message, key, code="impossible-goal")
        elif held < goal.target:
            message = tr(
                "{things}: the goal asks for {count}, but the field holds {supply}. Lower the count, or paint more.",
                count=goal.target,
                things=goal.title,
                supply=held,
            )
            yield Diagnostic(message, key, code="impossible-goal")
        elif goal.amount_in(can_go, field) + dealt < goal.target and not rules.row_ticks:
            cells = field.layout.cells_of(goal.cells(field) & ~can_go)
            yield Diagnostic(
                _stuck_message(len(cells), list_cells(cells), goal.needs_fall), key, code="impossible-goal"
            )


def _stuck_message(count: int, cells: str, needs_fall: bool) -> str:
    if needs_fall:
        return trn(
            "The goal cannot be met: {n} bubble, at {cells}, can never fall. Hang it from bubbles that can pop.",
            "The goal cannot be met: {n} bubbles, at {cells}, can never fall. Hang them from bubbles that can pop.",
            count,
            cells=cells,
        )
    return trn(
        "The goal cannot be met: nothing can ever remove {n} bubble, at {cells}. Open a way to it, or move it.",
        "The goal cannot be met: nothing can ever remove {n} bubbles, at {cells}. Open a way to them, or move them.",
        count,
        cells=cells,
    )


class ClearGoal(FieldGoalNode):
    """A goal: leave no coloured bubble on the field."""

    summary = N_("Asks the player to clear the field of coloured bubbles.")
    mechanic = N_("Clearing the field")
    icon = "broom"

    def goal(self, specials: Specials) -> BubbleGoal:
        return ClearObjective(ALL, tr("Bubbles to clear"), "bubbles/goal_clear")


class PopGoal(FieldGoalNode):
    """A goal: pop or drop a number of bubbles."""

    summary = N_("Asks the player to pop or drop a number of bubbles, of one colour or of any.")
    mechanic = N_("Popping bubbles")
    icon = "chart-bubble"

    color = Choice(N_("Colour"), N_("The colour that counts."), ANY_COLOR, {ANY_COLOR: N_("Any colour")} | BUBBLE_NAMES)
    count = Integer(N_("Count"), N_("How many must pop or fall. Shots count too."), 30, 1, 1_000_000)

    def goal(self, specials: Specials) -> BubbleGoal:
        if self.color == ANY_COLOR:
            return RemoveObjective(
                self.count, tr("Bubbles"), "bubbles/goal_pop", COLORS + RANDOM, caption=tr("Bubbles to pop")
            )
        return RemoveObjective(self.count, tr(BUBBLE_NAMES[self.color]), self.color, self.color)

    def goal_warnings(self, goal: BubbleGoal, rules: BubbleRules, reach: FieldReach) -> Iterator[Diagnostic]:
        """Shots add to the supply, so only a colour that is never dealt is too scarce."""
        colored = reach.field.masks.colored
        is_dealt = self.color in COLORS[: rules.colors] and (colored[RANDOM] or rules.row_ticks or rules.gems.target)
        if self.color != ANY_COLOR and not (colored[self.color] or is_dealt or self.color in rules.queue):
            yield from super().goal_warnings(goal, rules, reach)


class FreeGoal(FieldGoalNode):
    """A goal: take special bubbles off the field, in any way."""

    summary = N_("Asks the player to free special bubbles: to pop, break or drop them.")
    mechanic = N_("Freeing bubbles")
    icon = "butterfly"

    bubble = RowId(N_("Bubble"), N_("The special bubble that counts, with its family."), "soul", BUBBLES_TABLE)
    count = CountOrAll(N_("How many to free. All: as many as the field begins with."))

    def goal(self, specials: Specials) -> BubbleGoal:
        special, family = specials.named(self.bubble), tuple(specials.family_of(self.bubble))
        return RemoveObjective(self.count, special.row.title, special.sample_token, specials=family)


class DropGoal(FieldGoalNode):
    """A goal: make bubbles fall."""

    summary = N_("Asks the player to make bubbles fall, by cutting them off from the ceiling.")
    mechanic = N_("Dropping bubbles")
    icon = "arrow-down-bold-circle"

    bubble = RowId(
        N_("Bubble"), N_("The special bubble that counts, with its family. Empty: any coloured one."), "", BUBBLES_TABLE
    ).if_empty(N_("Any colour"))
    count = CountOrAll(N_("How many must fall. All: as many as the field begins with."), 10)

    def goal(self, specials: Specials) -> BubbleGoal:
        if not self.bubble:
            return DropObjective(self.count, tr("Bubbles to drop"), "bubbles/goal_drop", COLORS + RANDOM)
        special, family = specials.named(self.bubble), tuple(specials.family_of(self.bubble))
        title = tr("Drop {things}", things=special.row.title)
        return DropObjective(self.count, title, special.sample_token, specials=family)

    def goal_warnings(self, goal: BubbleGoal, rules: BubbleRules, reach: FieldReach) -> Iterator[Diagnostic]:
        if self.bubble:  # any shot can stick and fall later, so plain bubbles never run out
            yield from super().goal_warnings(goal, rules, reach)


class CeilingGoal(FieldGoalNode):
    """A goal: reach the ceiling."""

    summary = N_("Asks the player to reach the ceiling, by emptying cells of the top row.")
    mechanic = N_("Reaching the ceiling")
    icon = "arrow-collapse-up"

    count = CountOrAll(N_("How many of the top row's filled cells must be empty at one time."), 6)

    def goal(self, specials: Specials) -> BubbleGoal:
        return CeilingObjective(self.count, tr("Ceiling"), "bubbles/goal_ceiling", caption=tr("Clear the top row"))

    def goal_warnings(self, goal: BubbleGoal, rules: BubbleRules, reach: FieldReach) -> Iterator[Diagnostic]:
        yield from super().goal_warnings(goal, rules, reach)
        if rules.row_ticks:
            yield Diagnostic(
                tr("Each new row fills the ceiling again. Set the field's New row to 0, for never."),
                code="impossible-goal",
            )
