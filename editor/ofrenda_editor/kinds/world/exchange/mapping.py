"""Turning a foreign map's objects, layers and tiles into the start, spawns, chests, gates and walls."""

from collections.abc import Collection
from pathlib import Path

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.base import Area, WorldObject
from ofrenda.kinds.world.nodes.dialogue import Character
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.objects import Chest, Decoration, Gate, Pickup, PlayerStart
from ofrenda.kinds.world.nodes.places import Altar, Exit, Trigger
from ofrenda.kinds.world.nodes.puzzles import Block, Breakable, Hazard, Lever, Plate
from ofrenda.kinds.world.nodes.rules import Rule, Timer
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import PICTURE_MASK
from ofrenda.scene.node import Node
from ofrenda.scene.scene import Scene
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.unread import some_of
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.guesses import KEEP, START, WALL
from ofrenda_editor.kinds.world.exchange.layer_mapping import LayerMapper
from ofrenda_editor.kinds.world.exchange.mapped_walls import MappedWalls, is_room_round, make_outline
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER, PropertySetter
from ofrenda_editor.kinds.world.exchange.subjects import Subjects

_PUZZLE_PARTS = (Lever, Plate, Block, Breakable, Hazard, Rule, Timer)
_NODE_TYPES: dict[str, type[WorldObject]] = {"start": PlayerStart, "spawn": EnemySpawn} | {
    kind.__name__.lower(): kind
    for kind in (Chest, Gate, Pickup, Trigger, Exit, Altar, Character, Decoration, *_PUZZLE_PARTS)
}


def _own_name(marker: Marker) -> str:
    return marker.name if marker.name != marker.id else ""


