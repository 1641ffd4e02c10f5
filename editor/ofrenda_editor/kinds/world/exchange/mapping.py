"""Turning a foreign map's objects, layers and tiles into the start, spawns, chests, gates and walls.

A subject is `type:T` or `name:N` for objects, `property:P` for those that a property makes block, `objects:LAYER` for
the others, `layer:L`, or `tile:L:ID`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import numpy as np

from ofrenda.diagnostics import OfrendaError, excerpt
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
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK, PICTURE_MASK, split_code
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.guesses import KEEP, START, WALL, has_word
from ofrenda_editor.kinds.world.exchange.mapped_walls import MappedWalls, is_room_round, make_outline
from ofrenda_editor.kinds.world.exchange.taking import REFERRER, PropertyTaker

CLASS = "class"
"""The custom property that holds the class of a layer."""

_PUZZLE_PARTS = (Lever, Plate, Block, Breakable, Hazard, Rule, Timer)
_NODE_TYPES: dict[str, type[WorldObject]] = {"start": PlayerStart, "spawn": EnemySpawn} | {
    kind.__name__.lower(): kind
    for kind in (Chest, Gate, Pickup, Trigger, Exit, Altar, Character, Decoration, *_PUZZLE_PARTS)
}
_ENTITY_LAYER = r"entities|entity|actors|enemies|spawns|entidades|enemigos"
_FEW_TILES = 12
_MOST_NODES_PER_TILE = 5000


def targets(subject: str, project: Project) -> dict[str, str]:
    """What a subject of a map may become, with the words for each."""
    if subject.startswith("layer:"):
        return {KEEP: tr("Tiles"), WALL: tr("Walls")}
    spawns = {f"spawn:{id}": tr("Spawn: {monster}", monster=row.title) for id, row in project.table(MONSTERS).items()}
    kept = tr("Tiles") if subject.startswith("tile:") else tr("Marker")
    return {
        KEEP: kept,
        WALL: tr("Walls"),
        "start": tr("Player start"),
        "chest": tr("Chest"),
        "gate": tr("Gate"),
        "pickup": tr("Pick-up"),
        "trigger": tr("Trigger"),
        "exit": tr("Way out"),
        "altar": tr("Altar"),
        "character": tr("Character"),
        "decoration": tr("Decoration"),
        "lever": tr("Lever"),
        "plate": tr("Plate"),
        "block": tr("Block"),
        "breakable": tr("Clay pot"),
        "hazard": tr("Spikes"),
        "rule": tr("Rule"),
        "timer": tr("Timer"),
        **spawns,
    }


def tile_subject(layer: TileLayer, code: int) -> str:
    return f"tile:{layer.name}:{(code & NUMBER_MASK) - 1}"


def _blocks_by_property(node: Node) -> bool | None:
    """What its own properties say, or else those of the nearest layer or group that it is in."""
    said = (guesses.blocks(each.custom) for each in (node, *node.ancestors()) if each.parent)
    return next((blocks for blocks in said if blocks is not None), None)


def _is_named_for_walls(layer: Node) -> bool:
    groups = [group for group in layer.ancestors() if group.parent]
    classes = (str(each.custom.get(CLASS, "")) for each in (layer, *groups))
    return any(map(guesses.names_walls, (layer.name, *classes))) or any(
        guesses.names_collisions(g.name) for g in groups
    )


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
        self._from_tables = from_tables
        self._settled = settled
        self._from_tiles: dict[Marker, str] = {}
        self._project = draft.as_project()
        self._walls = MappedWalls(world, self._project)
        self._taker = PropertyTaker(self._project, source, draft)
        Scene(world, REFERRER)

    def apply(self) -> None:
        for layer in self._world.find_all(TileLayer):
            if layer not in self._settled:
                self._map_layer(layer)
        markers = [marker for marker in self._world.find_all(Marker) if marker not in self._settled]
        spawn = self._lone_spawn(markers)
        mapped = [(marker, self._target_of(marker, is_start=marker is spawn)) for marker in markers]
        start = next((marker for marker, target in mapped if target == START), self._world.player_start)
        for marker, target in mapped:
            marker.name = _own_name(marker) or marker.kind or marker.type_name
            if target == WALL:
                self._add_wall(marker, start)
            elif target == KEEP and self._tile_blocks(marker) and _blocks_by_property(marker) is not False:
                marker.solid = True
        self._walls.finish()
        self._replace([(marker, target) for marker, target in mapped if target not in (KEEP, WALL)])

    def _target(self, subject: str, guess: str, count: int = 1) -> str:
        target = self._draft.target(subject, guess, count)
        if target not in (known := targets(subject, self._project)):
            message = tr(
                "`{subject}` cannot become `{target}`. Use one of: {known}.",
                subject=excerpt(subject),
                target=excerpt(target),
                known=", ".join(known),
            )
            raise OfrendaError.at(self._source, message)
        return target

    def _guess(self, name: str) -> str:
        return f"spawn:{name.lower()}" if name.lower() in self._project.table(MONSTERS) else guesses.guess_target(name)

    def _map_layer(self, layer: TileLayer) -> None:
        pictures = (
            np.concatenate((layer.tiles.ravel(), np.array([t.code for t in layer.loose], np.uint32))) & PICTURE_MASK
        )
        codes, counts = np.unique(pictures[pictures != 0], return_counts=True)
        used = dict(zip(codes.tolist(), counts.tolist(), strict=True))
        shapes = layer.shapes(self._project)
        kinds = {code: shapes.tile(code).kind for code in used}
        passable = {code for code in used if guesses.blocks(shapes.tile(code).custom) is False}
        is_wall = _blocks_by_property(layer)
        if is_wall is None:
            is_wall = self._is_all_wall(layer, kinds.values())
        subject = f"layer:{layer.name}"
        layer.solid = self._target(subject, WALL if is_wall and not passable else KEEP, sum(used.values())) == WALL
        if is_wall and passable and subject not in self._draft.mapping:
            kinds |= dict.fromkeys(used.keys() - passable, WALL)
        layer.custom = {key: value for key, value in layer.custom.items() if (key, type(value)) != ("solid", bool)}
        is_entities = has_word(_ENTITY_LAYER, layer.name) and len(used) <= _FEW_TILES
        if self._from_tables and not layer.tilesets and (is_entities or (layer.solid and self._has_art())):
            layer.visible = False
        for code, guess in self._tile_guesses(used, kinds, is_entities):
            subject = tile_subject(layer, code)
            if guess != KEEP or len(used) <= _FEW_TILES or subject in self._draft.mapping:
                self._map_tile(layer, code, self._target(subject, guess, used[code]))

    def _is_all_wall(self, layer: TileLayer, kinds: Iterable[str]) -> bool:
        """By its name. It is not where its tiles or its values say which are, or where it is the walls' picture."""
        if any(self._guess(kind) == WALL for kind in kinds):
            return False
        has_values = any(other.name == tr("{name} values", name=layer.name) for other in self._world.children)
        is_named = _is_named_for_walls(layer) or (self._from_tables and has_word("objects", layer.name))
        return is_named and not has_values and not has_word("tops?|shadows?", layer.name)

    def _has_art(self) -> bool:
        return any(layer.tilesets for layer in self._world.find_all(TileLayer))

    def _tile_guesses(
        self, used: dict[int, int], kinds: dict[int, str], is_entities: bool
    ) -> Iterator[tuple[int, str]]:
        """On a layer of entities, the one that stands alone is the hero, and the commonest is the weakest monster."""
        rows = self._project.table(MONSTERS)
        monsters = [id for id, row in rows.items() if row.behaviour == "chase"] or list(rows)
        hero = max((code for code, count in used.items() if count == 1), default=None)
        for rank, (code, _) in enumerate(Counter(used).most_common()):
            by_place = START if code == hero else f"spawn:{monsters[rank % len(monsters)]}"
            by_kind = self._guess(kinds[code])
            yield code, by_place if is_entities and by_kind == KEEP else by_kind

    def _map_tile(self, layer: TileLayer, code: int, target: str) -> None:
        if target == KEEP:
            return
        alone = TileLayer(
            tilesets=layer.tilesets, solid=True, loose=tuple(t for t in layer.loose if t.code & PICTURE_MASK == code)
        )
        alone.parent = self._world
        alone.tiles = np.where(layer.tiles & PICTURE_MASK == code, code, 0)
        cells: Grid = alone.walls(self._project)
        if target == WALL:
            self._walls.cells |= cells
            return
        if alone.tiles.size:
            cells |= alone.tiles != 0  # one with a collision shape makes no wall
        if np.count_nonzero(cells) > _MOST_NODES_PER_TILE:
            raise OfrendaError.at(
                self._source,
                tr(
                    "{name}: one tile cannot become more than {limit} nodes.",
                    name=layer.name,
                    limit=_MOST_NODES_PER_TILE,
                ),
            )
        side = self._world.tile_size
        name = f"{layer.name} {split_code(code)[1] - 1}"
        for row, column in np.argwhere(cells).tolist():
            marker = Marker(
                stable_id("object", layer.id, column, row), name, position=((column + 0.5) * side, (row + 0.5) * side)
            )
            self._from_tiles[marker] = target
            self._world.add(marker)

    def _lone_spawn(self, markers: list[Marker]) -> Marker | None:
        """The one object that is just called Spawn, if nothing else names a hero and it names no monster."""
        spawns = [m for m in markers if guesses.is_only_spawn(m.kind) or guesses.is_only_spawn(_own_name(m))]
        if len(spawns) != 1 or self._world.player_start or START in self._from_tiles.values():
            return None
        (spawn,) = spawns
        chosen = (self._draft.mapping.get(s) for m in markers for s in (f"type:{m.kind}", f"name:{_own_name(m)}"))
        has_hero = START in chosen or any(
            self._guess(name) == START for m in markers for name in (m.kind, _own_name(m))
        )
        says_more = any(name and not guesses.is_only_spawn(name) for name in (spawn.kind, _own_name(spawn)))
        return None if has_hero or says_more or spawn.custom.keys() & {"monster", "count"} else spawn

    def _target_of(self, marker: Marker, *, is_start: bool) -> str:
        """Its name or its type decides. If that says nothing, its properties or its layer may make it a wall."""
        if marker in self._from_tiles:
            return self._from_tiles[marker]
        subject, guess = self._named_subject(marker)
        guess = START if is_start else guess
        said = guesses.said_to_block(marker.custom)
        if subject in self._draft.mapping or guess not in (KEEP, WALL):
            return self._target(subject, guess)
        if said and said[1] != (guess == WALL):
            return self._target(f"property:{said[0]}", WALL) if said[1] else KEEP
        layer = marker.parent or self._world
        by_layer = _blocks_by_property(marker)
        has_extent = any(marker.size) or bool(marker.points)
        is_wall = has_extent and (_is_named_for_walls(layer) if by_layer is None else by_layer)
        if subject and (guess == WALL or not is_wall):
            return self._target(subject, guess)
        by_name = self._guess(layer.name) if has_extent and layer.parent else KEEP
        return self._target(f"objects:{layer.name}", WALL if is_wall else KEEP if by_name == WALL else by_name)

    def _named_subject(self, marker: Marker) -> tuple[str, str]:
        """The subject of its name or its type, if it has either, and what that suggests."""
        name, kind = _own_name(marker), marker.kind
        is_heros_spawn = guesses.is_only_spawn(kind) and self._guess(name) == START
        if name and (not kind or is_heros_spawn or f"name:{name}" in self._draft.mapping):
            return f"name:{name}", self._guess(name)
        # Another game's "Exit" or "Trigger" means something else, so only an export of ours is taken at its word.
        is_ours = kind.lower() in _NODE_TYPES and (self._settled or "present" in marker.custom)
        return kind and f"type:{kind}", kind.lower() if is_ours else self._guess(kind)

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
        for marker, target in mapped:
            kind, _, monster = target.partition(":")
            if kind == START and (has_start or obstacles.is_wall_at(marker.origin)):
                message = tr(
                    "{name} stays a marker: the world has a start already, or this one is in a wall.", name=marker.name
                )
                self._draft.note(self._source, message)
                continue
            has_start |= kind == START
            node = _NODE_TYPES[kind](
                marker.id, marker.name, position=marker.position, **({"monster": monster} if monster else {})
            )
            if isinstance(node, Area) and (kind != "spawn" or "waves" in marker.custom):
                node.size = (min(round(marker.size[0]), 4096), min(round(marker.size[1]), 4096))
            self._take_properties(node, marker)
            assert marker.parent
            node.parent = marker.parent
            marker.parent.children[marker.parent.children.index(marker)] = node

    def _take_properties(self, node: WorldObject, marker: Marker) -> None:
        """Those that fit a property of the node set it. The rest stay as custom ones."""
        own = [key for key in marker.custom if self._taker.has_property(node, key)]
        node.custom = {key: raw for key, raw in marker.custom.items() if key not in own}
        for key in own:
            self._taker.take(node, key, marker.custom[key])
