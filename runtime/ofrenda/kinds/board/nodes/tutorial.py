"""The steps of a board's tutorial."""

from collections.abc import Iterator
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.board.booster_table import BOOSTERS
from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.layers import MARK, BoardLayer, LayerGrid, MarkArt
from ofrenda.kinds.board.rules.setup import BoardRules, TutorialHint
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Translated
from ofrenda.scene.tables import RowId

SWAP = "s"


class TutorialStep(BoardLayer):
    """A layer that guides one move: a text, highlighted cells, and perhaps a forced move or a booster."""

    summary = N_("A lesson for one move: the first of these nodes for the first move, and so on.")
    icon = "school"
    palette_group = N_("Tutorial")
    default_name = N_("Tutorial step")
    palette_order = 60
    z_index = None
    mark_names: ClassVar = {
        MARK: N_("Tutorial: highlighted cell"),
        SWAP: N_("Tutorial: the only move allowed"),
    }

    text = Translated(N_("Text"), N_("What the player reads."), "")
    booster = RowId(
        N_("Booster"),
        N_("It is lent for this step, and must be used to go on: on the cells marked `s`, if any."),
        "",
        BOOSTERS,
    )
    grid = LayerGrid(
        N_("`x` is highlighted. `s` marks the only move allowed: a swap, a tap, or where the booster is used."),
        MARK,
        SWAP,
    )

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.tutorial_hints.append(
            TutorialHint(self.text, self.cells(draft.geometry), self.swap(draft.geometry), self.booster)
        )

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt(icon="hand-pointing-up" if mark == SWAP else "")

    def swap(self, geometry: Geometry) -> Bits | None:
        """The cells of the forced move: one, or two neighbours."""
        cells = self.cells(geometry, SWAP)
        first = cells & -cells
        return cells if cells and cells ^ first in (0, first << 1, first << geometry.stride) else None

    def _may_tap(self, rules: BoardRules) -> bool:
        """Whether the board can ever hold a special that fires on a tap."""
        made = {pattern.makes for pattern in rules.matcher.patterns} | {row.makes for row in rules.boosters.values()}
        tappable = rules.specials.fired_by_tap
        is_spawned = rules.max_spawned(lambda piece: piece.special in tappable) > 0
        return is_spawned or not tappable.isdisjoint({*made, *rules.painted.specials})

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        rules, marks = self.cached_rules(project), list(self.marked().values()).count(SWAP)
        booster = rules.boosters.get(self.booster)
        if booster and marks not in (0, booster.cells_needed):
            message = trn(
                "{booster} is used on {n} cell. Mark that many with `s`, or none.",
                "{booster} is used on {n} cells. Mark that many with `s`, or none.",
                booster.cells_needed,
                booster=booster.title,
            )
            yield Diagnostic(message, "grid", code="tutorial-cells")
        elif marks and not (self.swap(rules.painted.geometry) and (booster or marks == 2 or self._may_tap(rules))):
            message = tr("A forced move is two neighbouring cells, or one special that fires on a tap. Mark those.")
            yield Diagnostic(message, "grid", code="tutorial-cells")
        steps = self.root.find_all(TutorialStep)
        if not rules.time_limit and sum(not step.booster for step in steps[: steps.index(self)]) >= rules.moves:
            yield Diagnostic(
                tr("The moves run out before this step. Delete it, or give the board more moves."),
                code="tutorial-too-long",
            )
