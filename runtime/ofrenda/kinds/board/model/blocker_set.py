"""The blockers of one kind on a board."""

from collections.abc import Callable

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, union
from ofrenda.kinds.board.model.blocker_kind import BlockerKind


class BlockerSet:
    """All the blockers of one kind, as sets of cells. Each blocker is known by its corner: its top left cell."""

    __slots__ = ("by_layers", "cells", "corners", "deadlines", "kind", "offsets", "outline", "was_harmed")

    def __init__(self, kind: BlockerKind, geometry: Geometry) -> None:
        width, height = kind.size
        self.kind = kind
        self.offsets = [y * geometry.stride + x for y in range(height) for x in range(width)]
        """How many bits each cell of a blocker lies after its corner."""
        self.outline = union(Bits(1 << offset) for offset in self.offsets)
        self.by_layers: dict[int, Bits] = {}
        """The corners, by how many layers are left there. Copies share it: replace it."""
        self.deadlines: dict[int, Bits] = {}
        """The corners of those that count down, by the move that ends their count. Copies share it too."""
        self.corners = self.cells = NO_CELLS
        self.was_harmed = False
        """Whether any has been hit in this turn."""

    def copy(self) -> "BlockerSet":
        clone = BlockerSet.__new__(BlockerSet)
        clone.kind, clone.offsets, clone.outline = self.kind, self.offsets, self.outline
        clone.by_layers, clone.deadlines = self.by_layers, self.deadlines
        clone.corners, clone.cells, clone.was_harmed = self.corners, self.cells, self.was_harmed
        return clone

    def area(self, corners: Bits) -> Bits:
        """The cells that blockers at `corners` cover. They must not overlap."""
        return corners * self.outline

    def reaching(self, cells: Bits) -> Bits:
        """The corners at which a blocker of this size covers any of `cells`."""
        if self.outline == 1:
            return cells
        corners = NO_CELLS
        for offset in self.offsets:
            corners |= cells >> offset
        return corners

    def fitting(self, cells: Bits) -> Bits:
        """The corners at which a blocker of this size lies wholly within `cells`."""
        corners = cells
        for offset in self.offsets:
            corners &= cells >> offset
        return corners

    def layers_in(self, corners: Bits) -> int:
        """How many layers the blockers at `corners` have together."""
        total = 0
        for layers, alike in self.by_layers.items():
            total += layers * (alike & corners).bit_count()
        return total

    def add(self, corners: Bits, layers: int, moves_made: int = 0) -> None:
        self.by_layers = self.by_layers | {layers: self.by_layers.get(layers, NO_CELLS) | corners}
        self.corners |= corners
        self.cells |= self.area(corners)
        if self.kind.countdown:
            deadline = moves_made + self.kind.countdown
            self.deadlines = self.deadlines | {deadline: self.deadlines.get(deadline, NO_CELLS) | corners}

    def peel(self, corners: Bits) -> Bits:
        """Take one layer off the blockers at `corners`. Returns the corners of those that had no other."""
        by_layers = self.by_layers.copy()
        for layers, alike in self.by_layers.items():
            if peeled := alike & corners:
                by_layers[layers - 1] = by_layers.get(layers - 1, NO_CELLS) | peeled
                by_layers[layers] ^= peeled
                if not by_layers[layers]:
                    del by_layers[layers]
        self.by_layers = by_layers
        if gone := by_layers.pop(0, NO_CELLS):
            self._forget(gone)
        return gone

    def remove(self, corners: Bits) -> None:
        self.by_layers = _without(self.by_layers, corners)
        self._forget(corners & self.corners)

    def _forget(self, gone: Bits) -> None:
        self.corners ^= gone
        self.cells = self.area(self.corners)
        if self.deadlines:
            self.deadlines = _without(self.deadlines, gone)

    def move(self, leaving: Bits, moved: Callable[[Bits], Bits]) -> None:
        """Move blockers that are one cell large. `moved` gives the place that any set of pieces goes to."""
        by_layers, everywhere = {}, NO_CELLS
        for layers, alike in self.by_layers.items():
            by_layers[layers] = alike = moved(alike) if alike & leaving else alike
            everywhere |= alike
        self.by_layers, self.corners, self.cells = by_layers, everywhere, everywhere
        if self.deadlines:
            self.deadlines = {move: moved(corners) for move, corners in self.deadlines.items()}


def _without(groups: dict[int, Bits], gone: Bits) -> dict[int, Bits]:
    return {key: left for key, corners in groups.items() if (left := corners & ~gone)}
