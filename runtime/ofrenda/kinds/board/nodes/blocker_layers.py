"""The layers in which blockers, locks and underlay are painted."""

from collections.abc import Iterator
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, trn
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.layers import MARK, BoardLayer, LayerGrid, MarkArt
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.project import Project

_BLOCKER_MARKS = {
    "1": ("clay", 1),
    "2": ("clay", 2),
    "3": ("clay", 3),
    "s1": ("stone", 1),
    "s2": ("stone", 2),
    "s3": ("stone", 3),
    "w": ("web", 1),
}
"""The kind of blocker that each mark stands for, and its layers."""


class BlockerLayer(BoardLayer):
    """A layer of clay pots, gravestones and cobwebs."""

    summary = N_("Blockers, which take the place of pieces until they are broken.")
    icon = "wall"
    default_name = palette_group = N_("Blockers")
    palette_order = 10
    replaces_pieces = True
    mark_names: ClassVar = {
        "1": N_("Clay pot, one layer"),
        "2": N_("Clay pot, two layers"),
        "3": N_("Clay pot, three layers"),
        "s1": N_("Gravestone, one layer: only a power breaks it"),
        "s2": N_("Gravestone, two layers: only a power breaks it"),
        "s3": N_("Gravestone, three layers: only a power breaks it"),
        "w": N_("Cobweb: spreads after a move that breaks none"),
    }

    grid = LayerGrid(N_("`1` `2` `3`: clay of that many layers; `s1` `s2` `s3`: stone; `w`: a web."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        for mark in dict.fromkeys(self.marked().values()):
            kind, layers = _BLOCKER_MARKS[mark]
            draft.cell_layers.add_blockers(kind, self.cells(draft.geometry, mark), layers, needs_power=kind == "stone")

    def mark_art(self, mark: str) -> MarkArt:
        kind, layers = _BLOCKER_MARKS[mark]
        return MarkArt(f"cover/{kind}{layers}")


class LockLayer(BoardLayer):
    """A layer of locks, which hold pieces in place."""

    summary = N_("Locks. A locked piece matches but cannot move, and a hit opens its lock instead of removing it.")
    icon = "lock"
    default_name = N_("Locks")
    palette_order = 20
    z_index = 2
    mark_names: ClassVar = {MARK: N_("Locked piece")}

    grid = LayerGrid(N_("`x` marks a cell."), MARK)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.cell_layers.locked |= self.cells(draft.geometry)

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt("cover/lock1")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        rules = self.cached_rules(project)
        geometry = rules.painted.geometry
        if empty := geometry.cells_of(self.cells(geometry) & ~rules.painted.filled & ~rules.random_cells):
            message = trn(
                "{cells} holds no piece, so its lock has no effect. Erase it.",
                "{cells} hold no pieces, so their locks have no effect. Erase them.",
                len(empty),
                cells=list_cells(empty),
            )
            yield Diagnostic(message, "grid", row=empty[0][1])


class UnderlayLayer(BoardLayer):
    """A layer of underlay, which lies beneath pieces."""

    summary = N_("Underlay, which loses a layer whenever the piece on it is hit.")
    icon = "texture-box"
    default_name = N_("Underlay")
    palette_order = 30
    z_index = -1
    mark_names: ClassVar = {"1": N_("Underlay, one layer"), "2": N_("Underlay, two layers")}

    grid = LayerGrid(N_("`1` or `2` layers."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.cell_layers.underlay |= self.cells(draft.geometry)
        draft.cell_layers.underlay_twice |= self.cells(draft.geometry, "2")

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt(f"cover/underlay{mark}")
