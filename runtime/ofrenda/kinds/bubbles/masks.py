"""A field's bubbles, sorted into the sets that the rules ask about."""

from collections.abc import Mapping

from ofrenda.kinds.bubbles.layout import Bits, HexLayout, iter_bits
from ofrenda.kinds.bubbles.specials import Special, Specials
from ofrenda.kinds.bubbles.table import HARMS
from ofrenda.kinds.bubbles.tokens import COLORS, RANDOM, WITH_GEMS, color_of

_PLAIN = WITH_GEMS | set(COLORS)


class FieldMasks:
    """The sets of cells of a field at one moment. A large bubble is in a set with all its cells, or with none."""

    def __init__(self, layout: HexLayout, cells_by_token: Mapping[str, Bits], specials: Specials) -> None:
        self.layout = layout
        self.filled: Bits = 0
        self.colored = dict.fromkeys(COLORS + RANDOM, 0)
        """The bubbles of each colour, covered or not."""
        self.covered: Bits = 0
        self.wild: Bits = 0
        self.solid: Bits = 0
        self.floats: Bits = 0
        self.absorbing: Bits = 0
        self.on_last_layer: Bits = 0
        self.harmed_by = dict.fromkeys(HARMS, 0)
        self.blasts: dict[Bits, tuple[Special, str | None]] = {}
        """By the centre of each bubble that has a blast: its type, and its colour."""
        self._large_bodies: list[Bits] = []
        for token, cells in cells_by_token.items():
            self.filled |= cells
            if token[0] in self.colored:
                self.colored[token[0]] |= cells
            if token not in _PLAIN and (special := specials.in_token(token)):
                self._add_special(special, cells, color_of(token), specials.layers_of(token))
        self.colors = [color for color in COLORS if self.colored[color]]
        self.can_react = bool(self.blasts) or any(self.harmed_by.values())
        """Whether a shot can do more than pop a match, and drop what hung from it."""
        self.poppable = self.filled & ~self.solid & ~self.covered
        """The bubbles that a match or a blast takes whole."""

    def _add_special(self, special: Special, cells: Bits, color: str | None, layers: int) -> None:
        if special.blast != "none":
            self.blasts |= dict.fromkeys(iter_bits(cells), (special, color))
        if special.shape != "one":
            bodies = [special.body(centre, self.layout) for centre in iter_bits(cells)]
            self._large_bodies += bodies
            cells = sum(bodies)
        if special.sits == "over":
            self.covered |= cells
        elif special.wild:
            self.wild |= cells
        elif special.sits == "cell":
            self.solid |= cells
        if special.floats:
            self.floats |= cells
        if special.absorbs:
            self.absorbing |= cells
        if layers == 1:
            self.on_last_layer |= cells
        for harm in special.harmed_by:
            self.harmed_by[harm] |= cells

    def matching(self, color: str) -> Bits:
        """The bubbles that a bubble of `color` can match."""
        return self.colored[color] & ~self.covered | self.wild

    def harmed(self, harm: str, reached: Bits) -> Bits:
        """The special bubbles that lose a layer if `harm` reaches those cells."""
        cells = reached & self.harmed_by[harm]
        for body in self._large_bodies:
            if cells & body:
                cells |= body
        return cells

    def floating(self, filled: Bits, broken: Bits = 0) -> Bits:
        """Those of `filled` that would hang from nothing, if they were all that is left.

        The `broken` bubbles no longer float.
        """
        holding = filled & (self.layout.rows[0] | self.floats & ~broken)
        return filled & ~self.layout.flood(holding, filled)
