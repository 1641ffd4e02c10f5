"""The brushes for the rows of the blockers table. A large blocker is painted and erased whole."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from ofrenda.graphics.canvas import Image
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds
from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.tokens import HOLES
from ofrenda.kinds.board.nodes.blocker_layers import layer_type_for
from ofrenda.kinds.board.nodes.blocker_layout import PaintedBlocker, tier_of
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import NO_MARK, BoardLayer
from ofrenda.kinds.board.view.blocker_art import blocker_icon, blocker_image
from ofrenda.kinds.board.view.blocker_look import blocker_looks
from ofrenda.scene.grids import Cell, Grid, format_cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import PaintStroke, Surface
from ofrenda_editor.kinds.board.blocker_words import describe_blocker
from ofrenda_editor.viewport.brush_patterns import BlockPattern
from ofrenda_editor.viewport.level_editor import Brush

_GROUPS = {
    "cell": N_("Blockers"),
    "piece": N_("Blockers"),
    "over": N_("Locks"),
    "under": N_("Underlay"),
    "buried": N_("Buried objects"),
}


def blocker_brushes(document: Document) -> Iterator[Brush]:
    """A brush for each number of layers that a row has, or has a picture for."""
    project, art = document.project, Art.of(document.project)
    rows, looks = project.table(BLOCKERS), blocker_looks(project)
    for kind in sorted(
        blocker_kinds(project).values(), key=lambda kind: list(_GROUPS.values()).index(_GROUPS[kind.sits])
    ):
        look = looks[kind.id]
        most = 1 if kind.sits == "buried" else max(kind.layers, len(look.pictures))
        for layers in range(1, most + 1):
            yield Brush(
                brush_value(kind, layers),
                tr(_GROUPS[kind.sits]),
                describe_blocker(kind.id, layers, project),
                partial(blocker_icon, art, look, layers, kind.countdown or None),
                pattern=BlockerPattern(document, kind, layers),
                surface=partial(_surface, document, kind),
                label=look.title if most == 1 else f"{look.title} {layers}",
                is_own=rows[kind.id].builtin is None,
                row_id=kind.id,
                is_variant=layers != kind.layers,
            )


def brush_value(kind: BlockerKind, layers: int) -> str:
    return f"{layer_type_for(kind.sits).__name__}:{_mark(kind, layers)}"


def _mark(kind: BlockerKind, layers: int) -> str:
    """A short mark if there is one. Else a whole blocker is its id alone, so that it follows edits to its row."""
    layer_type = layer_type_for(kind.sits)
    mark = layer_type.mark_for(kind.id, layers)
    return layer_type.mark_for(kind.id) if layers == kind.layers and mark not in layer_type.short_marks else mark


def _surface(document: Document, kind: BlockerKind, erasing: bool) -> Surface | None:
    """The selected layer that suits `kind`; else the last; else a new one.

    What can share a cell, such as sand and the object buried in it, is kept in layers of its own.
    """
    layer_type, kinds = layer_type_for(kind.sits), blocker_kinds(document.project)
    held = {
        layer: {tier_of(blocker.kind) for blocker in layer.painted(kinds)}
        for layer in document.root.find_all(layer_type)
    }
    alike = [layer for layer, tiers in held.items() if tier_of(kind) in tiers]
    empty = [layer for layer, tiers in held.items() if not tiers]
    found = [layer for layer in alike + empty if layer in document.selection] or alike or empty
    if not found and not erasing:
        name = document.project.table(BLOCKERS)[kind.id].title if kind.sits == "under" else tr(_GROUPS[kind.sits])
        found = [layer_type.create(name)]
    return Surface(found[-1], "grid", NO_MARK) if found else None


def with_large_marks(layer: BoardLayer, grid: Grid, cells: Grid, project: Project) -> Grid:
    """The flat indices `cells`, and those of the marks in `grid` that reach into them. `layer` knows their sizes."""
    width = grid.shape[1]
    rows, columns = np.divmod(cells, width)
    corners = []
    for mark in set(grid.flat) - {NO_MARK}:
        if (size := layer.mark_size(mark, project)) != (1, 1):
            for top, left in np.argwhere(grid == mark).tolist():
                across = (left <= columns) & (columns < left + size[0])
                if (across & (top <= rows) & (rows < top + size[1])).any():
                    corners.append(top * width + left)
    return np.concatenate((cells, np.array(corners, dtype=cells.dtype)))


class BlockerPattern(BlockPattern):
    """Paints one kind of blocker. A small one replaces a large one, but two large ones never overlap."""

    def __init__(self, document: Document, kind: BlockerKind, layers: int) -> None:
        self._document = document
        self._kind = kind
        self._layers = layers
        self._layer_type = layer_type_for(kind.sits)
        self._mark = _mark(kind, layers)
        self.size = kind.size

    def picture(self, side: int) -> Image:
        project, kind = self._document.project, self._kind
        return blocker_image(
            Art.of(project), blocker_looks(project)[kind.id], self._layers, kind.countdown or None, side
        )

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        width = stroke.grid.shape[1]
        if self.size == (1, 1):
            cells = cells[~np.isin(self._board.grid.flat[cells], HOLES)]
            stroke.paint(self._with_large(stroke, cells)[len(cells) :], NO_MARK)
            stroke.paint(cells, self._mark)
            return
        free = {(index % width, index // width) for index in cells.tolist()}
        if len(free) == 1:  # a click with a tool that covers only its cell
            free = set(self._cells(min(free)))
        taken = self._large_blockers()
        for corner in sorted(free, key=lambda cell: cell[::-1]):
            covered = self._cells(corner)
            if free.issuperset(covered) and not self._misfit(corner, taken):
                free.difference_update(covered)
                marks = np.array([self._mark] + [NO_MARK] * (len(covered) - 1), dtype=object)
                stroke.paint(np.array([y * width + x for x, y in covered]), marks)

    def erase(self, stroke: PaintStroke, cells: Grid) -> None:
        stroke.paint(self._with_large(stroke, cells), NO_MARK)

    def refusal(self, cell: Cell) -> str:
        if not (why := self._misfit(cell, {} if self.size == (1, 1) else self._large_blockers())):
            return ""
        name = self._document.project.table(BLOCKERS)[self._kind.id].title
        return tr("{name} does not fit at {cell}: {why}.", name=name, cell=format_cell(cell), why=why)

    @property
    def _board(self) -> MatchBoard:
        assert isinstance(self._document.root, MatchBoard)
        return self._document.root

    def _cells(self, corner: Cell) -> list[Cell]:
        return PaintedBlocker(self._kind, corner, self._layers, None).cells

    def _with_large(self, stroke: PaintStroke, cells: Grid) -> Grid:
        return with_large_marks(self._layer_type(), stroke.grid, cells, self._document.project)

    def _large_blockers(self) -> dict[Cell, PaintedBlocker]:
        """Those that this one cannot share a cell with, by each of their cells."""
        kinds = blocker_kinds(self._document.project)
        painted: Iterable[PaintedBlocker] = (
            blocker for layer in self._board.find_all(self._layer_type) for blocker in layer.painted(kinds)
        )
        large = (each for each in painted if each.kind.size != (1, 1) and tier_of(each.kind) == tier_of(self._kind))
        return {cell: blocker for blocker in large for cell in blocker.cells}

    def _misfit(self, corner: Cell, taken: dict[Cell, PaintedBlocker]) -> str:
        """Why it cannot go at `corner`. It may replace a blocker that covers the very same cells."""
        (width, height), cells = self._board.extent, self._cells(corner)
        if not all(0 <= x < width and 0 <= y < height for x, y in cells):
            return tr("it would cross the edge of the board")
        if any(self._board.grid[y, x] in HOLES for x, y in cells):
            return tr("it would lie over a hole")
        for other in filter(None, map(taken.get, cells)):
            if (other.at, other.kind.size) != (corner, self.size):
                return tr("it would overlap {name}", name=self._document.project.table(BLOCKERS)[other.kind.id].title)
        return ""
