"""The designer's own patterns, looked for in every colour at once."""

from collections.abc import Iterable
from typing import NamedTuple

from ofrenda.kinds.board.detectors import Stencil
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, ColorStack, Geometry, union


class _Mask(NamedTuple):
    """One turn of a mask, prepared for one shape of board."""

    room: ColorStack
    """Where its top left corner can be."""
    shifts: list[int]
    run: int = 0
    """Where in it a run of three starts, if it has one."""
    rest: tuple[int, ...] = ()
    """The shifts beyond that run."""


class MaskMatcher:
    """Finds the designer's own patterns in every colour at once.

    A mask that contains a run of three can only add cells to a match. It makes no swap legal, so it is looked for
    only where a run is.
    """

    def __init__(self, stencils: Iterable[Stencil], geometry: Geometry) -> None:
        self._geometry = geometry
        self._free: list[_Mask] = []
        self._on_runs: dict[int, list[_Mask]] = {1: [], geometry.stride: []}
        for stencil in stencils:
            room, shifts = stencil.origins(geometry.cells) * geometry.every_color, stencil.shifts
            runs = [(at, step) for step in self._on_runs for at in shifts if {at + step, at + 2 * step} <= {*shifts}]
            if runs:
                at, step = runs[0]
                rest = tuple(shift for shift in shifts if shift not in (at, at + step, at + 2 * step))
                self._on_runs[step].append(_Mask(room, shifts, at, rest))
            else:
                self._free.append(_Mask(room, shifts))

    def matched(self, stack: ColorStack, in_rows: ColorStack, in_columns: ColorStack) -> ColorStack:
        """The pieces that fill a mask. `in_rows` and `in_columns` are those that start a run of three."""
        found = NO_CELLS
        for mask in self._free:
            if origins := _origins(mask.room, stack, mask.shifts):
                found |= union(origins << shift for shift in mask.shifts)
        for starts, step in ((in_rows, 1), (in_columns, self._geometry.stride)):
            if not starts:
                continue
            for room, shifts, run, rest in self._on_runs[step]:
                origins = room & starts >> run
                for shift in rest:  # `_origins`, inlined: a call would double the cost, and bots try every swap
                    if not (origins := origins & stack >> shift):
                        break
                else:
                    found |= union(origins << shift for shift in shifts)
        return found

    def swaps(self, stack: ColorStack, step: int) -> Bits:
        """The first cells of the swaps, `step` bits apart, that would fill a mask without making a run of three."""
        found = NO_CELLS
        for room, shifts, *_ in self._free:
            for shift in shifts:
                gaps = _origins(room, stack, [other for other in shifts if other != shift]) << shift
                if shift + step not in shifts:
                    found |= gaps & stack >> step
                if shift - step not in shifts:
                    found |= gaps >> step & stack
        return found and self._geometry.merge_planes(found)


def _origins(origins: ColorStack, stack: ColorStack, shifts: Iterable[int]) -> ColorStack:
    for shift in shifts:
        if not (origins := origins & stack >> shift):
            break
    return origins
