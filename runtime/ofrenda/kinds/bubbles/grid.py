"""The bubbles in a field, and which of them touch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ofrenda.kinds.bubbles.impact import Impact, resolve
from ofrenda.kinds.bubbles.layout import Bits, Point, centre_of, hex_layout
from ofrenda.kinds.bubbles.masks import FieldMasks
from ofrenda.kinds.bubbles.specials import Specials
from ofrenda.kinds.bubbles.tokens import COLORS, EMPTY, PART, color_of
from ofrenda.scene.grids import Cell

_FREE_SHARE = 4
"""In a field that scrolls, one in this many rows of the view stays free below the lowest bubble."""


class BubbleGrid:
    """The bubbles on a hexagonal grid: `depth` rows, and one more in which a bubble loses the level."""

    def __init__(self, rows: Sequence[Sequence[str]], depth: int, specials: Specials, visible_rows: int = 0) -> None:
        self.width = len(rows[0])
        self.depth = depth
        self.specials = specials
        self.visible_rows = min(visible_rows or depth, depth)
        self.layout = hex_layout(self.width, depth, False)
        self.filled: Bits = 0
        self._bubbles: dict[Cell, str] = {}
        self._cells_by_token: dict[str, Bits] = {}
        self._masks: FieldMasks | None = None
        self.misfits: list[Cell] = []
        """Where `rows` have a large bubble that is left out, since it sticks out of the field or overlaps another."""
        self._paint(rows)

    def copy(self) -> "BubbleGrid":
        clone = object.__new__(BubbleGrid)
        vars(clone).update(vars(self), _bubbles=self._bubbles.copy(), _cells_by_token=self._cells_by_token.copy())
        return clone

    @property
    def bubbles(self) -> Mapping[Cell, str]:
        """The token in each cell that holds one."""
        return self._bubbles

    @property
    def cells_by_token(self) -> Mapping[str, Bits]:
        return self._cells_by_token

    @property
    def masks(self) -> FieldMasks:
        if self._masks is None:
            self._masks = FieldMasks(self.layout, self._cells_by_token, self.specials)
        return self._masks

    @property
    def top_shifted(self) -> bool:
        return self.layout.top_shifted

    def row_length(self, row: int) -> int:
        return self.layout.row_length(row)

    def contains(self, cell: Cell) -> bool:
        return cell in self.layout.bit

    def centre(self, cell: Cell) -> Point:
        return centre_of(cell, self.top_shifted)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return self.layout.neighbours(cell)

    def count(self) -> int:
        """How many bubbles it holds. A large one is one."""
        return (self.filled & ~self._cells_by_token.get(PART, 0)).bit_count()

    def tokens(self) -> list[list[str]]:
        rows = range(max(self.depth, self.lowest_row + 1))
        return [[self._bubbles.get((x, y), EMPTY) for x in range(self.row_length(y))] for y in rows]

    @property
    def lowest_row(self) -> int:
        return self.layout.last_cell(self.filled)[1] if self.filled else -1

    @property
    def scrolls(self) -> bool:
        return self.visible_rows < self.depth

    @property
    def view(self) -> range:
        """The rows that the player sees. They follow the lowest bubble, and the shooter stands below them."""
        if not self.scrolls:
            return range(self.depth)
        wanted = self.lowest_row + 1 + self.visible_rows // _FREE_SHARE
        end = min(max(wanted, self.visible_rows), self.depth)
        return range(end - self.visible_rows, end)

    def colors(self) -> Sequence[str]:
        return self.masks.colors

    def exposed(self) -> Bits:
        """The bubbles that have an empty cell beside them. No shot can touch any other."""
        return self.filled & self.layout.grown(self.layout.all & ~self.filled)

    def clusters(self) -> Iterator[set[Cell]]:
        """Each group of touching bubbles that match each other. Wild ones are left out."""
        for color in COLORS:
            left = self.masks.matching(color) & ~self.masks.wild
            while left:
                cluster = self.layout.flood(left & -left, left)
                left &= ~cluster
                yield set(self.layout.cells_of(cluster))

    def floating(self) -> list[Cell]:
        """The cells of the bubbles that hang from nothing, in reading order."""
        return self.layout.cells_of(self.masks.floating(self.filled))

    def impact(self, cell: Cell, token: str) -> Impact:
        """What would happen if the bubble `token` stuck in the empty `cell`."""
        if color := color_of(token):
            return resolve(self.masks, self.layout.bit[cell], color)
        with_shot = self.copy()
        with_shot.put(cell, token)
        return resolve(with_shot.masks, self.layout.bit[cell], None)

    def aftermath(self, cell: Cell, color: str) -> tuple[list[Cell], list[Cell]]:
        """What would pop or break, and what would then fall, if a bubble of `color` stuck in `cell`."""
        impact = self.impact(cell, color)
        return self.layout.cells_of(impact.popped | impact.broken), self.layout.cells_of(impact.fallen)

    def put(self, cell: Cell, token: str) -> None:
        if cell in self._bubbles:
            self._remove(cell)
        bit = self.layout.bit[cell]
        self._bubbles[cell] = token
        self._cells_by_token[token] = self._cells_by_token.get(token, 0) | bit
        self.filled |= bit
        self._masks = None

    def drop(self, cells: Iterable[Cell]) -> tuple[tuple[Cell, str], ...]:
        """Remove bubbles, and return each cell with its token. A large bubble is returned once, at its centre."""
        return tuple([(cell, token) for cell in cells if (token := self._remove(cell)) != PART])

    def _remove(self, cell: Cell) -> str:
        bit, token = self.layout.bit[cell], self._bubbles.pop(cell)
        self.filled ^= bit
        self._cells_by_token[token] ^= bit
        if not self._cells_by_token[token]:
            del self._cells_by_token[token]
        self._masks = None
        return token

    def push(self, row: Sequence[str]) -> None:
        """Move everything straight down under `row`, which is as long as row -1 would be."""
        self.layout = hex_layout(self.width, self.depth, not self.top_shifted)
        places = len(row) + 1
        self.filled <<= places
        self._cells_by_token = {token: cells << places for token, cells in self._cells_by_token.items()}
        self._bubbles = {(x, y + 1): token for (x, y), token in self._bubbles.items()}
        for x, token in enumerate(row):
            self.put((x, 0), token)

    def _paint(self, rows: Sequence[Sequence[str]]) -> None:
        """A large bubble takes the place of the small ones that are painted beneath it, before it or after."""
        layout, large = self.layout, 0
        painted = [((x, y), token) for y, row in enumerate(rows) for x, token in enumerate(row) if token != EMPTY]
        for cell, token in painted:
            special, bit = self.specials.in_token(token), layout.bit[cell]
            if special:
                token = self.specials.fitted(token)
            if not special or special.shape == "one":
                if not bit & large:
                    self.put(cell, token)
            elif (body := special.body(bit, layout)) & large or not special.fits(bit, layout):
                self.misfits.append(cell)
            else:
                large |= body
                for part in layout.cells_of(body):
                    self.put(part, token if part == cell else PART)
