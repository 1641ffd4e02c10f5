"""The data table of variables: the whole numbers that a game remembers, such as coins or the stage of a quest."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.scene.expressions.tokens import is_name
from ofrenda.scene.expressions.vocabulary import VARIABLE_TABLE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Flag, Integer
from ofrenda.scene.tables import Row, Table
from ofrenda.theme.library import PICTURES
from ofrenda.theme.table import THEME, ArtName

LARGEST_VALUE = 1_000_000_000


def _bound(label: str, help: str, default: int) -> Integer:
    return Integer(label, help, default, -LARGEST_VALUE, LARGEST_VALUE)


class Variable(Row):
    """A row of the variables table."""

    start = _bound(N_("At the start"), N_("Its value in a new game."), 0)
    low = _bound(N_("Lowest"), N_("It never goes below this."), 0)
    high = _bound(N_("Highest"), N_("It never goes above this."), 99)
    shown = Flag(N_("Shown"), N_("Whether the player sees it, as a counter at the top right."), False)
    look = ArtName(N_("Look"), N_("Its picture. Empty: the built-in one with its id, or a star."), "", VARIABLE_TABLE)

    @classmethod
    def id_error(cls, id: str) -> str:
        if message := super().id_error(id):
            return message
        if not is_name(id):
            return tr("A condition cannot name it. Begin with a letter, and use no hyphen and no word such as `and`.")
        return ""

    @property
    def art(self) -> str:
        named = f"{VARIABLE_TABLE}/{self.id}"
        return self.look or (named if named in PICTURES else f"{VARIABLE_TABLE}/stars")

    def picture(self, project: ProjectFiles) -> str:
        """As `art`, unless the theme gives it a picture of its own."""
        named = f"{VARIABLE_TABLE}/{self.id}"
        is_themed = any(row.subject == named for row in THEME.load(project).rows.values())
        return named if is_themed and not self.look else self.art

    @property
    def first_value(self) -> int:
        return self.clamp(self.start)

    def clamp(self, value: float) -> int:
        """A fraction is dropped."""
        return max(self.low, min(int(value), self.high))

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        if self.low > self.high:
            message = tr("`low` is {low}, which is above `high`, {high}.", low=self.low, high=self.high)
            yield Diagnostic(message, "low" if "low" in self.values else "high", "error", code="variable-range")
        elif "start" in self.values and self.start != self.first_value:
            message = tr(
                "`start` is not between `low` and `high`, so {name} starts at {value}.",
                name=self.title,
                value=self.first_value,
            )
            yield Diagnostic(message, "start", code="variable-start")


VARIABLES = Table(VARIABLE_TABLE, Variable, Path(__file__).parent, N_("Variables"), is_traceable=True)
