"""What is wrong with a user's file: where, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from ofrenda.i18n import tr

Severity = Literal["error", "warning"]
BAD_FILE = "bad-file"
"""The code of whatever keeps a file from being read or used, unless it has one of its own."""


class Step(NamedTuple):
    """One thing that a player does, on the way to a problem."""

    scene: str
    node: str
    action: str
    words: str
    position: tuple[float, float]
    """Where in the scene, in pixels."""
    arrival: tuple[float, float] | None = None
    """Where the player came into the scene, if this is the first step since."""


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning about a user's file.

    A node's own checks give only the message, the code and the `key` at fault. The place is filled in later.
    """

    message: str
    key: str | None = None
    severity: Severity = "warning"
    row: int | None = None
    """The row of the grid that `key` holds."""
    file: str = ""
    line: int | None = None
    node: str | None = None
    code: str = "other"
    """What kind of problem it is, for programs. Each is listed in `docs/problems.md`, and never changes."""
    steps: tuple[Step, ...] = ()
    """What brings it about, from a new game."""
    deleted_node: str = ""
    """The id of the node whose loss it reports. The editor may still know that node's name."""

    @staticmethod
    def in_file(
        file: str,
        message: str,
        line: int | None = None,
        node: str | None = None,
        severity: Severity = "error",
        code: str = BAD_FILE,
    ) -> "Diagnostic":
        return Diagnostic(message, None, severity, None, file, line, node, code)

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def to_json(self) -> dict[str, object]:
        data = {name: getattr(self, name) for name in ("file", "message", "line", "node", "severity", "code")}
        if self.steps:
            data["steps"] = [step._asdict() for step in self.steps]
        return data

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
    def at(cls, file: object, message: str, line: int | None = None, code: str = BAD_FILE) -> Self:
        return cls(Diagnostic.in_file(str(file), message, line, code=code))

    @property
    def summary(self) -> str:
        """The place and the message of its first problem, on one line."""
        return printable(f"{self.problems[0].place}: {self.problems[0].message}")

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
