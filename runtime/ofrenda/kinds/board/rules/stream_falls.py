"""How far each piece falls within its stream: by as many cells as there are gaps between it and what stops it.

`fixed` holds the cells that stand still. They cut a stream into stretches.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from operator import lshift, rshift

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, union
from ofrenda.kinds.board.model.memo import MemoCache

Moving = dict[int, Bits]
"""The pieces that move by each distance in bits."""
Jumps = list[tuple[int, Bits]]
"""For 1, 2, 4… cells: that distance in bits, and the cells whose stretch goes on so far."""


class StraightStreams:
    """Streams whose cells all lie `step` bits apart, as in plain columns. They are worked out all at once."""

    def __init__(self, cells: Bits, step: int, length: int, ends: Bits) -> None:
        """`length` is that of the longest, and `ends` holds the last cell of each."""
        self.cells = cells
        self._step, self._length, self._ends = step, length, ends
        self._back = rshift if step > 0 else lshift
        self._jumps = MemoCache(self._find_jumps)

    def add_falls(self, moving: Moving, gaps: Bits, fixed: Bits) -> None:
        """Each round leaves behind the pieces that have only one gap ahead, and the last gap of each stretch."""
        jumps = self._jumps[fixed]
        behind = self._upstream(gaps, jumps)
        falling, distance = behind ^ behind & gaps, 0
        while falling:
            distance += self._step
            gaps &= behind
            behind = gaps and self._upstream(gaps, jumps)
            if landing := falling ^ falling & behind:
                moving[distance] = moving.get(distance, NO_CELLS) | landing
                falling ^= landing

    def _upstream(self, cells: Bits, jumps: Jumps) -> Bits:
        """The cells that have one of `cells` ahead of them in their stretch."""
        back = self._back
        distance, starts = jumps[0]
        found: Bits = back(cells, distance) & starts
        for distance, starts in jumps:
            found |= back(found, distance) & starts
        return found

    def _find_jumps(self, fixed: Bits) -> Jumps:
        free, distance = self.cells & ~fixed, abs(self._step)
        starts = free & self._back(free, distance) & ~self._ends
        jumps = [(distance, starts)]
        while 2 ** len(jumps) < self._length - 1:
            starts &= self._back(starts, distance)
            distance *= 2
            jumps.append((distance, starts))
        return jumps


class WindingStream:
    """A stream that bends, or passes holes or portals. Each arrangement of its gaps is worked out once."""

    def __init__(self, stream: list[Bits]) -> None:
        self.cells = union(stream)
        self._stream = stream
        self._falls = MemoCache(self._find_falls)

    def add_falls(self, moving: Moving, gaps: Bits, fixed: Bits) -> None:
        for distance, pieces in self._falls[gaps, fixed & self.cells]:
            moving[distance] = moving.get(distance, NO_CELLS) | pieces

    def _find_falls(self, state: tuple[Bits, Bits]) -> tuple[tuple[int, Bits], ...]:
        gaps, fixed = state
        moving: Moving = {}
        for stretch in stretches(self._stream, fixed):
            pieces = [cell for cell in stretch if not cell & gaps]
            for start, end in zip(pieces, stretch[len(stretch) - len(pieces) :], strict=True):
                if distance := end.bit_length() - start.bit_length():
                    moving[distance] = moving.get(distance, NO_CELLS) | start
        return tuple(moving.items())


def group_streams(streams: Iterable[list[Bits]]) -> list[StraightStreams | WindingStream]:
    """Those of one cell are left out, since nothing falls within them."""
    groups: list[StraightStreams | WindingStream] = []
    by_step = defaultdict(list)
    for stream in streams:
        steps = {to.bit_length() - cell.bit_length() for cell, to in pairwise(stream)}
        if len(steps) == 1:
            by_step[steps.pop()].append(stream)
        elif steps:
            groups.append(WindingStream(stream))
    for step, alike in by_step.items():
        ends = union(stream[-1] for stream in alike)
        groups.append(StraightStreams(union(map(union, alike)), step, max(map(len, alike)), ends))
    return groups


def stretches(stream: list[Bits], fixed: Bits) -> list[list[Bits]]:
    return [list(cells) for is_free, cells in groupby(stream, lambda cell: not cell & fixed) if is_free]
