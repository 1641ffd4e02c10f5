"""What is wrong with a user's file: where, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from ofrenda.i18n import tr

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Problem:
    file: str
    message: str
    line: int | None = None
    node: str | None = None
    severity: Severity = "error"

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        severity = tr("error") if self.is_error else tr("warning")
        node = f"[{self.node}] " if self.node else ""
        return printable(f"{self.place}: {severity}: {node}{self.message}")


class OfrendaError(Exception):
    """Input that cannot be used. Shown to the user as it is, never as a traceback."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def at(cls, file: object, message: str, line: int | None = None) -> Self:
        return cls(Problem(str(file), message, line))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refuse_errors(problems: Iterable[Problem]) -> None:
    """Raise `OfrendaError` with the errors among `problems`, if there are any."""
    if errors := [problem for problem in problems if problem.is_error]:
        raise OfrendaError(*errors)


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that a file cannot drive a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def excerpt(value: object, length: int = 40) -> str:
    """A user's value, short enough to quote in a message."""
    text = str(value)
    return text if len(text) <= length else text[: length - 1] + "…"
