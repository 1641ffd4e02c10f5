"""Putting imported worlds on the World Map, as their own tool laid them out."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.nodes.placement import Placement, placements
from ofrenda.kinds.world.root import World
from ofrenda.scene.properties import MAX_COORDINATE
from ofrenda_editor.exchange.importing.draft import Draft

GAP = 4
"""In tiles, between worlds that must not join."""


class MapPlace(NamedTuple):
    """Where a world lay in the tool that it comes from."""

    world: World
    corner: Vector
    floor: int = 0

    @property
    def box(self) -> Box:
        return self.world.box.moved(*self.corner)


def put_on_map(layout: Sequence[MapPlace], draft: Draft, source: object) -> None:
    """The worlds are in the draft already. If any would touch a world that is on the map, all go below the rest."""
    if not layout:
        return
    down = _distance_down(layout, draft)
    corners = [(float(place.corner[0]), float(place.corner[1] + down)) for place in layout]
    if max(abs(n) for corner in corners for n in corner) > MAX_COORDINATE:
        draft.note(source, tr("The worlds lie too far out for the map, so they have no place on it."))
        return
    for (world, _, floor), corner in zip(layout, corners, strict=True):
        world.on_map, world.map_position, world.map_floor = True, corner, floor
        draft.update_scene(world)
    paths = [world.scene.path for world, _, _ in layout if world.player_start]
    draft.main_scene = draft.main_scene or next(iter(paths), "")


def _distance_down(layout: Sequence[MapPlace], draft: Draft) -> float:
    """Worlds that were imported before stay where they were put, whatever has been built next to them."""
    before = ((draft.last_imported(place.world.scene.path), place.corner[1]) for place in layout)
    if distances := Counter(last.map_position[1] - y for last, y in before if isinstance(last, World) and last.on_map):
        return max(distances, key=lambda distance: (distances[distance], not distance))
    own = {place.world.scene.path for place in layout}
    taken = [placement for path, placement in placements(draft.as_project()).items() if path not in own]
    is_touching = any(_touches(place, other) for place in layout for other in taken)
    return _distance_to_clear(layout, taken) if is_touching else 0


def _touches(place: MapPlace, other: Placement) -> bool:
    return place.floor == other.floor and place.box.grown(place.world.tile_size).overlaps(other.box)


def _distance_to_clear(layout: Sequence[MapPlace], taken: Sequence[Placement]) -> float:
    gap = GAP * max(place.world.tile_size for place in layout)
    return max(other.box.bottom for other in taken) + gap - min(place.box.top for place in layout)
