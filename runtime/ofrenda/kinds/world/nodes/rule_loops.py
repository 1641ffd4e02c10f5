"""Finding rules that set one another off for ever, by playing them from some likely values of the variables.

Rules that read and set one variable are common, as in the stages of a quest, so a circle of links is no fault.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ofrenda.kinds.world.items.variables import VARIABLES, Variable
from ofrenda.kinds.world.nodes.base import WorldNode
from ofrenda.scene.expressions.parser import parsed_or_none
from ofrenda.scene.expressions.tree import Call, Constant, Expression
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project

_MOST_TRIALS, _MOST_ROUNDS = 64, 200


class Loop(NamedTuple):
    """Rules that never settle, once the variables that they read have these `values`."""

    rules: tuple[Node, ...]
    values: Mapping[str, int]


def endless_loops(conditions: Mapping[Node, str], project: Project) -> dict[Node, Loop]:
    """Each loop among the rules with these `conditions`, by its first rule."""
    rules = {rule: parsed for rule, text in conditions.items() if rule.links and (parsed := parsed_or_none(text))}
    if not rules:
        return {}
    rows, nodes = project.table(VARIABLES), {node.id: node for node in next(iter(rules)).root.walk()}
    loops: dict[Node, Loop] = {}
    for values, holds_items in islice(_trials(rules, rows), _MOST_TRIALS):
        if restless := _Trial(rules, nodes, rows, values, holds_items).restless_rules():
            read = {name: values[name] for rule in restless for name in rules[rule].names() if name in values}
            loops.setdefault(restless[0], Loop(restless, read))
    return loops


def _trials(rules: Mapping[Node, Expression], rows: Mapping[str, Variable]) -> Iterator[tuple[dict[str, int], bool]]:
    """A new game; then each rule's variables at and beside the numbers that it compares them with."""
    first = {id: row.first_value for id, row in rows.items()}
    parts = {condition: list(condition.walk()) for condition in rules.values()}
    asks_for_items = any(isinstance(part, Call) for each in parts.values() for part in each)
    changes: dict[tuple[tuple[str, int], ...], None] = {(): None}
    for condition, each in parts.items():
        numbers = [part.value + step for part in each if isinstance(part, Constant) for step in (0, 1, -1)]
        for number in (*numbers, 1):
            changes[tuple((name, rows[name].clamp(number)) for name in condition.names() if name in rows)] = None
    for change in changes:
        yield first | dict(change), False
        if asks_for_items:
            yield first | dict(change), True


class _Trial:
    """The rules and their links alone, with no hero. It is the scope of their conditions."""

    def __init__(
        self,
        rules: Mapping[Node, Expression],
        nodes: Mapping[str, Node],
        rows: Mapping[str, Variable],
        values: Mapping[str, int],
        holds_items: bool,
    ) -> None:
        self._rules, self._nodes, self._rows, self._holds_items = rules, nodes, rows, holds_items
        self._values = dict(values)
        self._last_sent: dict[Node, str] = dict.fromkeys(rules, "unmet")

    def value_of(self, name: str) -> int:
        return self._values.get(name, 0)

    def call(self, function: str, argument: str) -> int:
        return int(self._holds_items)

    def restless_rules(self) -> tuple[Node, ...]:
        """Those that go on changing, if the whole comes back to a state that it was in."""
        rounds: list[list[Node]] = []
        seen: dict[Hashable, int] = {}
        while len(rounds) < _MOST_ROUNDS and (changed := list(self._round())):
            rounds.append(changed)
            state = (tuple(self._values.values()), tuple(self._last_sent.items()))
            if state in seen:
                restless = {rule for each in rounds[seen[state] :] for rule in each}
                return tuple(rule for rule in self._rules if rule in restless)
            seen[state] = len(rounds)
        return ()

    def _round(self) -> Iterator[Node]:
        for rule, condition in self._rules.items():
            if (signal := "met" if condition.evaluate(self) else "unmet") != self._last_sent[rule]:
                self._send(rule, signal)
                yield rule

    def _send(self, rule: Node, first: str) -> None:
        pending, sent = deque([(rule, first)]), {(rule, first)}
        self._last_sent[rule] = first
        while pending:
            node, signal = pending.popleft()
            for link in node.links:
                if link.signal != signal or (link.when and not self._value(link.when)):
                    continue
                if link.variable in self._rows:
                    self._values[link.variable] = self._rows[link.variable].clamp(self._value(link.to))
                elif isinstance(target := self._nodes.get(link.target), WorldNode):
                    answer = target.signal_after(link.action)
                    if answer and answer != self._last_sent.get(target) and (target, answer) not in sent:
                        self._last_sent[target] = answer
                        sent.add((target, answer))
                        pending.append((target, answer))

    def _value(self, text: str) -> float:
        return parsed.evaluate(self) if (parsed := parsed_or_none(text)) else 0
