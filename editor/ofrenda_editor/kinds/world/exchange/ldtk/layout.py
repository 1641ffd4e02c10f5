"""Where the levels of an LDtk project lie."""

from collections.abc import Iterator, Sequence

from ofrenda.kinds.world.root import World
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.layouts import GAP, MapPlace

_FARTHEST = 1e9


def read_layout(owner: SourceObject, levels: Sequence[tuple[SourceObject, World]]) -> list[MapPlace]:
    """Of a project, or of one of its worlds. The levels of a linear layout are set in a line, apart."""
    if not (layout := owner.text("worldLayout")) or len(levels) < 2:
        return []
    if layout.startswith("Linear"):
        return list(_in_line([world for _, world in levels], is_vertical=layout == "LinearVertical"))
    return [_place(level, world) for level, world in levels]


def _place(level: SourceObject, world: World) -> MapPlace:
    x, y, depth = (level.whole(key, 0, -_FARTHEST, _FARTHEST) for key in ("worldX", "worldY", "worldDepth"))
    return MapPlace(world, (x, y), min(max(depth, World.map_floor.low), World.map_floor.high))


def _in_line(worlds: Sequence[World], *, is_vertical: bool) -> Iterator[MapPlace]:
    along = 0
    for world in worlds:
        yield MapPlace(world, (0, along) if is_vertical else (along, 0))
        along += (world.size[is_vertical] + GAP) * world.tile_size
