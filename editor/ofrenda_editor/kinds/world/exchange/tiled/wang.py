"""Between Tiled's Wang sets and terrains. Both count a tile's edges and corners clockwise from the top."""

from collections.abc import Iterator, Mapping
from typing import Any

from ofrenda.i18n import localize
from ofrenda.kinds.world.tiles.codes import GREYBOX
from ofrenda.kinds.world.tiles.tilesets import OpenTileset


def terrains_of(wang_set: Mapping[str, Any]) -> Iterator[tuple[int, str, int]]:
    """Each tile's number, terrain and joins. Where two colours meet on a tile, it is a piece of the later one."""
    colors = [color for color in _list(wang_set.get("colors")) if isinstance(color, dict)]
    for tile in (tile for tile in _list(wang_set.get("wangtiles")) if isinstance(tile, dict)):
        given = tile.get("wangid")
        words = [str(tile.get("tileid")), *map(str, given.split(",") if isinstance(given, str) else _list(given))]
        if len(words) != 9 or not all(word.isascii() and word.isdigit() and len(word) < 7 for word in words):
            continue
        number, *sides = map(int, words)
        if 0 < (color := max(sides)) <= len(colors):
            own = [side == color for side in sides]
            if not any(sides[::2]):  # a set of corners: an edge goes on where either of its corners does
                own[::2] = [own[n - 1] or own[n + 1] for n in range(0, 8, 2)]
            name = " ".join(
                filter(None, (str(wang_set.get("name") or ""), str(colors[color - 1].get("name") or color)))
            )
            yield number + 1, name, sum(joined << bit for bit, joined in enumerate(own))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def wang_set_of(opened: OpenTileset) -> dict[str, Any]:
    terrains = opened.terrains()
    colors = [
        {
            "name": localize(opened.tileset.terrains.get(id, id)),
            "color": GREYBOX[n % len(GREYBOX)],
            "tile": min(tiles) - 1,
            "probability": 1,
        }
        for n, (id, tiles) in enumerate(terrains.items())
    ]
    tiles = [
        {"tileid": number - 1, "wangid": [color * (tile.joins >> bit & 1) for bit in range(8)]}
        for color, members in enumerate(terrains.values(), 1)
        for number, tile in members.items()
        if tile.joins
    ]
    return {"name": "", "type": "mixed", "tile": -1, "colors": colors, "wangtiles": tiles}
