"""The blockers on a board, of every kind: those that fill cells or fall, locks, underlay and buried objects."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, ColorStack, Geometry, iter_bits, union
from ofrenda.kinds.board.model.blocker_kind import BlockerGift, BlockerKind, gift_chain, total_counts
from ofrenda.kinds.board.model.blocker_set import BlockerSet


class Roles(NamedTuple):
    """The ids of the kinds that a phase has to look at, so that it passes over the others."""

    growing: tuple[str, ...]
    spreading: tuple[str, ...]
    counting_down: tuple[str, ...]

    @classmethod
    def of(cls, kinds: Collection[BlockerKind]) -> "Roles":
        return cls(
            growing=tuple(kind.id for kind in kinds if kind.grows == "unharmed"),
            spreading=tuple(kind.id for kind in kinds if kind.grows == "cleared"),
            counting_down=tuple(kind.id for kind in kinds if kind.countdown),
        )


class CellLayers:
    """The blockers of a board: a `BlockerSet` for each kind that it has, or that play can bring."""

    __slots__ = (
        "blocked",
        "buried",
        "geometry",
        "harmable",
        "held",
        "kinds",
        "locked",
        "loose",
        "moves_made",
        "roles",
        "sets",
        "underlay",
    )

    def __init__(self, geometry: Geometry, kinds: Iterable[BlockerKind] = ()) -> None:
        self.geometry = geometry
        self.kinds = {kind.id: kind for kind in kinds}
        self.sets = {id: BlockerSet(kind, geometry) for id, kind in self.kinds.items()}
        self.roles = Roles.of(self.kinds.values())
        self.moves_made = 0
        """How far countdowns have run."""
        # The cells of the blockers that sit `cell`, `piece`, `over`, `under` and `buried`. `refresh` works them out.
        self.blocked = self.loose = self.locked = self.underlay = self.buried = NO_CELLS
        self.held = NO_CELLS
        """The cells that nothing moves into or out of: `blocked` and `locked`."""
        self.harmable = NO_CELLS
        """The cells of those that stay where they are, and that something harms."""

    def copy(self) -> "CellLayers":
        clone = CellLayers.__new__(CellLayers)
        clone.geometry, clone.kinds, clone.moves_made = self.geometry, self.kinds, self.moves_made
        clone.sets = {id: blockers.copy() for id, blockers in self.sets.items()}
        clone.blocked, clone.loose, clone.locked = self.blocked, self.loose, self.locked
        clone.underlay, clone.buried = self.underlay, self.buried
        clone.roles, clone.held, clone.harmable = self.roles, self.held, self.harmable
        return clone

    def refresh(self) -> None:
        """To be called once blockers have been removed from a set, or added other than by `add`."""
        self.blocked = self.loose = self.locked = self.underlay = self.buried = self.held = self.harmable = NO_CELLS
        for blockers in self.sets.values():
            self._include(blockers)

    def add(self, blockers: BlockerSet, corners: Bits, moves_made: int) -> None:
        """Add whole blockers to one of the sets."""
        blockers.add(corners, blockers.kind.layers, moves_made)
        self._include(blockers)

    def _include(self, blockers: BlockerSet) -> None:
        kind, cells = blockers.kind, blockers.cells
        match kind.sits:
            case "under":
                self.underlay |= cells
            case "cell":
                self.blocked |= cells
                self.held |= cells
            case "over":
                self.locked |= cells
                self.held |= cells
            case "piece":
                self.loose |= cells
            case "buried":
                self.buried |= cells
        if kind.sits != "piece" and (kind.harmed_on or kind.harmed_beside or kind.harmed_by_blast):
            self.harmable |= cells

    def cells_of(self, ids: Iterable[str]) -> Bits:
        return union(self.sets[id].cells for id in ids if id in self.sets)

    def entries(self) -> Iterator[tuple[str, Bits, int]]:
        """(id, top left cell, how many layers) for everything here."""
        for id, blockers in self.sets.items():
            for corner in iter_bits(blockers.corners):
                yield id, corner, blockers.layers_in(corner)

    def countdowns(self) -> Iterator[tuple[str, Bits, int]]:
        """(id, top left cell, how many moves it may still stand) for each blocker that counts down."""
        for id, blockers in self.sets.items():
            for deadline, corners in blockers.deadlines.items():
                for corner in iter_bits(corners):
                    yield id, corner, max(deadline - self.moves_made, 0)

    def layers_left(self) -> int:
        """The layers of all that can be removed."""
        removable = (blockers for blockers in self.sets.values() if blockers.kind.can_be_removed)
        return sum(blockers.layers_in(blockers.corners) for blockers in removable)

    def underlay_on(self, cells: Bits) -> int:
        """How many layers of underlay cover `cells`."""
        under = (blockers for blockers in self.sets.values() if blockers.kind.sits == "under")
        return sum(blockers.layers_in(blockers.reaching(cells)) for blockers in under)

    def total_counts(self) -> Counter[str]:
        """What goals count once all these are gone, and all the blockers that come of them too."""
        counts: Counter[str] = Counter()
        for id, blockers in self.sets.items():
            for layers, corners in blockers.by_layers.items():
                for counted, each in total_counts(id, layers, self.kinds).items():
                    counts[counted] += corners.bit_count() * each
        return counts

    def gifts(self) -> Iterator[tuple[BlockerGift, float]]:
        """Each gift that play can bring, and how many times at most."""
        for id, blockers in self.sets.items():
            chain = gift_chain(id, self.kinds)
            is_loop = bool(chain[-1].gift and chain[-1].gift.blocker)
            many: float = blockers.corners.bit_count()
            for kind in chain:
                if not (kind.gift and many):
                    break
                if is_loop or kind.is_endless or kind.grows != "never":
                    many = math.inf
                elif kind.gift.at_each_hit:
                    many = blockers.layers_in(blockers.corners) if kind.id == id else many * kind.layers
                yield kind.gift, many

    @property
    def obstacles(self) -> Bits:
        """The cells whose blocker takes a hit in place of a piece, and so shields the underlay there."""
        return self.held | self.loose

    def exposed(self, blockers: BlockerSet) -> Bits:
        """The cells of `blockers` that no other blocker shields."""
        if blockers.kind.sits == "under":
            return blockers.cells & ~self.obstacles
        return blockers.cells & ~self.locked if blockers.kind.sits == "piece" else blockers.cells

    @property
    def blastable(self) -> Bits:
        """The cells at which a blast would hit a blocker."""
        return union(self.exposed(blockers) for blockers in self.sets.values() if blockers.kind.harmed_by_blast)

    def struck(self, matches: ColorStack, matched: Bits, blasted: Bits) -> list[tuple[BlockerSet, Bits]]:
        """The corners of the blockers that a step hits, by kind. `matches` holds the `matched` pieces by colour."""
        geometry = self.geometry
        beside_any = geometry.neighbours(matched)
        near = (matched | blasted | beside_any) & (self.harmable | self.loose)
        if not near:
            return []
        beside_any ^= beside_any & matched
        found = []
        for blockers in self.sets.values():
            if not blockers.cells & near:
                continue
            kind = blockers.kind
            on, beside = matched, beside_any
            if kind.color is not None:
                on &= matches >> kind.color * geometry.plane
                beside = geometry.neighbours(on) & ~on
            cells = blasted if kind.harmed_by_blast else NO_CELLS
            if kind.harmed_on:
                cells |= on
            if kind.harmed_beside:
                cells |= beside
            if cells and (cells := cells & self.exposed(blockers)):
                found.append((blockers, blockers.reaching(cells) & blockers.corners))
        return found

    def move_loose(self, leaving: Bits, moved: Callable[[Bits], Bits]) -> None:
        """Carry the blockers in `leaving` along. `moved` gives the place that any set of pieces goes to."""
        loose = NO_CELLS
        for blockers in self.sets.values():
            if blockers.kind.sits == "piece":
                if blockers.cells & leaving:
                    blockers.move(leaving, moved)
                loose |= blockers.cells
        self.loose = loose

    def remove_loose(self, cells: Bits) -> None:
        for blockers in self.sets.values():
            if blockers.kind.sits == "piece":
                blockers.remove(cells)
        self.loose &= ~cells
