"""The goals that a designer adds to a board. Each says when it cannot be met."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, union
from ofrenda.kinds.board.model.tokens import COLORS, PIECE_NAMES, Piece, is_offering
from ofrenda.kinds.board.nodes.base import BoardChild
from ofrenda.kinds.board.nodes.reachability import Reachability, reachability
from ofrenda.kinds.board.rules.exit_routes import exit_routes
from ofrenda.kinds.board.rules.goals import (
    CollectObjective,
    DeliverObjective,
    FireObjective,
    Goal,
    ScoreObjective,
)
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.tables import SPECIALS
from ofrenda.rules.goal_titles import goal_title
from ofrenda.scene.counts import ALL, CountOrAll
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer
from ofrenda.scene.tables import RowId


class GoalNode(BoardChild, ABC):
    """The base class of nodes that give a board a goal."""

    mechanic = ""
    """What the table of levels calls it."""
    lenient_properties = ("title",)

    title = goal_title()

    @abstractmethod
    def goal(self, rules: BoardRules, project: Project) -> Goal:
        """The objective that play uses. `rules` are complete, except for their goals."""

    def captioned_goal(self, rules: BoardRules, project: Project) -> Goal:
        goal = self.goal(rules, project)
        return replace(goal, caption=self.title if localize(self.title) else goal.caption)

    def mechanics(self, project: Project) -> list[str]:
        return [tr(self.mechanic) if self.mechanic else self.type_title()]


class CountedGoal(GoalNode):
    """The base class of goals that ask for a number of things, and warn if the board has too few."""

    count: CountOrAll
    all_needs_limited_supply: ClassVar[bool] = True
    """Whether a count of "all" can never be met on a board that keeps giving more."""

    @abstractmethod
    def max_available(self, rules: BoardRules, project: Project) -> float:
        """The most that the board can give."""

    def reachability(self, rules: BoardRules, project: Project) -> Reachability:
        key = (reachability, rules.painted)  # the editor also asks between checks, with newer rules
        return self.scene.shared(key, lambda: reachability(rules, rules.matcher.patterns))

    def target(self, on_board: float) -> int:
        """The count, or for "all", `on_board`. If that is 0 or endless the target is 1, and there is a warning."""
        return self.count or (max(int(on_board), 1) if on_board < math.inf else 1)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        rules = self.cached_rules(project)
        goal, supply = self.goal(rules, project), self.max_available(rules, project)
        if not supply:
            message = tr(
                "The goal asks for {things}, but the board can give none. Put some on it, or change the goal.",
                things=goal.title,
            )
            yield Diagnostic(message, "count", code="impossible-goal")
        elif supply < goal.target:
            message = tr(
                "The goal asks for {count} of {things}, but the board can give {supply} at most. "
                "Lower the count, or put more on the board.",
                count=goal.target,
                things=goal.title,
                supply=int(supply),
            )
            yield Diagnostic(message, "count", code="impossible-goal")
        elif self.count == ALL and supply == math.inf and self.all_needs_limited_supply:
            message = tr("The board never runs out of {things}. Give the goal a number.", things=goal.title)
            yield Diagnostic(message, "count", code="endless-goal")


class CollectGoal(CountedGoal):
    """A goal: remove pieces of one colour."""

    summary = N_("Asks the player to remove a number of pieces of one colour.")
    mechanic = N_("Collecting pieces")
    icon = "basket"

    piece = Choice(N_("Piece"), N_("The colour to collect. Specials of that colour count."), "r", PIECE_NAMES, "pieces")
    count = CountOrAll(N_("How many to collect. All: those that are painted or spawned."), 20)

    def goal(self, rules: BoardRules, project: Project) -> Goal:
        color = COLORS.index(self.piece)
        target = self.target(self._placed(rules))
        return CollectObjective(target, tr(PIECE_NAMES[self.piece]), f"pieces/{self.piece}", color)

    def _placed(self, rules: BoardRules) -> float:
        color = COLORS.index(self.piece)
        placed = rules.painted.colors[color].bit_count() + rules.max_spawned(lambda piece: piece.color == color)
        return placed + rules.max_counted(self.piece)

    def max_available(self, rules: BoardRules, project: Project) -> float:
        dealt = math.inf if rules.gravity.sources else rules.random_cells.bit_count() + rules.max_given(_is_random)
        return self._placed(rules) + (dealt if COLORS.index(self.piece) in rules.dealer.colors else 0)


class ScoreGoal(GoalNode):
    """A goal: reach a score."""

    summary = N_("Asks the player to reach a score.")
    mechanic = N_("Reaching a score")
    icon = "trophy"

    score = Integer(N_("Score"), N_("The score to reach."), 1000, 1, 1_000_000_000)

    def goal(self, rules: BoardRules, project: Project) -> Goal:
        return ScoreObjective(self.score, tr("Score"), "hud/star", caption=tr("Points to earn"))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        rules = self.cached_rules(project)
        if (most := rules.score_limit()) < self.score:
            message = tr("The board cannot give more than {most} points. Lower the score.", most=int(most))
            yield Diagnostic(message, "score", code="impossible-goal")


class OfferingGoal(CountedGoal):
    """A goal: bring offerings to exits."""

    summary = N_("Asks the player to bring offerings down to exits.")
    mechanic = N_("Offerings")
    icon = "gift"

    count = CountOrAll(N_("How many to deliver. All: those that are painted or spawned."))

    def goal(self, rules: BoardRules, project: Project) -> Goal:
        return DeliverObjective(
            self.target(self._within(rules, rules.painted.geometry.cells)), tr("Offerings"), "pieces/offering"
        )

    @staticmethod
    def _within(rules: BoardRules, cells: Bits) -> float:
        placed = (rules.painted.offerings & cells).bit_count() + rules.max_spawned(is_offering, cells)
        return placed + rules.max_counted("offering")

    def max_available(self, rules: BoardRules, project: Project) -> float:
        """An offering can be swapped, fall, slide and ride a belt, but not cross a wall or leap to another island."""
        return self._within(rules, union(exit_routes(rules.gravity, rules.conveyors, rules.exits)))

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        rules = self.cached_rules(project)
        if rules.exits or rules.max_counted("offering"):
            yield from super().warnings(project)
        else:
            yield Diagnostic(
                tr("The board has no exit, so no offering can be delivered. Paint one."), code="no-offering-exit"
            )


class SpecialGoal(CountedGoal):
    """A goal: fire specials."""

    summary = N_("Asks the player to fire specials.")
    mechanic = N_("Firing specials")
    icon = "firework"

    special = RowId(N_("Special"), N_("It counts, and so does its family. Empty: any special."), "", SPECIALS).if_empty(
        N_("Any special")
    )
    count = CountOrAll(N_("How many to fire. All: as many as are painted or spawned."), 3)

    def _ids(self, project: Project) -> tuple[str, ...]:
        families = {id: row.family_id for id, row in project.table(SPECIALS).items()}
        return tuple(id for id, family in families.items() if family == families.get(self.special, family))

    def goal(self, rules: BoardRules, project: Project) -> Goal:
        ids, row = self._ids(project), project.table(SPECIALS).get(self.special)
        target = self.target(sum(_specials_placed(rules, id) for id in ids))
        if row:
            return FireObjective(target, row.title, f"specials/{row.id}", ids)
        return FireObjective(target, tr("Specials"), "specials/any", ids, caption=tr("Special pieces"))

    def max_available(self, rules: BoardRules, project: Project) -> float:
        ids = self._ids(project)
        placed = sum(_specials_placed(rules, id) for id in ids)
        if (self.count == ALL and placed) or self.reachability(rules, project).made.isdisjoint(ids):
            return placed
        return rules.max_pieces()


def _is_random(piece: Piece | None) -> bool:
    return piece is None or piece.has_random_color


def _specials_placed(rules: BoardRules, id: str) -> float:
    return rules.painted.specials.get(id, NO_CELLS).bit_count() + rules.max_spawned(lambda piece: piece.special == id)
