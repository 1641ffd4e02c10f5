"""Parsing an expression. From the loosest to the tightest: `or`, `and`, `not`, comparisons, `+ -`, `*`, and `-x`."""

from collections.abc import Callable, Container
from functools import lru_cache

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.expressions.tokens import Token, tokenize
from ofrenda.scene.expressions.tree import COMPARISONS, LARGEST, Binary, Call, Constant, Expression, Name, Scope, Unary

MAX_LENGTH = 500
MAX_NESTING = 24

_RANGE_ENDS = {first: pair for pair in (("<", "<="), (">", ">=")) for first in pair}
"""What may follow a comparison, to make a range such as `1 <= keys < 3`."""
_MISSPELLINGS = {
    "=": "==",
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "×": "*",
    "–": "-",
}


class ExpressionError(ValueError):
    """A mistake in an expression. The characters from `start` up to `end` are at fault."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.message = message
        self.start, self.end = start, end

    def describe(self, key: str, text: str) -> str:
        """With its place in `text`, which a file gives as `key`."""
        return tr(
            "`{key}` has a mistake at character {column} of `{text}`. {cause}",
            key=key,
            column=self.start + 1,
            text=excerpt(text, 60),
            cause=self.message,
        )


@lru_cache(maxsize=16384)
def parse(text: str) -> Expression:
    """Raises `ExpressionError`."""
    if len(text) > MAX_LENGTH:
        message = tr("It is longer than the limit of {limit} characters.", limit=MAX_LENGTH)
        raise ExpressionError(message, MAX_LENGTH, len(text))
    return _Parser(text).whole()


def holds(condition: str, scope: Scope) -> bool:
    """An empty condition always holds."""
    return not condition or bool(parse(condition).evaluate(scope))


def parsed_or_none(text: str) -> Expression | None:
    """For checks that go on past a mistake, which is reported where it stands."""
    try:
        return parse(text) if text else None
    except ExpressionError:
        return None


class _Parser:
    """A recursive descent, with a method for each level of precedence."""

    def __init__(self, text: str) -> None:
        self._tokens = tokenize(text)
        self._index = 0
        self._nesting = 0

    def whole(self) -> Expression:
        expression = self._disjunction()
        if self._next.kind != "end":
            raise self._unexpected(tr("an operator such as `and`, `+` or `>=`"))
        return expression

    @property
    def _next(self) -> Token:
        return self._tokens[self._index]

    def _advance(self) -> Token:
        self._index += 1
        return self._tokens[self._index - 1]

    def _accept(self, symbols: Container[str]) -> str:
        """Takes the next token if it is one of `symbols`. Returns it, or else nothing."""
        return self._advance().text if self._next.kind == "symbol" and self._next.text in symbols else ""

    def _error(self, message: str) -> ExpressionError:
        return ExpressionError(message, self._next.start, self._next.end)

    def _unexpected(self, expected: str) -> ExpressionError:
        found = self._next.text
        if found in _MISSPELLINGS:
            return self._error(tr("Write `{right}` in place of `{wrong}`.", right=_MISSPELLINGS[found], wrong=found))
        if not found:
            return self._error(tr("It ends too soon: {expected} is missing.", expected=expected))
        return self._error(tr("Expected {expected}, not `{found}`.", expected=expected, found=excerpt(found)))

    def _chain(self, operators: Container[str], operand: Callable[[], Expression]) -> Expression:
        left = operand()
        while operator := self._accept(operators):
            left = Binary(operator, left, operand())
        return left

    def _nested(self, inner: Callable[[], Expression]) -> Expression:
        if self._nesting == MAX_NESTING:
            raise self._error(tr("It is nested deeper than the limit of {limit}.", limit=MAX_NESTING))
        self._nesting += 1
        expression = inner()
        self._nesting -= 1
        return expression

    def _disjunction(self) -> Expression:
        return self._chain(("or",), self._conjunction)

    def _conjunction(self) -> Expression:
        return self._chain(("and",), self._negation)

    def _negation(self) -> Expression:
        return Unary("not", self._nested(self._negation)) if self._accept(("not",)) else self._comparison()

    def _comparison(self) -> Expression:
        left = self._sum()
        if not (operator := self._accept(COMPARISONS)):
            return left
        middle = self._sum()
        comparison = Binary(operator, left, middle)
        if second := self._accept(_RANGE_ENDS.get(operator, ())):
            comparison = Binary("and", comparison, Binary(second, middle, self._sum()))
        if self._next.text in COMPARISONS:
            raise self._error(tr("Join two comparisons with `and`."))
        return comparison

    def _sum(self) -> Expression:
        return self._chain(("+", "-"), self._product)

    def _product(self) -> Expression:
        return self._chain(("*",), self._operand)

    def _operand(self) -> Expression:
        if self._accept(("-",)):
            return Unary("-", self._nested(self._operand))
        if word := self._accept(("true", "false")):
            return Constant(int(word == "true"))
        if self._accept(("(",)):
            return self._closed(self._nested(self._disjunction))
        match self._next.kind:
            case "number":
                return self._number()
            case "name":
                return Name(self._advance().text)
            case "function":
                return self._call()
        raise self._unexpected(tr("a number or a name"))

    def _number(self) -> Expression:
        if float(self._next.text) > LARGEST:
            raise self._error(tr("The number is too large."))
        digits = self._advance().text
        return Constant(float(digits) if "." in digits else int(digits))

    def _call(self) -> Expression:
        function = self._advance().text
        self._advance()  # the bracket that made it a function
        if self._next.kind != "argument":
            raise self._unexpected(tr("an id with no quotes"))
        return self._closed(Call(function, self._advance().text))

    def _closed(self, expression: Expression) -> Expression:
        if not self._accept((")",)):
            raise self._unexpected("`)`")
        return expression
