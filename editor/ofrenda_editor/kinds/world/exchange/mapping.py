"""Turning a foreign map's objects, layers and tiles into the start, spawns, chests, gates and walls.

A subject is `type:T` or `name:N` for objects, `objects:LAYER` for those with neither, `layer:L`, or `tile:L:ID`.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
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
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK, PICTURE_MASK, split_code, tile_code
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue, ListOf
from ofrenda.scene.scene import Scene
from ofrenda_editor.exchange.importing.draft import Draft, stable_id

KEEP = "keep"
WALL = "wall"
MAPPED_WALLS = stable_id("walls")
"""The id of the hidden layer that holds the walls which tiles and objects have become."""

_PUZZLE_PARTS = (Lever, Plate, Block, Breakable, Hazard, Rule, Timer)
_NODE_TYPES: dict[str, type[WorldObject]] = {"start": PlayerStart, "spawn": EnemySpawn} | {
    kind.__name__.lower(): kind
    for kind in (Chest, Gate, Pickup, Trigger, Exit, Altar, Character, Decoration, *_PUZZLE_PARTS)
}
_GUESSES = {
    "start": r"player|hero|start|jugador|heroe|inicio",
    WALL: r"walls?|collisions?|colliders?|solids?|blocks?|obstacles?|boundary|muros?|pared(es)?|colision(es)?",
    "chest": r"chests?|treasure|cofres?",
    "gate": r"gate|reja",
    "spawn:calaca": r"enemy|enemies|monsters?|mobs?|zombies?|spawn(er)?|skeleton|enemigos?|monstruos?",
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


def _has_word(pattern: str, name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z]+", " ", name).lower().split()
    return any(re.fullmatch(pattern, word) for word in words)


class ObjectMapper:
    """Turns an imported world's markers and tiles into walls and nodes, as the mapping says."""

    def __init__(self, world: World, source: Path, draft: Draft, *, from_tables: bool = False) -> None:
        """With `from_tables`, layers are named as the pygame tutorial names them, and "Objects" are in the way."""
        self._world = world
        self._source = source
        self._draft = draft
        self._from_tables = from_tables
        self._walls = np.zeros(world.size[::-1], np.uint32)
        self._from_tiles: dict[Marker, str] = {}
        self._project = draft.as_project()
        Scene(world, "worlds/")  # where its references will count from

    def apply(self) -> None:
        world = self._world
        for layer in world.find_all(TileLayer):
            self._map_layer(layer)
        markers = [(marker, self._target_of(marker)) for marker in world.find_all(Marker)]
        for marker, target in markers:
            marker.name = marker.name if marker.name not in ("", marker.id) else marker.kind or marker.type_name
            if target == WALL:
                self._add_wall(marker)
        if self._walls.any():
            world.add(TileLayer(MAPPED_WALLS, tr("Mapped walls"), solid=True, visible=False, tiles=self._walls))
        self._replace([(marker, target) for marker, target in markers if target not in (KEEP, WALL)])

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

    def _guess(self, *names: str) -> str:
        for name in filter(None, names):
            if name.lower() in self._project.table(MONSTERS):
                return f"spawn:{name.lower()}"
            if target := next((target for target, pattern in _GUESSES.items() if _has_word(pattern, name)), None):
                return target
        return KEEP

    def _map_layer(self, layer: TileLayer) -> None:
        pictures = (
            np.concatenate((layer.tiles.ravel(), np.array([t.code for t in layer.loose], np.uint32))) & PICTURE_MASK
        )
        codes, counts = np.unique(pictures[pictures != 0], return_counts=True)
        used = dict(zip(codes.tolist(), counts.tolist(), strict=True))
        tilesets = layer.shapes(self._project).tilesets
        kinds = {
            tile_code(n, i): tile.kind for i, t in enumerate(tilesets) if t for n, tile in t.tiles.items() if tile.kind
        }
        # A layer is not all wall where its values say which are, or where it is only the walls' picture.
        by_value = any(self._guess(kinds.get(code, "")) == WALL for code in used) or _has_word(
            "tops?|shadows?", layer.name
        )
        has_values = any(other.name == tr("{name} values", name=layer.name) for other in self._world.children)
        named = _has_word(_GUESSES[WALL], layer.name) or (self._from_tables and _has_word("objects", layer.name))
        is_wall = layer.custom.get("solid", named and not by_value and not has_values) is True
        layer.solid = self._target(f"layer:{layer.name}", WALL if is_wall else KEEP, sum(used.values())) == WALL
        layer.custom = {key: value for key, value in layer.custom.items() if (key, type(value)) != ("solid", bool)}
        is_entities = _has_word(_ENTITY_LAYER, layer.name) and len(used) <= _FEW_TILES
        if self._from_tables and not layer.tilesets and (is_entities or (layer.solid and self._has_art())):
            layer.visible = False
        for code, guess in self._tile_guesses(used, kinds, is_entities):
            subject = tile_subject(layer, code)
            if guess != KEEP or len(used) <= _FEW_TILES or subject in self._draft.mapping:
                self._map_tile(layer, code, self._target(subject, guess, used[code]))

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
            by_place = "start" if code == hero else f"spawn:{monsters[rank % len(monsters)]}"
            by_kind = self._guess(kinds.get(code, ""))
            yield code, by_place if is_entities and by_kind == KEEP else by_kind

    def _map_tile(self, layer: TileLayer, code: int, target: str) -> None:
        if target == KEEP:
            return
        alone = TileLayer(
            tilesets=layer.tilesets, solid=True, loose=tuple(t for t in layer.loose if t.code & PICTURE_MASK == code)
        )
        alone.parent = self._world
        alone.tiles = np.where(layer.tiles & PICTURE_MASK == code, 1, 0)
        cells: Grid = alone.walls(self._project)
        if target == WALL:
            self._walls |= cells
            return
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

    def _target_of(self, marker: Marker) -> str:
        if marker in self._from_tiles:
            return self._from_tiles[marker]
        name = marker.name if marker.name != marker.id else ""
        layer = marker.parent.name if marker.parent else ""
        if name and (not marker.kind or f"name:{name}" in self._draft.mapping):
            return self._target(f"name:{name}", self._guess(name))
        if marker.kind:
            # Another game's "Exit" or "Trigger" means something else, so only an export of ours is taken at its word.
            is_ours = marker.kind.lower() in _NODE_TYPES and "present" in marker.custom
            return self._target(f"type:{marker.kind}", marker.kind.lower() if is_ours else self._guess(marker.kind))
        return self._target(f"objects:{layer}", self._guess(layer) if any(marker.size) or marker.points else KEEP)

    def _add_wall(self, marker: Marker) -> None:
        """The cells whose centres it covers; one that is thinner than a cell still blocks one."""
        side, (x, y), (width, height) = self._world.tile_size, marker.origin, marker.size
        corners = np.array(
            marker.points
            or [(-width / 2, -height / 2), (width / 2, height / 2), (width / 2, -height / 2), (-width / 2, height / 2)]
        )
        if marker.rotation or marker.shape != "rectangle":
            self._draft.note(self._source, tr("A wall that is not an upright rectangle blocks the whole box round it."))
        cos, sin = math.cos(math.radians(marker.rotation)), math.sin(math.radians(marker.rotation))
        corners = (corners @ [[cos, sin], [-sin, cos]] + (x, y)) / side
        low, high = np.floor(corners.min(axis=0) + 0.5), np.floor(corners.max(axis=0) + 0.5)
        thin = high <= low
        low[thin] = np.floor(corners.mean(axis=0))[thin]
        (left, top), (right, bottom) = np.maximum([low, np.maximum(high, low + 1)], 0).astype(int)
        self._walls[top:bottom, left:right] = 1

    def _replace(self, mapped: list[tuple[Marker, str]]) -> None:
        obstacles = self._world.obstacles(self._project)
        has_start = False
        for marker, target in mapped:
            kind, _, monster = target.partition(":")
            if kind == "start" and (has_start or obstacles.is_wall_at(marker.origin)):
                message = tr(
                    "{name} stays a marker: the world has a start already, or this one is in a wall.", name=marker.name
                )
                self._draft.note(self._source, message)
                continue
            has_start |= kind == "start"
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
        node.custom = dict(marker.custom)
        for key, raw in marker.custom.items():
            if key in node.properties and key not in ("position", "custom"):
                declared = node.properties[key]
                with suppress(BadValue):
                    value = declared.read(
                        raw.replace(",", " ").split() if isinstance(declared, ListOf) and isinstance(raw, str) else raw
                    )
                    if not any(declared.broken_references(value, self._project, "")):
                        node.values[key] = value
                        del node.custom[key]
                if key in node.custom:
                    message = tr(
                        "{name}: its `{key}` does not fit the type {type}, and is kept as a custom property.",
                        name=node.name,
                        key=key,
                        type=node.type_name,
                    )
                    self._draft.note(self._source, message)
