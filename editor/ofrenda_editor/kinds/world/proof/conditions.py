"""Conditions as logic. The proof follows no values, so it errs towards "may hold" and never blames a condition wrongly.

A comparison keeps the truth that it has in a new game until something that it reads may have changed. From then on it
may be either true or false.
"""

from collections.abc import Hashable

from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.nodes.proof import Fact
from ofrenda.kinds.world.nodes.rehearsal import gifts_in
from ofrenda.scene.expressions.parser import parse
from ofrenda.scene.expressions.tree import Binary, Expression, Unary
from ofrenda.scene.expressions.vocabulary import GAME
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.logic import Logic


class Conditions:
    """Adds to `logic` the rules of each condition that it is asked about."""

    def __init__(self, logic: Logic, project: Project) -> None:
        self._logic, self._project = logic, project
        self._new_party = Party(project)
        self.facts: dict[str, Fact | None] = {"": None}
        """Of those asked about so far."""

    def allows(self, text: str) -> Fact | None:
        """A mistake is an error of its own, so it is not held against the level too."""
        if text not in self.facts:
            self.facts[text] = None if GAME.check(text, self._project) else self._may_be(True, parse(text))
        return self.facts[text]

    def _may_be(self, truth: bool, expression: Expression) -> Fact:
        fact = ("may be", truth, expression)
        for premises in self._ways(truth, expression):
            self._logic.rule(fact, *premises)
        return fact

    def _ways(self, truth: bool, expression: Expression) -> list[list[Hashable]]:
        match expression:
            case Unary("not", operand):
                return [[self._may_be(not truth, operand)]]
            case Binary("and" | "or" as operator, left, right):
                sides: list[Hashable] = [self._may_be(truth, left), self._may_be(truth, right)]
                return [sides] if truth == (operator == "and") else [[side] for side in sides]
        if bool(expression.evaluate(self._new_party)) == truth:
            return [[]]
        return [[("item", gift)] for gift in gifts_in(expression)]
