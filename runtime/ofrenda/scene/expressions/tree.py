"""The syntax tree of an expression. Every value is a number: true is 1, and anything but 0 counts as true."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

LARGEST = 10**15
"""A sum or a product goes no further from zero, so that no expression overflows."""

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[[float, float], float]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Scope(Protocol):
    """Gives the names and the functions of an expression their values."""

    def value_of(self, name: str, /) -> float: ...

    def call(self, function: str, argument: str, /) -> float: ...


class Expression(ABC):
    """A node of the syntax tree."""

    @abstractmethod
    def evaluate(self, scope: Scope) -> float: ...

    def walk(self) -> Iterator[Expression]:
        """This node and all below it."""
        yield self

    def names(self) -> list[str]:
        """The names that it reads, each once."""
        return list(dict.fromkeys(node.name for node in self.walk() if isinstance(node, Name)))


@dataclass(frozen=True)
class Constant(Expression):
    """A number, or `true` or `false`."""

    value: float

    def evaluate(self, scope: Scope) -> float:
        return self.value


@dataclass(frozen=True)
class Name(Expression):
    """A variable, or another value that the scope knows by name."""

    name: str

    def __str__(self) -> str:
        return self.name

    def evaluate(self, scope: Scope) -> float:
        return scope.value_of(self.name)


@dataclass(frozen=True)
class Call(Expression):
    """A function of one id, such as `has(llave_oro)`."""

    function: str
    argument: str

    def __str__(self) -> str:
        return f"{self.function}({self.argument})"

    def evaluate(self, scope: Scope) -> float:
        return scope.call(self.function, self.argument)


@dataclass(frozen=True)
class Unary(Expression):
    """`not` or `-`, and its operand."""

    operator: str
    operand: Expression

    def evaluate(self, scope: Scope) -> float:
        value = self.operand.evaluate(scope)
        return int(not value) if self.operator == "not" else -value

    def walk(self) -> Iterator[Expression]:
        yield self
        yield from self.operand.walk()


@dataclass(frozen=True)
class Binary(Expression):
    """`and`, `or`, a comparison or an arithmetic operator, and its two operands."""

    operator: str
    left: Expression
    right: Expression

    def evaluate(self, scope: Scope) -> float:
        left = self.left.evaluate(scope)
        if self.operator == "and":
            return int(bool(left and self.right.evaluate(scope)))
        if self.operator == "or":
            return int(bool(left or self.right.evaluate(scope)))
        right = self.right.evaluate(scope)
        if compare := COMPARISONS.get(self.operator):
            return int(compare(left, right))
        return max(-LARGEST, min(ARITHMETIC[self.operator](left, right), LARGEST))

    def walk(self) -> Iterator[Expression]:
        yield self
        yield from self.left.walk()
        yield from self.right.walk()
