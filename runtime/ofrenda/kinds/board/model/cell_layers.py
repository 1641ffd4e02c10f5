"""What lies on a board's cells besides pieces: blockers, locks and underlay. None of it falls."""

from collections.abc import Iterator

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union

BLOCKERS = ("clay", "stone", "web")


class CellLayers:
    """The blockers, locks and underlay of a board, as one set of cells for each kind and depth."""

    __slots__ = (
        "blocked",
        "blocked_thrice",
        "blocked_twice",
        "locked",
        "named",
        "stone",
        "underlay",
        "underlay_twice",
        "webs",
    )

    def __init__(self) -> None:
        self.blocked = self.blocked_twice = self.blocked_thrice = NO_CELLS  # with at least that many layers
        self.stone = self.webs = NO_CELLS  # any other blocker is clay
        self.underlay = self.underlay_twice = NO_CELLS
        self.locked = NO_CELLS
        self.named: dict[str, Bits] = {}
        """Blockers that break as clay or stone does, but have a name of their own. Copies share it: replace it."""

    def copy(self) -> "CellLayers":
        clone = CellLayers.__new__(CellLayers)
        clone.blocked, clone.blocked_twice, clone.blocked_thrice = self.blocked, self.blocked_twice, self.blocked_thrice
        clone.stone, clone.webs, clone.locked = self.stone, self.webs, self.locked
        clone.underlay, clone.underlay_twice = self.underlay, self.underlay_twice
        clone.named = self.named
        return clone

    def add_blockers(self, kind: str, cells: Bits, layers: int = 1, *, needs_power: bool = False) -> None:
        """Block `cells` with one to three layers. A match beside one breaks it, unless it `needs_power`."""
        if not 1 <= layers <= 3:
            raise ValueError(f"A blocker has 1 to 3 layers, and `{kind}` asks for {layers}.")
        self.blocked |= cells
        if layers >= 2:
            self.blocked_twice |= cells
        if layers == 3:
            self.blocked_thrice |= cells
        if needs_power:
            self.stone |= cells
        if kind == "web":
            self.webs |= cells
        elif kind not in BLOCKERS:
            others = {name: taken & ~cells for name, taken in self.named.items()}
            self.named = others | {kind: self.named.get(kind, NO_CELLS) | cells}
        # Where layers overlap, a web gives way to anything tougher.
        self.webs &= ~(self.stone | self.blocked_twice | union(self.named.values()))

    def _depths(self) -> dict[str, list[Bits]]:
        """For each kind, the cells with at least one layer of it, at least two…"""
        blockers = (self.blocked, self.blocked_twice, self.blocked_thrice)
        unnamed = ~union(self.named.values())
        return {
            "underlay": [self.underlay, self.underlay_twice],
            "clay": [cells & unnamed & ~self.stone & ~self.webs for cells in blockers],
            "stone": [cells & unnamed & self.stone for cells in blockers],
            "web": [self.webs],
            "lock": [self.locked],
            **{kind: [cells & own for cells in blockers] for kind, own in self.named.items()},
        }

    def cells_of(self, kinds: tuple[str, ...]) -> Bits:
        return union(depths[0] for kind, depths in self._depths().items() if kind in kinds)

    def entries(self) -> Iterator[tuple[str, Bits, int]]:
        """(kind, cell, how many layers) for everything here."""
        for kind, depths in self._depths().items():
            for cell in iter_bits(depths[0]):
                yield kind, cell, sum(bool(cells & cell) for cells in depths)

    def layers_left(self) -> int:
        blockers = self.blocked.bit_count() + self.blocked_twice.bit_count() + self.blocked_thrice.bit_count()
        return blockers + self.underlay.bit_count() + self.underlay_twice.bit_count() + self.locked.bit_count()

    def damage(self, matched: Bits, blasted: Bits, down: int, counts: dict[str, int]) -> int:
        """Take one layer off all that a step hits, and return how many. `counts` gains what is wholly gone.

        `down` is the board's stride.
        """
        hit, blocked, locked = matched | blasted, self.blocked, self.locked
        layers = 0
        if swept := self.underlay & hit & ~(blocked | locked):
            layers = swept.bit_count()
            gone = swept & ~self.underlay_twice
            self.underlay ^= gone
            self.underlay_twice &= ~swept
            counts["underlay"] += gone.bit_count()
        if opened := locked & hit:
            layers += opened.bit_count()
            self.locked ^= opened
            counts["lock"] += opened.bit_count()
        beside = matched << 1 | matched >> 1 | matched << down | matched >> down
        if struck := blocked & (blasted | beside & ~self.stone):
            layers += struck.bit_count()
            gone = struck & ~self.blocked_twice
            self.blocked_twice ^= self.blocked_twice & struck & ~self.blocked_thrice
            self.blocked_thrice &= ~struck
            if gone:
                stone, webs = gone & self.stone, gone & self.webs
                self.blocked, self.stone, self.webs = blocked ^ gone, self.stone ^ stone, self.webs ^ webs
                if self.named:
                    gone = self._remove_named(gone, counts)
                    stone &= gone
                counts["clay"] += (gone ^ stone ^ webs).bit_count()
                counts["stone"] += stone.bit_count()
                counts["web"] += webs.bit_count()
        return layers

    def _remove_named(self, gone: Bits, counts: dict[str, int]) -> Bits:
        """Count the named blockers in `gone`, and return the rest."""
        for kind, cells in self.named.items():
            counts[kind] += (cells & gone).bit_count()
        rest = gone & ~union(self.named.values())
        self.named = {kind: cells & ~gone for kind, cells in self.named.items()}
        return rest
