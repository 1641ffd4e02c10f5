"""The node type of a bubble field."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.bubbles.gems import GemRules
from ofrenda.kinds.bubbles.grid import BubbleGrid, in_reading_order
from ofrenda.kinds.bubbles.level import BubbleLevel, BubbleRules, Shoot, Switch
from ofrenda.kinds.bubbles.tokens import COLORS, EMPTY, RANDOM, STONE, HexGrid, to_rows
from ofrenda.rules.level import TICKS_PER_SECOND, LevelNode, to_ticks
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell, window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer, Number

ARENAS = {"ocean": N_("Ocean"), "space": N_("Space")}
AUTOMATIC = -1

_DEEPEST = HexGrid.largest
_AUTO = N_("Central third")
_GEMS = {"section": N_("Gems")}
_TIMES = {"section": N_("Gem timing"), "unit": N_("s")}
_SHOTS = {"section": N_("Shots")}


class BubbleField(LevelNode):
    """The root node of a bubble shooter level."""

    summary = N_("A bubble shooter, won by collecting gems.")
    icon = "chart-bubble"
    kind_name = N_("Bubble field")
    actions = (Shoot, Switch)
    extent_limits = (HexGrid.smallest, HexGrid.largest)
    extent_key = "rows"

    rows = Integer(N_("Rows"), N_("A bubble below the last of these loses."), 16, HexGrid.smallest, _DEEPEST)
    colors = Integer(N_("Colours"), N_("Random cells and new rows deal the first this many."), 5, 1, len(COLORS))
    arena = Choice(N_("Arena"), N_("The backdrop and the sounds."), "ocean", ARENAS)
    row_seconds = Number(N_("New row"), N_("The time between new rows; 0 for never."), 20, 0, 3600, unit=N_("s"))
    fresh_rows = Integer(N_("Fresh rows"), N_("How many rows an emptied field gets, room allowing."), 4, 1, _DEEPEST)
    gems_to_win = Integer(N_("Target"), N_("The value of gems that wins; with 0, clearing wins."), 15, 0, 1000, **_GEMS)
    golden_chance = Number(N_("Golden"), N_("The chance that a gem is golden."), 15, 0, 100, unit="%", **_GEMS)
    gem_value = Integer(N_("Normal value"), N_("What a gem of one star is worth."), 1, 1, 1000, **_GEMS)
    golden_value = Integer(N_("Golden value"), N_("What a gem of three stars is worth."), 3, 1, 1000, **_GEMS)
    zone_first = Integer(
        N_("Zone from"),
        N_("The first row that gems prefer; -1 for the central third."),
        AUTOMATIC,
        AUTOMATIC,
        _DEEPEST,
        lowest=_AUTO,
        **_GEMS,
    )
    zone_last = Integer(
        N_("Zone to"),
        N_("The last row that gems prefer; -1 for the central third."),
        AUTOMATIC,
        AUTOMATIC,
        _DEEPEST,
        lowest=_AUTO,
        **_GEMS,
    )
    first_gem = Number(N_("First gem"), N_("When the first gem appears."), 3, 0, 3600, **_TIMES)
    phase1_seconds = Number(N_("Phase 1 lasts"), N_("How long the first phase is."), 60, 0, 3600, **_TIMES)
    phase1_wait = Number(N_("Phase 1 wait"), N_("The wait after a gem of the first phase."), 8, 0.1, 3600, **_TIMES)
    phase2_seconds = Number(N_("Phase 2 lasts"), N_("How long the second phase is."), 60, 0, 3600, **_TIMES)
    phase2_wait = Number(N_("Phase 2 wait"), N_("The wait after a gem of the second phase."), 5, 0.1, 3600, **_TIMES)
    phase3_wait = Number(N_("Phase 3 wait"), N_("The wait after every later gem."), 5, 0.1, 3600, **_TIMES)
    shot_speed = Number(N_("Speed"), N_("How far a shot flies in a tick."), 0.6, 0.1, 100, unit=N_("bubbles"), **_SHOTS)
    pop_ticks = Integer(
        N_("Pop lasts"), N_("The gem and row clocks stand still meanwhile."), 30, 0, 300, unit=N_("ticks"), **_SHOTS
    )
    grid = HexGrid(N_("Grid"), N_("The bubbles, from the top. Odd rows are one shorter."), np.empty((0, 0), object))

    @classmethod
    def starter(cls) -> Self:
        grid = np.full((7, 11), RANDOM, dtype=object)
        grid[1::2, -1] = EMPTY
        return cls.create(grid=grid)

    @property
    def extent(self) -> tuple[int, int]:
        return self.grid.shape[1], self.rows

    @property
    def zone(self) -> range:
        first = self.rows // 3 if self.zone_first == AUTOMATIC else self.zone_first
        last = self.rows - 1 - self.rows // 3 if self.zone_last == AUTOMATIC else self.zone_last
        return range(first, min(last + 1, self.rows))

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        grid = window(self.grid, left, top, width, height, EMPTY)
        grid[: max(-top, 0)] = RANDOM  # empty rows at the top would cut the whole field off
        grid[1::2, -1] = EMPTY
        return [Change(self, "rows", height), Change(self, "grid", grid)]

    def load_errors(self) -> Iterator[Diagnostic]:
        if not self.grid.size:
            yield Diagnostic(tr("The field has no `grid`. The file may be cut off."), "grid", "error")
        elif (lowest := self.field().lowest_row) >= self.rows:
            message = tr("Row {row} holds bubbles, but `rows` is {rows}.", row=lowest, rows=self.rows)
            yield Diagnostic(message, "grid", "error", lowest)

    def field(self) -> BubbleGrid:
        """As painted: random cells are bubbles of no colour."""
        return BubbleGrid(to_rows(self.grid), self.rows)

    def rules(self) -> BubbleRules:
        first_end = round(self.phase1_seconds * TICKS_PER_SECOND)
        gems = GemRules(
            first=round(self.first_gem * TICKS_PER_SECOND),
            phase_ends=(first_end, first_end + round(self.phase2_seconds * TICKS_PER_SECOND)),
            waits=tuple(map(to_ticks, (self.phase1_wait, self.phase2_wait, self.phase3_wait))),
            golden_percent=self.golden_chance,
            normal_value=self.gem_value,
            golden_value=self.golden_value,
            zone=self.zone,
            target=self.gems_to_win,
        )
        row_ticks = to_ticks(self.row_seconds) if self.row_seconds else 0
        return BubbleRules(self.field(), self.colors, row_ticks, self.fresh_rows, self.shot_speed, self.pop_ticks, gems)

    def start(self, project: Project, seed: int) -> BubbleLevel:
        return BubbleLevel(self.rules(), seed)

    def describe(self, project: Project) -> dict[str, Any]:
        return {"bubbles": len(self.field().bubbles)}

    def describe_in_words(self, project: Project) -> list[str]:
        return [trn("{n} bubble", "{n} bubbles", len(self.field().bubbles))]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        field = self.field()
        if floating := in_reading_order(field.floating()):
            message = trn(
                "{n} bubble hangs from nothing, at {cells}, and is gone before play. Join it to the ceiling.",
                "{n} bubbles hang from nothing, at {cells}, and are gone before play. Join them to the ceiling.",
                len(floating),
                cells=list_cells(floating),
            )
            yield Diagnostic(message, "grid", row=floating[0][1])
        if not self.gems_to_win and {field.bubbles[cell] for cell in field.bubbles.keys() - floating} <= {STONE}:
            yield Diagnostic(tr("There is nothing to clear, so the field is won at once. Paint some bubbles."), "grid")
        yield from self._unwinnable_warnings(field, floating)
        if not self.zone:
            yield Diagnostic(
                tr("The gems' zone holds no row. Make it begin above its end, within the field."), "zone_first"
            )

    def _unwinnable_warnings(self, field: BubbleGrid, floating: list[Cell]) -> Iterator[Diagnostic]:
        field.drop(floating)
        open_space = field.flood_fill([(0, self.rows)], lambda cell: cell not in field.bubbles)
        exposed = {field.bubbles.get(other, EMPTY) for cell in open_space for other in field.neighbours(cell)}
        if BubbleLevel(self.rules(), 0).outcome == "lost":
            yield Diagnostic(tr("The field is lost at once: its stones leave no room for bubbles. Erase some."), "grid")
        elif exposed <= {EMPTY, STONE} and set(field.bubbles.values()) - {STONE}:
            yield Diagnostic(tr("Stones seal off every bubble, so no shot can reach one. Open a gap."), "grid")
