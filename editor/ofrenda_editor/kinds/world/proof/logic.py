"""Rules of the form "this holds once all of those do", and all that follows from them."""

import heapq
from collections import defaultdict
from collections.abc import Hashable


class Logic:
    """A set of rules, and a solver that finds every fact that follows from them."""

    def __init__(self) -> None:
        self._rules: list[tuple[Hashable, int]] = []
        self._premises: list[tuple[Hashable, ...]] = []
        self.grounds: dict[Hashable, tuple[Hashable, ...]] = {}
        """Once it is solved: the premises from which each fact first followed, some of which may be None."""
        self._concluded: set[Hashable] = set()
        self._missing: list[int] = []
        self._waiting: dict[Hashable, list[int]] = defaultdict(list)

    def rule(self, fact: Hashable, *premises: Hashable, cost: int = 0) -> None:
        """A premise that is None is no premise."""
        rule, missing = len(self._rules), 0
        for premise in premises:
            if premise is not None:
                self._waiting[premise].append(rule)
                missing += 1
        self._rules.append((fact, cost))
        self._premises.append(premises)
        self._missing.append(missing)
        self._concluded.add(fact)

    def has_rule_for(self, fact: Hashable) -> bool:
        return fact in self._concluded

    def solve(self) -> dict[Hashable, int]:
        """Each fact that follows, and its stage: the least cost of the dearest chain of rules that it rests on."""
        stages: dict[Hashable, int] = {}
        missing = list(self._missing)
        ready = sorted((cost, rule) for rule, (_, cost) in enumerate(self._rules) if not missing[rule])
        while ready:
            stage, rule = heapq.heappop(ready)
            if (fact := self._rules[rule][0]) not in stages:
                stages[fact] = stage
                self.grounds[fact] = self._premises[rule]
                for waiting in self._waiting.get(fact, ()):
                    missing[waiting] -= 1
                    if not missing[waiting]:
                        heapq.heappush(ready, (stage + self._rules[waiting][1], waiting))
        return stages
