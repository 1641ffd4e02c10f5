"""What is wrong with a user's file: where, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from ofrenda.i18n import tr

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning about a user's file.

    A node's own checks give only the message and the `key` at fault. The file, line and node are filled in later.
    """

    message: str
    key: str | None = None
    severity: Severity = "warning"
    row: int | None = None
    """The row of the grid that `key` holds."""
    file: str = ""
    line: int | None = None
    node: str | None = None

    @staticmethod
    def in_file(
        file: str, message: str, line: int | None = None, node: str | None = None, severity: Severity = "error"
    ) -> "Diagnostic":
        return Diagnostic(message, None, severity, None, file, line, node)

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def to_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("file", "message", "line", "node", "severity")}

    def __str__(self) -> str:
        severity = tr("error") if self.is_error else tr("warning")
        node = f"[{self.node}] " if self.node else ""
        return printable(f"{self.place}: {severity}: {node}{self.message}")


class OfrendaError(Exception):
    """An error for input that cannot be used. It is shown to the user as it is, never as a traceback."""

    def __init__(self, *problems: Diagnostic) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def at(cls, file: object, message: str, line: int | None = None) -> Self:
        return cls(Diagnostic.in_file(str(file), message, line))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refuse_errors(problems: Iterable[Diagnostic]) -> None:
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
