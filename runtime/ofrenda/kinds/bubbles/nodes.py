"""The node type of a bubble field."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.bubbles.checks import field_warnings, queue_errors, token_errors
from ofrenda.kinds.bubbles.coverage import SPECIAL_HIT
from ofrenda.kinds.bubbles.gems import GemRules
from ofrenda.kinds.bubbles.goal_nodes import FieldGoalNode
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot, Switch
from ofrenda.kinds.bubbles.reachability import field_reach
from ofrenda.kinds.bubbles.setup import BubbleRules, BubbleScoring
from ofrenda.kinds.bubbles.specials import Specials
from ofrenda.kinds.bubbles.table import BUBBLES_TABLE, BubbleRow
from ofrenda.kinds.bubbles.tokens import COLORS, EMPTY, RANDOM, BubbleQueue, HexGrid, parse_bubble, to_rows
from ofrenda.kinds.bubbles.tutorial import TutorialShot
from ofrenda.rules.level import TICKS_PER_SECOND, RatedLevelNode, to_ticks
from ofrenda.rules.second_chances import PlayOn, SecondChances
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.grids import window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer, Number, Translated

ARENAS = {"ocean": N_("Ocean"), "space": N_("Space")}
AUTOMATIC = -1

_DEEPEST = HexGrid.largest
_AUTO = N_("Central third")
_GEMS = {"section": N_("Gems")}
_SHOTS = {"section": N_("Shots")}
_MOST_SHOTS = 1_000_000


def _has_gems(field: "BubbleField") -> bool:
    return bool(field.gems_to_win or not field.goal_nodes)


def _is_puzzle(field: "BubbleField") -> bool:
    return bool(field.shots or field.goal_nodes or any(field.star_scores))


def _star(label: str) -> Integer:
    return Integer(label, N_("The score with which a win earns this star."), 0, 0, 1_000_000_000, section=N_("Stars"))


def _points(label: str, help: str, default: int) -> Integer:
    return Integer(label, help, default, 0, 100_000, section=N_("Score")).only_if(_is_puzzle)


def _seconds(label: str, help: str, default: float, low: float) -> Number:
    return Number(label, help, default, low, 3600, section=N_("Gem timing"), unit=N_("s")).only_if(_has_gems)


class BubbleField(RatedLevelNode):
    """The root node of a bubble shooter level."""

    summary = N_("A bubble shooter, won by collecting gems or by meeting its goals.")
    icon = "chart-bubble"
    kind_name = N_("Bubble field")
    actions = (Shoot, Switch, PlayOn)
    extent_limits = (HexGrid.smallest, HexGrid.largest)
    extent_key = "rows"

    rows = Integer(N_("Rows"), N_("A bubble below the last of these loses."), 16, HexGrid.smallest, _DEEPEST)
    visible_rows = Integer(
        N_("Rows in view"),
        N_("With fewer than the field has, it scrolls to follow its lowest bubble; 0 for all."),
        0,
        0,
        _DEEPEST,
        lowest=N_("All rows"),
    )
    shots = Integer(
        N_("Shots"),
        N_("The level is lost when this many are spent; 0 for no limit."),
        0,
        0,
        _MOST_SHOTS,
        N_("No limit"),
    )
    queue = BubbleQueue(N_("Queue"), N_("The first bubbles that the shooter deals, in order. The rest are random."), "")
    colors = Integer(N_("Colours"), N_("Random cells and new rows deal the first this many."), 5, 1, len(COLORS))
    arena = Choice(N_("Arena"), N_("The backdrop and the sounds."), "ocean", ARENAS)
    row_seconds = Number(
        N_("New row"), N_("The time between new rows; 0 for never."), 20, 0, 3600, unit=N_("s")
    ).if_empty(N_("Never"))
    fresh_rows = Integer(
        N_("Fresh rows"), N_("How many rows an emptied field gets, room allowing."), 4, 1, _DEEPEST
    ).only_if(lambda field: field.gems_to_win)
    gems_to_win = Integer(
        N_("Gems to win"),
        N_("The value of gems that a win needs. With 0 and no goal, clearing wins."),
        15,
        0,
        1000,
        **_GEMS,
    ).if_empty(N_("No gems"))
    gems_title = Translated(
        N_("Goal's title"), N_("What the player sees as the name of that goal. Empty: Gems."), "", **_GEMS
    ).only_if(lambda field: field.gems_to_win)
    golden_chance = Number(N_("Golden"), N_("The chance that a gem is golden."), 15, 0, 100, unit="%", **_GEMS).only_if(
        _has_gems
    )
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
    ).only_if(_has_gems)
    zone_last = Integer(
        N_("Zone to"),
        N_("The last row that gems prefer; -1 for the central third."),
        AUTOMATIC,
        AUTOMATIC,
        _DEEPEST,
        lowest=_AUTO,
        **_GEMS,
    ).only_if(_has_gems)
    first_gem = _seconds(N_("First gem"), N_("When the first gem appears."), 3, 0)
    phase1_seconds = _seconds(N_("Phase 1 lasts"), N_("How long the first phase is."), 60, 0)
    phase1_wait = _seconds(N_("Phase 1 wait"), N_("The wait after a gem of the first phase."), 8, 0.1)
    phase2_seconds = _seconds(N_("Phase 2 lasts"), N_("How long the second phase is."), 60, 0)
    phase2_wait = _seconds(N_("Phase 2 wait"), N_("The wait after a gem of the second phase."), 5, 0.1)
    phase3_wait = _seconds(N_("Phase 3 wait"), N_("The wait after every later gem."), 5, 0.1)
    shot_speed = Number(N_("Speed"), N_("How far a shot flies in a tick."), 0.6, 0.1, 100, unit=N_("bubbles"), **_SHOTS)
    pop_ticks = Integer(
        N_("Pop lasts"), N_("The gem and row clocks stand still meanwhile."), 30, 0, 300, unit=N_("ticks"), **_SHOTS
    )
    one_star = _star(N_("One star"))
    two_stars = _star(N_("Two stars"))
    three_stars = _star(N_("Three stars"))
    pop_score = _points(N_("Per pop"), N_("Points for each coloured bubble that pops."), 10)
    drop_score = _points(N_("Per fall"), N_("Points for each coloured bubble that falls."), 20)
    gem_score = _points(N_("Per gem"), N_("Points for a gem, times its value."), 100)
    shot_score = _points(N_("Per spare shot"), N_("Points for each shot that is left at a win."), 100)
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

    @property
    def goal_nodes(self) -> list[FieldGoalNode]:
        return [node for node in self.walk() if isinstance(node, FieldGoalNode)]

    @property
    def star_scores(self) -> tuple[int, int, int]:
        return self.one_star, self.two_stars, self.three_stars

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        grid = window(self.grid, left, top, width, height, EMPTY)
        grid[: max(-top, 0)] = RANDOM  # empty rows at the top would cut the whole field off
        grid[1::2, -1] = EMPTY
        return [Change(self, "rows", height), Change(self, "grid", grid)]

    def load_errors(self) -> Iterator[Diagnostic]:
        if not self.grid.size:
            yield Diagnostic(tr("The field has no `grid`. The file may be cut off."), "grid", "error", code="no-grid")
        elif (lowest := int(np.nonzero(self.grid != EMPTY)[0].max(initial=-1))) >= self.rows:
            message = tr("Row {row} holds bubbles, but `rows` is {rows}.", row=lowest, rows=self.rows)
            yield Diagnostic(message, "grid", "error", lowest, code="too-many-rows")

    def field(self, project: Project) -> BubbleGrid:
        """As painted: random cells are bubbles of no colour."""
        return BubbleGrid(to_rows(self.grid), self.rows, Specials.of(project), self.visible_rows)

    def rules(self, project: Project) -> BubbleRules:
        specials = Specials.of(project)
        return BubbleRules(
            painted=self.field(project),
            colors=self.colors,
            row_ticks=to_ticks(self.row_seconds) if self.row_seconds else 0,
            fresh_rows=self.fresh_rows,
            shot_speed=self.shot_speed,
            pop_ticks=self.pop_ticks,
            gems=self._gem_rules(),
            shots=self.shots,
            queue=tuple(specials.fitted(token) for token in self.queue.split() if specials.can_be_shot(token)),
            scoring=BubbleScoring(self.pop_score, self.drop_score, self.gem_score, self.shot_score, self.star_scores),
            goals=tuple(node.captioned_goal(specials) for node in self.goal_nodes),
            lessons=tuple(step.lesson for step in self.find_all(TutorialShot)),
        )

    def _gem_rules(self) -> GemRules:
        first_end = round(self.phase1_seconds * TICKS_PER_SECOND)
        return GemRules(
            first=round(self.first_gem * TICKS_PER_SECOND),
            phase_ends=(first_end, first_end + round(self.phase2_seconds * TICKS_PER_SECOND)),
            waits=tuple(map(to_ticks, (self.phase1_wait, self.phase2_wait, self.phase3_wait))),
            golden_percent=self.golden_chance,
            normal_value=self.gem_value,
            golden_value=self.golden_value,
            zone=self.zone,
            target=self.gems_to_win,
        )

    def cached_rules(self, project: Project) -> BubbleRules:
        """The rules, made once and shared by all the warnings of one check."""
        return self.scene.shared(BubbleRules, lambda: self.rules(project))

    def start(self, project: Project, seed: int) -> BubbleLevel:
        return BubbleLevel(self.rules(project), seed, SecondChances.of(project))

    def mechanics(self, project: Project) -> list[str]:
        options = {
            N_("Gems"): self.gems_to_win,
            N_("New rows"): self.row_seconds,
            N_("Limited shots"): self.shots,
            N_("Scrolling"): 0 < self.visible_rows < self.rows,
        }
        return [
            *(tr(name) for name, is_used in options.items() if is_used),
            *(row.title for row in self._specials_used(project)),
        ]

    def coverage_points(self, project: Project) -> list[CoveragePoint]:
        rows = (row for row in self._specials_used(project) if row.matches or row.harmed_by or not row.floats)
        return [*self.coverage, *(SPECIAL_HIT.of_row(BUBBLES_TABLE, row.id) for row in rows)]

    def _specials_used(self, project: Project) -> list[BubbleRow]:
        used = {parse_bubble(token).special for token in {*self.grid.flat, *self.queue.split()}}
        return [row for id, row in project.table(BUBBLES_TABLE).items() if id in used]

    def describe(self, project: Project) -> dict[str, Any]:
        return {"bubbles": self.field(project).count()}

    def describe_in_words(self, project: Project) -> list[str]:
        return [trn("{n} bubble", "{n} bubbles", self.field(project).count())]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        rules, specials = self.cached_rules(project), Specials.of(project)
        yield from token_errors(to_rows(self.grid), rules.painted.misfits, specials)
        yield from queue_errors(self.queue.split(), specials)
        yield from field_warnings(rules, self.scene.shared(field_reach, lambda: field_reach(rules)))
