"""The boosters table: help that the player can use on a board, for no move."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.effect_table import EFFECTS
from ofrenda.kinds.board.powers import POWERS, Power
from ofrenda.kinds.board.tables import SPECIALS, PowerName, area_property, drawn_power, rays_property
from ofrenda.rules.boosters import BOOSTER_TABLE
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer
from ofrenda.scene.tables import Row, RowId, Table

ACTIONS = {
    "hit": N_("Hits the chosen cell"),
    "swap": N_("Swaps any two neighbours"),
    "shuffle": N_("Shuffles the board"),
    "special": N_("Turns a piece into a special"),
    "extend": N_("Adds moves or time"),
}
_CELLS_NEEDED = {"hit": 1, "special": 1, "swap": 2}


def _hits(row: "BoosterRow") -> bool:
    return row.action == "hit"


def _extends(row: "BoosterRow") -> bool:
    return row.action == "extend"


class BoosterRow(Row):
    """A row of the boosters table."""

    action = Choice(N_("Action"), N_("What using it does."), "hit", ACTIONS)
    power = PowerName(N_("Power"), N_("What it hits, from the chosen cell."), "cell", POWERS).only_if(
        lambda row: _hits(row) and not row.area
    )
    area = area_property().only_if(_hits)
    rays = rays_property().only_if(_hits)
    makes = RowId(N_("Makes"), N_("The special that the chosen piece becomes."), "bomb", SPECIALS).only_if(
        lambda row: row.action == "special"
    )
    moves = Integer(N_("Moves"), N_("How many it adds on a board with a move limit."), 5, 0, 1000).only_if(_extends)
    seconds = Integer(N_("Time"), N_("How much it adds on a timed board."), 15, 0, 3600, unit=N_("s")).only_if(_extends)
    effect = RowId(N_("Effect"), N_("How it looks and sounds."), "sparkle", EFFECTS)

    @property
    def cells_needed(self) -> int:
        """How many cells the player chooses for it."""
        return _CELLS_NEEDED.get(self.action, 0)

    def own_power(self) -> Power:
        return drawn_power(self.area, self.rays) if self.area else POWERS[self.power]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if _extends(self) and not (self.moves or self.seconds):
            yield Diagnostic(
                tr("The booster adds neither moves nor time, so it cannot be used. Raise one."),
                "moves",
                code="useless-booster",
            )


BOOSTERS = Table(BOOSTER_TABLE, BoosterRow, Path(__file__).parent, N_("Boosters"), is_traceable=True)
