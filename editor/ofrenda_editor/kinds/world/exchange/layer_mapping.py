"""Turning a foreign map's tile layers into walls, and single tiles into walls or markers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.kinds.world.tiles.codes import PICTURE_MASK, split_code
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.guesses import KEEP, START, WALL, has_word
from ofrenda_editor.kinds.world.exchange.subjects import Subjects, tile_subject

_ENTITY_LAYER = r"entities|entity|actors|enemies|spawns|entidades|enemigos"
_FEW_TILES = 12
_MOST_NODES_PER_TILE = 5000


class LayerMapper:
    """Maps the tile layers of one world."""

    def __init__(self, world: World, project: Project, source: Path, draft: Draft, *, from_tables: bool) -> None:
        self._world = world
        self._project = project
        self._source = source
        self._draft = draft
        self._from_tables = from_tables
        self._subjects = Subjects(project, source, draft)
        self.walls: Grid = np.zeros(world.size[::-1], bool)
        """The cells of the tiles that have become walls."""
        self.markers: dict[Marker, str] = {}
        """Those that it has added for tiles, each with its target."""

    def apply(self, layer: TileLayer) -> None:
        pictures = (
            np.concatenate((layer.tiles.ravel(), np.array([t.code for t in layer.loose], np.uint32))) & PICTURE_MASK
        )
        codes, counts = np.unique(pictures[pictures != 0], return_counts=True)
        used = dict(zip(codes.tolist(), counts.tolist(), strict=True))
        shapes = layer.shapes(self._project)
        kinds = {code: shapes.tile(code).kind for code in used}
        passable = {code for code in used if guesses.blocks(shapes.tile(code).custom) is False}
        is_wall = guesses.blocks_by_property(layer)
        if is_wall is False and any(shapes.collision(code) or code in shapes.solid_codes() for code in used):
            message = tr("{name} is marked not to block, but a tile that blocks does so on any layer.", name=layer.name)
            self._draft.note(self._source, message)
        if is_wall is None:
            is_wall = self._is_all_wall(layer, kinds.values())
        subject = f"layer:{layer.name}"
        layer.solid = (
            self._subjects.target(subject, WALL if is_wall and not passable else KEEP, sum(used.values())) == WALL
        )
        if is_wall and passable and subject not in self._draft.mapping:
            kinds |= dict.fromkeys(used.keys() - passable, WALL)
        layer.custom = {key: value for key, value in layer.custom.items() if (key, type(value)) != ("solid", bool)}
        is_entities = has_word(_ENTITY_LAYER, layer.name) and len(used) <= _FEW_TILES
        if self._from_tables and not layer.tilesets and (is_entities or (layer.solid and self._has_art())):
            layer.visible = False
        for code, guess in self._tile_guesses(used, kinds, is_entities):
            subject = tile_subject(layer, code)
            if guess != KEEP or len(used) <= _FEW_TILES or subject in self._draft.mapping:
                self._map_tile(layer, code, self._subjects.target(subject, guess, used[code]))

    def _is_all_wall(self, layer: TileLayer, kinds: Iterable[str]) -> bool:
        """By its name. It is not where its tiles or its values say which are, or where it is the walls' picture."""
        if any(self._subjects.guess(kind) == WALL for kind in kinds):
            return False
        has_values = any(other.name == tr("{name} values", name=layer.name) for other in self._world.children)
        is_named = guesses.is_named_for_walls(layer) or (self._from_tables and has_word("objects", layer.name))
        return is_named and not has_values and not guesses.is_picture_of_walls(layer.name)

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
            by_kind = self._subjects.guess(kinds[code])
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
            self.walls |= cells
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
            self.markers[marker] = target
            self._world.add(marker)
