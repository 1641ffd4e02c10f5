"""What blockers are worth to the built-in bots. Values are in pieces, as in `bots`."""

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.model.board import Board, swapped
from ofrenda.kinds.board.model.cell_layers import CellLayers

_LAYER = 2
"""A layer off a blocker that no goal asks for."""
_COUNTDOWN = 90
"""A layer off a blocker with one move left to run. With two it is worth half, and so on."""


class BlockerJudge:
    """Judges what each move on one board does to its blockers, before anything falls."""

    def __init__(self, board: Board, cell_layers: CellLayers) -> None:
        self._neighbours = board.geometry.neighbours
        self._loose, self._blastable = cell_layers.loose, cell_layers.blastable
        self._useful = cell_layers.obstacles & ~_idle(cell_layers)
        self.clearable = board.filled & ~cell_layers.obstacles
        self.yielding = board.geometry.cells & ~cell_layers.obstacles
        """The cells where any hit counts, since no blocker there is particular about what harms it."""
        on: dict[int | None, Bits] = {}  # the cells, by the colour that harms them
        beside: dict[int | None, Bits] = {}
        for blockers in cell_layers.sets.values():
            kind, cells = blockers.kind, cell_layers.exposed(blockers)
            on[kind.color] = on.get(kind.color, NO_CELLS) | (cells if kind.harmed_on else NO_CELLS)
            beside[kind.color] = beside.get(kind.color, NO_CELLS) | (cells if kind.harmed_beside else NO_CELLS)
            if kind.harms and not (kind.harmed_on and kind.harmed_by_blast and kind.color is None):
                self.yielding &= ~cells
        self._by_color = [(None if color is None else board.of_color(color), on[color], beside[color]) for color in on]
        self._urgent = [
            (cell_layers.sets[id].area(corner), _COUNTDOWN / max(left, 1))
            for id, corner, left in cell_layers.countdowns()
        ]

    def harmed(self, both: Bits, matched: Bits, blasted: Bits) -> Bits:
        """The blockers that swapping the cells `both` would harm, at the cells where they are before it."""
        moves_one = both & self._loose
        harmed = (swapped(blasted, both) if moves_one else blasted) & self._blastable
        for pieces, on, beside in self._by_color:
            harming = matched if pieces is None else matched & swapped(pieces, both)
            harmed |= harming & on
            if beside:
                near = self._neighbours(harming) & ~harming
                harmed |= (swapped(near, both) if moves_one else near) & beside
        return harmed

    def value(self, harmed: Bits) -> float:
        """What that is worth, whatever the goals."""
        value: float = _LAYER * (harmed & self._useful).bit_count()
        for cells, worth in self._urgent:
            if harmed & cells:
                value += worth
        return value


def _idle(cell_layers: CellLayers) -> Bits:
    """The cells of endless blockers that give nothing."""
    return cell_layers.cells_of(id for id, kind in cell_layers.kinds.items() if kind.is_endless and not kind.gift)


def burden(cell_layers: CellLayers) -> float:
    """What the blockers on a board take from its value, whatever the goals."""
    total: float = _LAYER * cell_layers.layers_left()
    for id, corner, left in cell_layers.countdowns():
        total += _COUNTDOWN * cell_layers.sets[id].layers_in(corner) / max(left, 1)
    return total