class ObjectMapper:
    """Turns an imported world's markers and tiles into walls and nodes, as the mapping says."""

    def __init__(
        self, world: World, source: Path, draft: Draft, *, from_tables: bool = False, settled: Collection[Node] = ()
    ) -> None:
        """With `from_tables`, layers are named as the pygame tutorial names them, and "Objects" are in the way.

        The `settled` nodes have come back from an export of ours, and are what they were.
        """
        self._world = world
        self._source = source
        self._draft = draft
        self._settled = settled
        self._project = draft.as_project()
        self._subjects = Subjects(self._project, source, draft)
        self._layers = LayerMapper(world, self._project, source, draft, from_tables=from_tables)
        self._walls = MappedWalls(world, self._project)
        self._setter = PropertySetter(self._project, source, draft)
        Scene(world, REFERRER)

    def apply(self) -> None:
        for layer in self._world.find_all(TileLayer):
            if layer not in self._settled:
                self._layers.apply(layer)
        self._walls.cells |= self._layers.walls
        markers = [marker for marker in self._world.find_all(Marker) if marker not in self._settled]
        spawn = self._lone_spawn(markers)
        mapped = [(marker, self._target_of(marker, is_start=marker is spawn)) for marker in markers]
        start = next((marker for marker, target in mapped if target == START), self._world.player_start)
        for marker, target in mapped:
            marker.name = _own_name(marker) or marker.kind or marker.type_name
            if target == WALL:
                self._add_wall(marker, start)
            elif target == KEEP and self._tile_blocks(marker) and guesses.blocks_by_property(marker) is not False:
                marker.solid = True
        self._walls.finish()
        self._replace([(marker, target) for marker, target in mapped if target not in (KEEP, WALL)])

    def _lone_spawn(self, markers: list[Marker]) -> Marker | None:
        """The one object that is just called Spawn, if nothing else names a hero and it names no monster."""
        spawns = [m for m in markers if guesses.is_only_spawn(m.kind) or guesses.is_only_spawn(_own_name(m))]
        if len(spawns) != 1 or self._world.player_start or START in self._layers.markers.values():
            return None
        (spawn,) = spawns
        chosen = (self._draft.mapping.get(s) for m in markers for s in (f"type:{m.kind}", f"name:{_own_name(m)}"))
        has_hero = START in chosen or any(
            self._subjects.guess(name) == START for m in markers for name in (m.kind, _own_name(m))
        )
        says_more = any(name and not guesses.is_only_spawn(name) for name in (spawn.kind, _own_name(spawn)))
        return None if has_hero or says_more or spawn.custom.keys() & {"monster", "count"} else spawn

    def _target_of(self, marker: Marker, *, is_start: bool) -> str:
        """Its name or its type decides. If that says nothing, its properties or its layer may make it a wall."""
        if marker in self._layers.markers:
            return self._layers.markers[marker]
        subject, guess = self._named_subject(marker)
        guess = START if is_start else guess
        said = guesses.said_to_block(marker.custom)
        layer = marker.parent or self._world
        by_layer = guesses.blocks_by_property(marker)
        has_extent = any(marker.size) or bool(marker.points)
        is_wall = has_extent and (guesses.is_named_for_walls(layer) if by_layer is None else by_layer)
        if is_wall and not (marker.kind or is_start) and guess != WALL and guesses.is_only_described(marker.name):
            guess = KEEP
        if subject in self._draft.mapping or guess not in (KEEP, WALL):
            return self._subjects.target(subject, guess)
        if said and said[1] != (guess == WALL):
            return self._subjects.target(f"property:{said[0]}", WALL) if said[1] else KEEP
        if subject and (guess == WALL or not is_wall):
            return self._subjects.target(subject, guess)
        if is_wall:
            return self._subjects.target(f"objects:{layer.name}", WALL)
        by_name = self._subjects.guess(layer.name) if has_extent and layer.parent else KEEP
        return self._subjects.target(f"objects:{layer.name}", KEEP if by_name == WALL else by_name)

    def _named_subject(self, marker: Marker) -> tuple[str, str]:
        """The subject of its name or its type, if it has either, and what that suggests."""
        name, kind = _own_name(marker), marker.kind
        is_heros_spawn = guesses.is_only_spawn(kind) and self._subjects.guess(name) == START
        if name and (not kind or is_heros_spawn or f"name:{name}" in self._draft.mapping):
            return f"name:{name}", self._subjects.guess(name)
        # Another game's "Exit" or "Trigger" means something else, so only an export of ours is taken at its word.
        is_ours = kind.lower() in _NODE_TYPES and (self._settled or "present" in marker.custom)
        return kind and f"type:{kind}", kind.lower() if is_ours else self._subjects.guess(kind)

    def _tile_blocks(self, marker: Marker) -> bool:
        if not marker.tile:
            return False
        shapes = marker.shapes(self._project)
        return bool(shapes.collision(marker.tile)) or marker.tile & PICTURE_MASK in shapes.solid_codes()

    def _add_wall(self, marker: Marker, start: Node | None) -> None:
        if start and is_room_round(marker, start.origin):
            make_outline(marker)
            self._draft.note(self._source, tr("{name} holds the start, so only its outline blocks.", name=marker.name))
        self._walls.add_shape(marker)

    def _replace(self, mapped: list[tuple[Marker, str]]) -> None:
        obstacles = self._world.obstacles(self._project)
        has_start = bool(self._world.player_start)
        pictured = set()
        for marker, target in mapped:
            kind, _, monster = target.partition(":")
            if kind == START and (has_start or obstacles.is_wall_at(marker.origin)):
                message = tr(
                    "{name} stays a marker: the world has a start already, or this one is in a wall.", name=marker.name
                )
                self._draft.note(self._source, message)
                continue
            has_start |= kind == START
            if marker.tile:
                pictured.add(marker.name)
            node = _NODE_TYPES[kind](
                marker.id, marker.name, position=marker.position, **({"monster": monster} if monster else {})
            )
            if isinstance(node, Area) and (kind != "spawn" or "waves" in marker.custom):
                node.put("size", tuple(min(round(side), Area.size.high) for side in marker.size))
            self._take_properties(node, marker)
            assert marker.parent
            node.parent = marker.parent
            marker.parent.children[marker.parent.children.index(marker)] = node
        if pictured:
            message = tr("{name}: its tile gives way to the look of what it becomes.", name=some_of(sorted(pictured)))
            self._draft.note(self._source, message)

    def _take_properties(self, node: WorldObject, marker: Marker) -> None:
        """Those that fit a property of the node set it. The rest stay as custom ones."""
        own = [key for key in marker.custom if self._setter.has_property(node, key)]
        node.custom = {key: raw for key, raw in marker.custom.items() if key not in own}
        for key in own:
            self._setter.set(node, key, marker.custom[key])
