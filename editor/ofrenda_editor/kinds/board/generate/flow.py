"""Laying offerings, belts, portals, walls and spawners on a sketch."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.board.model.tokens import OFFERING, RANDOM
from ofrenda.kinds.board.nodes.exits import ExitLayer
from ofrenda.kinds.board.nodes.flow_layers import ConveyorLayer, WallLayer
from ofrenda.kinds.board.nodes.layers import MARK, NO_MARK
from ofrenda.kinds.board.nodes.portals import PORTALS, PortalLayer
from ofrenda.kinds.board.nodes.spawners import Spawner
from ofrenda_editor.kinds.board.generate.mechanic import Mechanic
from ofrenda_editor.kinds.board.generate.sketch import NoRoomError, Sketch
from ofrenda_editor.kinds.board.generate.symmetry import Mask


def _in_lanes(sketch: Sketch, cells: Mask, lanes: list[int]) -> Mask:
    """Those of `cells` that are in these lanes of falling pieces, counted from either side."""
    chosen = np.zeros_like(cells)
    sketch.upright(chosen)[:, [*lanes, *(-1 - lane for lane in lanes)]] = True
    return chosen & cells


def _some_entries(sketch: Sketch, pairs: int) -> Mask:
    """Free cells at which pieces enter, away from the sides, where little is ever matched."""
    lanes = range(1, (sketch.upright(sketch.cells).shape[1] + 1) // 2)
    entries = _in_lanes(sketch, sketch.ends(), sketch.rng.sample(lanes, min(pairs, len(lanes))))
    if (entries & ~sketch.room("piece")).any():
        raise NoRoomError
    return entries


class Offerings(Mechanic):
    """Offerings at the top, and exits along the bottom."""

    id, icon, paint_order, teaching_order = "+offerings", "gift", 7, 2

    def __init__(self) -> None:
        self.title = tr("Offerings")

    def paint(self, sketch: Sketch, share: float) -> None:
        starts = _some_entries(sketch, 2 if sketch.density * share > 0.45 else 1)
        sketch.grid[starts] = OFFERING
        sketch.taken("piece")[starts] = True
        sketch.layer(ExitLayer)[sketch.ends(bottom=True) & sketch.unpinned & ~sketch.marked(PortalLayer)] = MARK


class Spawners(Mechanic):
    """Spawners like one of the example's."""

    id, icon, paint_order, teaching_order = "+spawners", Spawner.icon, 8, 7

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.title = tr("Spawner")
        self._values = values

    def paint(self, sketch: Sketch, share: float) -> None:
        sketch.layer(Spawner, **self._values)[_some_entries(sketch, 1)] = MARK


class Portals(Mechanic):
    """What falls out of some lanes comes in again at the top of others."""

    id, icon, paint_order, teaching_order = "+portals", PortalLayer.icon, 6, 8

    def __init__(self) -> None:
        self.title = tr("Portals")

    def paint(self, sketch: Sketch, share: float) -> None:
        half = sketch.upright(sketch.cells).shape[1] // 2
        count = sketch.rng.randint(1, min(2, half // 2))
        lanes = list(range(half))[:: sketch.rng.choice((1, -1))]
        grid = sketch.layer(PortalLayer)
        for letter, source, sink in zip(PORTALS, lanes[-count:], lanes[:count], strict=False):
            entrances = _in_lanes(sketch, sketch.ends(bottom=True), [source])
            ways_out = _in_lanes(sketch, sketch.ends(), [sink])
            if ((entrances | ways_out) & ~sketch.room("cell")).any():
                raise NoRoomError
            grid[entrances], grid[ways_out] = letter, letter.lower()


class Conveyors(Mechanic):
    """A loop round the middle, or straight belts that wrap."""

    id, icon, paint_order, teaching_order = "+conveyors", ConveyorLayer.icon, 3, 5
    is_slight = False

    def __init__(self) -> None:
        self.title = tr("Conveyors")

    def paint(self, sketch: Sketch, share: float) -> None:
        is_loop = sketch.rng.random() < 0.5
        grid = sketch.layer(ConveyorLayer, wraps=not is_loop)
        height, width = grid.shape
        top = sketch.rng.randint(1, (height - 2) // 2)
        bottom = height - 1 - top
        if is_loop:
            left = sketch.rng.randint(1, (width - 2) // 2)
            right = width - 1 - left
            grid[top, left:right], grid[top:bottom, right] = ">", "v"
            grid[bottom, left + 1 : right + 1], grid[top + 1 : bottom + 1, left] = "<", "^"
        else:
            grid[top, sketch.cells[top]], grid[bottom, sketch.cells[bottom]] = ">", "<"
        belts = grid != NO_MARK
        is_broken = not is_loop and any(
            np.diff(np.flatnonzero(belts[row])).max(initial=0) != 1 for row in (top, bottom)
        )
        if is_broken or (belts & ~sketch.room("cell")).any():
            raise NoRoomError
        sketch.taken("cell")[belts] = True


class Walls(Mechanic):
    """Partitions, shelves, or both."""

    id, icon, paint_order, teaching_order = "+walls", WallLayer.icon, 9, 6.5

    def __init__(self) -> None:
        self.title = tr("Walls")

    def paint(self, sketch: Sketch, share: float) -> None:
        rng, (height, width) = sketch.rng, sketch.cells.shape
        rights, bottoms = np.zeros((height, width - 1), bool), np.zeros((height - 1, width), bool)
        x, y = rng.randint(1, width // 2 - 1), rng.randint(height // 2, height - 2)
        has_partitions, has_shelves = rng.choice(((True, False), (False, True), (True, True)))
        rights[max(1, y - rng.randint(2, 3)) : y + 1, x] = has_partitions
        bottoms[y, x - 1 : x + 1] = has_shelves
        rights, bottoms = sketch.symmetry.completed(rights), sketch.symmetry.completed(bottoms)
        free = sketch.unpinned & (sketch.grid == RANDOM) & ~sketch.taken("cell")
        if (rights & ~(free[:, :-1] & free[:, 1:])).any() or (bottoms & ~(free[:-1] & free[1:])).any():
            raise NoRoomError
        grid = sketch.layer(WallLayer)
        grid[:, :-1][rights] = "r"
        grid[:-1][bottoms] = np.where(grid[:-1][bottoms] == "r", "rb", "b").tolist()
