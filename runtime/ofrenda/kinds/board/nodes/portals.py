"""The layer of portals."""

from collections.abc import Iterator
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.bits import Bits, Geometry, iter_bits
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.layers import BoardLayer, LayerGrid, MarkArt
from ofrenda.scene.grids import format_cell
from ofrenda.scene.project import Project

PORTALS = "ABCDEF"
PORTAL_COLORS = ("#2fd5c8", "#ff5c9a", "#ffd93d", "#b15cff", "#7be495", "#ff8c1a")


class PortalLayer(BoardLayer):
    """A layer of portals, which redirect falling pieces."""

    summary = N_("Portals. A piece falls from an entrance to its way out, instead of to the cell below.")
    icon = "transit-connection-variant"
    default_name = N_("Portals")
    palette_order = 70
    z_index = 4
    mark_names: ClassVar = {
        mark: N_("Portal {letter}: entrance") if mark.isupper() else N_("Portal {letter}: way out")
        for letter in PORTALS
        for mark in (letter, letter.lower())
    }

    grid = LayerGrid(
        N_("`A` leads to `a`, and so on to `F`. Several of one letter pair in reading order."), *mark_names
    )

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.portals |= self.pairs(draft.geometry)

    def mark_art(self, mark: str) -> MarkArt:
        tint = PORTAL_COLORS[PORTALS.index(mark.upper())]
        if mark.isupper():
            return MarkArt("cover/portal_in", y=1, tint=tint, label=mark)
        return MarkArt("cover/portal_out", y=0, tint=tint, label=mark)

    def pairs(self, geometry: Geometry) -> dict[Bits, Bits]:
        ends = (
            (iter_bits(self.cells(geometry, letter)), iter_bits(self.cells(geometry, letter.lower())))
            for letter in PORTALS
        )
        return {entrance: exit for entrances, exits in ends for entrance, exit in zip(entrances, exits, strict=False)}

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        rules = self.cached_rules(project)
        geometry = rules.painted.geometry
        pairs = self.pairs(geometry)
        for bit in iter_bits(self.cells(geometry)):
            cell = geometry.cell(bit)
            if bit not in (*pairs, *pairs.values()):
                message = tr("The portal at {cell} has no other end. Paint one, or erase it.", cell=format_cell(cell))
                yield Diagnostic(message, "grid", row=cell[1], code="lone-portal")
            elif bit in pairs and rules.gravity.portals.get(bit) != pairs[bit]:
                message = tr(
                    "The portal at {cell} closes a loop, or shares an end with another, so it is left out. "
                    "Move its way out.",
                    cell=format_cell(cell),
                )
                yield Diagnostic(message, "grid", row=cell[1], code="portal-loop")
