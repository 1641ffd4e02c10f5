"""The steps of a board's tutorial."""

from collections.abc import Iterator
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.layers import MARK, BoardLayer, LayerGrid, MarkArt
from ofrenda.kinds.board.rules.setup import TutorialHint
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Translated

SWAP = "s"


class TutorialStep(BoardLayer):
    """A layer that guides one move: a text, highlighted cells, and perhaps a forced swap."""

    summary = N_("A lesson for one move: the first of these nodes for the first move, and so on.")
    icon = "school"
    palette_group = N_("Tutorial")
    default_name = N_("Tutorial step")
    palette_order = 60
    z_index = None
    mark_names: ClassVar = {
        MARK: N_("Tutorial: highlighted cell"),
        SWAP: N_("Tutorial: the only swap allowed (two cells)"),
    }

    text = Translated(N_("Text"), N_("What the player reads."), "")
    grid = LayerGrid(N_("`x` is highlighted; two neighbours marked `s` are the only swap allowed."), MARK, SWAP)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.tutorial_hints.append(TutorialHint(self.text, self.cells(draft.geometry), self.swap(draft.geometry)))

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt(icon="hand-pointing-up" if mark == SWAP else "")

    def swap(self, geometry: Geometry) -> Bits | None:
        """Both cells of the forced swap."""
        cells = self.cells(geometry, SWAP)
        first = cells & -cells
        return cells if cells and cells ^ first in (first << 1, first << geometry.stride) else None

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if SWAP in self.marked().values() and not self.swap(self.cached_rules(project).painted.geometry):
            yield Diagnostic(tr("A forced swap is two neighbouring cells. Mark exactly two."), "grid")
        if self.root.find_all(TutorialStep).index(self) >= self.cached_rules(project).moves:
            yield Diagnostic(tr("The moves run out before this step. Delete it, or give the board more moves."))
