"""Where painted blockers go on a board, and which of them cannot."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry
from ofrenda.kinds.board.model.blocker_kind import IN_PLACE_OF_PIECES, BlockerKind, gift_chain
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.scene.grids import Cell

Misfit = Literal["edge", "hole", "overlap", "no_piece"]


class PaintedBlocker(NamedTuple):
    """One mark of a layer of blockers."""

    kind: BlockerKind
    at: Cell
    layers: int
    layer: object
    """The node that it is painted in."""

    @property
    def cells(self) -> list[Cell]:
        (left, top), (width, height) = self.at, self.kind.size
        return [(left + x, top + y) for y in range(height) for x in range(width)]

    def covers(self, cell: Cell) -> bool:
        (left, top), (width, height) = self.at, self.kind.size
        return left <= cell[0] < left + width and top <= cell[1] < top + height


class BlockerLayout:
    """Sorts painted blockers into those that stand on a board, and those that do not fit and are left out."""

    def __init__(self, painted: Iterable[PaintedBlocker], geometry: Geometry, pieces: Bits) -> None:
        """`pieces` holds the cells that are painted with a piece, or left to chance."""
        self._geometry = geometry
        self._cells = set(geometry.cells_of(geometry.cells))
        self._pieces = pieces
        self._tiers: defaultdict[object, dict[Cell, PaintedBlocker]] = defaultdict(dict)
        self.misfits: list[tuple[PaintedBlocker, Misfit]] = []
        for blocker in sorted(painted, key=lambda blocker: blocker.kind.sits == "over"):  # locks need the pieces
            if misfit := self._place(blocker):
                self.misfits.append((blocker, misfit))

    def _place(self, blocker: PaintedBlocker) -> Misfit | None:
        kind, tier = blocker.kind, self._tiers[tier_of(blocker.kind)]
        cells = [blocker.at] if kind.size == (1, 1) else blocker.cells
        if not self._cells.issuperset(cells):
            return "hole" if self._geometry.contains(cells[-1]) else "edge"
        if kind.sits == "over" and not all(map(self._holds_piece, cells)):
            return "no_piece"
        for cell in cells:
            if other := tier.get(cell):
                if not kind.size == other.kind.size == (1, 1):
                    return "overlap"
                blocker = _merged(other, blocker)
        for cell in cells:
            tier[cell] = blocker
        return None

    def _holds_piece(self, cell: Cell) -> bool:
        if blocker := self._tiers["cell"].get(cell):
            return blocker.kind.sits == "piece"
        return bool(self._pieces & self._geometry.bit(cell))

    def standing(self) -> list[PaintedBlocker]:
        return [blocker for tier in self._tiers.values() for cell, blocker in tier.items() if cell == blocker.at]

    def cell_layers(self, kinds: Mapping[str, BlockerKind]) -> CellLayers | None:
        """None for a board without blockers. `kinds` is the whole table."""
        corners: defaultdict[tuple[str, int], Bits] = defaultdict(lambda: NO_CELLS)
        for blocker in self.standing():
            corners[blocker.kind.id, blocker.layers] |= self._geometry.bit(blocker.at)
        if not corners:
            return None
        in_play = {kind.id for id, _ in corners for kind in gift_chain(id, kinds)}
        cell_layers = CellLayers(self._geometry, (kind for kind in kinds.values() if kind.id in in_play))
        for (id, layers), cells in corners.items():
            cell_layers.sets[id].add(cells, layers)
        cell_layers.refresh()
        return cell_layers


def tier_of(kind: BlockerKind) -> object:
    """A cell holds one blocker of each tier. Every kind of underlay has a tier to itself."""
    if kind.sits in IN_PLACE_OF_PIECES:
        return "cell"
    return ("under", kind.id) if kind.sits == "under" else kind.sits


def _merged(one: PaintedBlocker, other: PaintedBlocker) -> PaintedBlocker:
    """Of two blockers that are painted on one cell, the tougher stays, with the layers of the thicker."""
    tougher = max(one, other, key=lambda blocker: (-blocker.kind.harms, blocker.layers, blocker.kind.grows != "never"))
    return tougher._replace(layers=max(one.layers, other.layers))


def put_blockers(
    painted: Iterable[PaintedBlocker], kinds: Mapping[str, BlockerKind], board: Board, random_cells: Bits
) -> Bits:
    """Put blockers on `board`, in place of the pieces that are in their way. Returns the random cells that are left."""
    cell_layers = BlockerLayout(painted, board.geometry, board.filled | random_cells).cell_layers(kinds)
    if not cell_layers:
        return random_cells
    taken = cell_layers.blocked | cell_layers.loose
    board.remove(taken)
    board.filled |= cell_layers.loose
    board.cell_layers = cell_layers
    return random_cells & ~taken
