"""The blockers of one kind on a board."""

from collections.abc import Callable
from itertools import pairwise

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, union
from ofrenda.kinds.board.model.blocker_kind import BlockerKind


class BlockerSet:
    """All the blockers of one kind, as sets of cells. Each blocker is known by its corner: its top left cell."""

    __slots__ = ("cells", "deadlines", "depths", "kind", "offsets", "outline", "was_harmed")

    def __init__(self, kind: BlockerKind, geometry: Geometry) -> None:
        width, height = kind.size
        self.kind = kind
        self.offsets = [y * geometry.stride + x for y in range(height) for x in range(width)]
        """How many bits each cell of a blocker lies after its corner."""
        self.outline = union(Bits(1 << offset) for offset in self.offsets)
        self.depths: list[Bits] = [NO_CELLS]
        """The corners of those with at least one layer, at least two, and so on. Copies share it: replace it."""
        self.deadlines: dict[int, Bits] = {}
        """The corners of those that count down, by the move that ends their count. Copies share it too."""
        self.cells = NO_CELLS
        self.was_harmed = False
        """Whether any has been hit in this turn."""

    def copy(self) -> "BlockerSet":
        clone = BlockerSet.__new__(BlockerSet)
        clone.kind, clone.offsets, clone.outline = self.kind, self.offsets, self.outline
        clone.depths, clone.deadlines = self.depths, self.deadlines
        clone.cells, clone.was_harmed = self.cells, self.was_harmed
        return clone

    @property
    def corners(self) -> Bits:
        return self.depths[0]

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

    def layers_at(self, corner: Bits) -> int:
        return sum(1 for corners in self.depths if corners & corner)

    def layers_in(self, corners: Bits) -> int:
        return sum((depth & corners).bit_count() for depth in self.depths)

    def count_by_layers(self) -> dict[int, int]:
        """How many have one layer, how many two, and so on."""
        at_least = [depth.bit_count() for depth in self.depths]
        pairs = enumerate(pairwise([*at_least, 0]), 1)
        return {layers: many - thicker for layers, (many, thicker) in pairs if many > thicker}

    def add(self, corners: Bits, layers: int, moves_made: int = 0) -> None:
        depths = self.depths + [NO_CELLS] * (layers - len(self.depths))
        self.depths = [depth | corners if n < layers else depth for n, depth in enumerate(depths)]
        self.cells |= self.area(corners)
        if self.kind.countdown:
            deadline = moves_made + self.kind.countdown
            self.deadlines = self.deadlines | {deadline: self.deadlines.get(deadline, NO_CELLS) | corners}

    def peel(self, corners: Bits) -> Bits:
        """Take one layer off the blockers at `corners`. Returns the corners of those that had no other."""
        depths, deeper = self.depths.copy(), NO_CELLS
        for n in reversed(range(len(depths))):
            depths[n], deeper = depths[n] & ~corners | deeper, depths[n] & corners
        self.depths = depths
        if gone := corners & ~depths[0]:
            self._forget(gone)
        return gone

    def remove(self, corners: Bits) -> None:
        self.depths = [depth & ~corners for depth in self.depths]
        self._forget(corners)

    def _forget(self, gone: Bits) -> None:
        self.cells = self.area(self.depths[0])
        if self.deadlines:
            self.deadlines = {move: left for move, corners in self.deadlines.items() if (left := corners & ~gone)}

    def move(self, moved: Callable[[Bits], Bits]) -> None:
        """Move blockers that are one cell large. `moved` gives the place that any set of pieces goes to."""
        self.depths = list(map(moved, self.depths))
        self.cells = self.depths[0]
        if self.deadlines:
            self.deadlines = {move: moved(corners) for move, corners in self.deadlines.items()}
