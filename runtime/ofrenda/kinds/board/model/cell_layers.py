"""What lies on a board's cells besides pieces: blockers, locks and underlay. None of it falls."""

from collections.abc import Iterator

from ofrenda.kinds.board.model.bits import NOTHING, Bits, each, union

BLOCKERS = ("clay", "stone", "web")


class CellLayers:
    __slots__ = ("blocked", "blocked_thrice", "blocked_twice", "locked", "stone", "underlay", "underlay_twice", "webs")

    def __init__(self) -> None:
        self.blocked = self.blocked_twice = self.blocked_thrice = NOTHING  # with at least that many layers
        self.stone = self.webs = NOTHING  # any other blocker is clay
        self.underlay = self.underlay_twice = NOTHING
        self.locked = NOTHING

    def copy(self) -> "CellLayers":
        clone = CellLayers.__new__(CellLayers)
        clone.blocked, clone.blocked_twice, clone.blocked_thrice = self.blocked, self.blocked_twice, self.blocked_thrice
        clone.stone, clone.webs, clone.locked = self.stone, self.webs, self.locked
        clone.underlay, clone.underlay_twice = self.underlay, self.underlay_twice
        return clone

    def _depths(self) -> dict[str, list[Bits]]:
        """For each kind, the cells with at least one layer of it, at least two…"""
        blockers = (self.blocked, self.blocked_twice, self.blocked_thrice)
        return {
            "underlay": [self.underlay, self.underlay_twice],
            "clay": [cells & ~self.stone & ~self.webs for cells in blockers],
            "stone": [cells & self.stone for cells in blockers],
            "web": [self.webs],
            "lock": [self.locked],
        }

    def cells_of(self, kinds: tuple[str, ...]) -> Bits:
        return union(depths[0] for kind, depths in self._depths().items() if kind in kinds)

    def layers(self) -> Iterator[tuple[str, Bits, int]]:
        """(kind, cell, how many layers) for everything here."""
        for kind, depths in self._depths().items():
            for cell in each(depths[0]):
                yield kind, cell, sum(bool(cells & cell) for cells in depths)

    def layers_left(self) -> int:
        blockers = self.blocked.bit_count() + self.blocked_twice.bit_count() + self.blocked_thrice.bit_count()
        return blockers + self.underlay.bit_count() + self.underlay_twice.bit_count() + self.locked.bit_count()

    def strike(self, matched: Bits, blasted: Bits, down: int, counts: dict[str, int]) -> int:
        """Take a layer off all that one step reaches, and add to `counts` what is wholly gone. Returns the layers."""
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
                counts["clay"] += (gone ^ stone ^ webs).bit_count()
                counts["stone"] += stone.bit_count()
                counts["web"] += webs.bit_count()
        return layers
