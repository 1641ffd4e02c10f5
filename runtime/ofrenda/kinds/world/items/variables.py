"""The data table of variables: the whole numbers that a game remembers, such as coins or the stage of a quest."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.looks.look import PicturedRow, row_look
from ofrenda.scene.expressions.tokens import is_name
from ofrenda.scene.expressions.vocabulary import VARIABLE_TABLE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Flag, Integer
from ofrenda.scene.tables import Table
from ofrenda.theme.library import PICTURES
from ofrenda.theme.sprite import Picture
from ofrenda.theme.table import THEME

LARGEST_VALUE = 1_000_000_000


def _bound(label: str, help: str, default: int) -> Integer:
    return Integer(label, help, default, -LARGEST_VALUE, LARGEST_VALUE)


class Variable(PicturedRow):
    """A row of the variables table."""

    start = _bound(N_("At the start"), N_("Its value in a new game."), 0)
    low = _bound(N_("Lowest"), N_("It never goes below this."), 0)
    high = _bound(N_("Highest"), N_("It never goes above this."), 99)
    shown = Flag(N_("Shown"), N_("Whether the player sees it, as a counter at the top right."), False)
    look = row_look(VARIABLE_TABLE, N_("Its picture. Empty: the built-in one with its id, or a star."))

    @classmethod
    def id_error(cls, id: str) -> str:
        if message := super().id_error(id):
            return message
        if not is_name(id):
            return tr("A condition cannot name it. Begin with a letter, and use no hyphen and no word such as `and`.")
        return ""

    def picture(self, project: ProjectFiles) -> Picture:
        is_themed = any(row.subject == self.look_name for row in THEME.load(project).rows.values())
        has_one = self.look or is_themed or self.look_name in PICTURES
        return super().picture(project) if has_one else f"{VARIABLE_TABLE}/stars"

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
