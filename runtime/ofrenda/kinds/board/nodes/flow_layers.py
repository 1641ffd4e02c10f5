"""The layers that steer pieces: walls, the gravity of single cells, and conveyors."""

from collections.abc import Iterator
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.model.directions import BY_ARROW, DOWN, RIGHT, Direction
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.layers import BoardLayer, LayerGrid
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell, format_cell
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag
from ofrenda.scene.turns import Turn

WALL_SIDES = {"r": RIGHT, "b": DOWN}
"""The edge of its cell that each letter of a wall's mark stands for."""

_FLOW = N_("Flow")
_PROBLEMS_WARNED_OF = 10
"""For one layer. The viewport marks them all."""


class WallLayer(BoardLayer):
    """A layer of walls, which stand between cells."""

    summary = N_("Walls between cells. They stop swaps and falls, but not matches or blasts.")
    icon = "border-inside"
    default_name = N_("Walls")
    palette_group = _FLOW
    palette_order = 71
    z_index = None
    between_cells = True
    mark_names: ClassVar = {
        "r": N_("Wall on the right"),
        "b": N_("Wall below"),
        "rb": N_("Both walls: on the right and below"),
    }

    grid = LayerGrid(N_("`r`: a wall on the cell's right edge; `b`: on its bottom edge; `rb`: on both."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        geometry = draft.geometry
        geometry.add_walls(geometry.bits(self._with("r", geometry)), geometry.bits(self._with("b", geometry)))

    def marks_on_holes(self, geometry: Geometry) -> list[Cell]:
        """A wall on a hole's edge still counts if a cell lies on its other side."""
        return [
            cell
            for cell, mark in self.marked().items()
            if not geometry.bit(cell) & geometry.cells
            if not any(geometry.beside(geometry.bit(cell), WALL_SIDES[letter]) & geometry.cells for letter in mark)
        ]

    def _with(self, letter: str, geometry: Geometry) -> list[Cell]:
        return [cell for cell, mark in self.marked().items() if letter in mark and geometry.contains(cell)]


class ArrowLayer(BoardLayer):
    """The base class of layers that give cells a direction."""

    palette_group = _FLOW
    z_index = None

    def directions(self, geometry: Geometry) -> dict[Bits, Direction]:
        arrows = {geometry.bit(cell): mark for cell, mark in self.marked().items() if geometry.contains(cell)}
        return {cell: BY_ARROW[mark] for cell, mark in arrows.items() if cell & geometry.cells}

    def turned_mark(self, mark: str, turn: Turn, project: Project) -> str:
        return turn.arrow(mark)


class GravityLayer(ArrowLayer):
    """A layer of cells that have a gravity of their own."""

    summary = N_("The direction in which pieces fall from single cells, in place of the board's.")
    icon = "arrow-decision"
    default_name = N_("Gravity")
    palette_order = 72
    mark_names: ClassVar = {
        "v": N_("Falls down"),
        "^": N_("Falls up"),
        "<": N_("Falls left"),
        ">": N_("Falls right"),
    }

    grid = LayerGrid(N_("`v` `^` `<` `>`: the way that a piece falls from the cell."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.gravity |= self.directions(draft.geometry)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        gravity = self.cached_rules(project).gravity
        own = self.cells(gravity.geometry)
        for loop in [loop for loop in gravity.loops if loop & own][:_PROBLEMS_WARNED_OF]:
            cells = gravity.geometry.cells_of(loop)
            message = tr(
                "Gravity loops at {cells}, so pieces stop there instead of falling. Turn one of the arrows.",
                cells=list_cells(cells),
            )
            yield Diagnostic(message, "grid", row=cells[0][1], code="gravity-loop")


class ConveyorLayer(ArrowLayer):
    """A layer of conveyors, which carry their pieces one cell on after each move."""

    summary = N_("Conveyors. After each move, the pieces on a belt advance one cell.")
    icon = "arrow-right-bold-box-outline"
    default_name = N_("Conveyors")
    palette_order = 73
    mark_names: ClassVar = {
        "v": N_("Conveyor down"),
        "^": N_("Conveyor up"),
        "<": N_("Conveyor left"),
        ">": N_("Conveyor right"),
    }

    wraps = Flag(N_("Wraps"), N_("Whether a belt that is no loop returns its last piece to its first cell."), False)
    grid = LayerGrid(N_("`v` `^` `<` `>`: the way that the cell's piece advances."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.conveyors |= self.directions(draft.geometry)
        if self.wraps:
            draft.wrapping |= self.cells(draft.geometry)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        rules = self.cached_rules(project)
        if not rules.conveyors:
            return
        geometry = rules.painted.geometry
        for cell in geometry.cells_of(rules.conveyors.dead_ends & self.cells(geometry))[:_PROBLEMS_WARNED_OF]:
            if self.wraps:
                message = tr(
                    "The conveyor at {cell} leads nowhere, so it stands still. Extend it, or erase it.",
                    cell=format_cell(cell),
                )
            else:
                message = tr(
                    "The conveyor at {cell} leads nowhere, so its belt stands still. "
                    "Close the belt into a loop, or turn on Wraps.",
                    cell=format_cell(cell),
                )
            yield Diagnostic(message, "grid", row=cell[1], code="open-conveyor")
