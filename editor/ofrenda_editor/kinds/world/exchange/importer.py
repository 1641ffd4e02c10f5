"""Importing worlds from Tiled, LDtk and tables of tile numbers, and items from JSON."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.base import Importer
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sheets import Sheet
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange import csv_layers
from ofrenda_editor.kinds.world.exchange.aseprite.reader import is_aseprite, read_aseprite
from ofrenda_editor.kinds.world.exchange.aseprite_art import ASEPRITE_SUBJECT, ASEPRITE_TARGETS, add_art
from ofrenda_editor.kinds.world.exchange.formats import LAYER_SHEET
from ofrenda_editor.kinds.world.exchange.items import add_items
from ofrenda_editor.kinds.world.exchange.layouts import MapPlace, put_on_map
from ofrenda_editor.kinds.world.exchange.ldtk.project import import_project
from ofrenda_editor.kinds.world.exchange.mapping import ObjectMapper
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter
from ofrenda_editor.kinds.world.exchange.reachability import mark_unreachable
from ofrenda_editor.kinds.world.exchange.subjects import targets
from ofrenda_editor.kinds.world.exchange.tiled.files import read_tiled
from ofrenda_editor.kinds.world.exchange.tiled.offsets import move_walls_with_picture
from ofrenda_editor.kinds.world.exchange.tiled.tilesets import import_tileset
from ofrenda_editor.kinds.world.exchange.tiled.world_file import is_tiled_world, placed_maps
from ofrenda_editor.kinds.world.exchange.tiled_maps import add_foreign_map, add_own_map


class WorldImporter(Importer):
    """Tells which tool a file is from, and passes it to that tool's reader."""

    subjects: ClassVar[Mapping[str, str]] = {
        "type": N_("Objects of type {name}"),
        "name": N_("Objects named {name}"),
        "property": N_("Objects with the property {name}"),
        "objects": N_("Other objects on {name}"),
        "layer": N_("Layer {name}"),
        "tile": N_("Tile {name}"),
        ASEPRITE_SUBJECT: N_("Aseprite file {name}"),
    }

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._pictures = PictureImporter(draft)
        self._sources: dict[World, Path] = {}
        self._maps: dict[Path, MapPlace] = {}
        self._layer_sets: dict[tuple[Path, str], list[tuple[Path, Sheet]]] = defaultdict(list)

    @classmethod
    def targets(cls, subject: str, project: Project) -> dict[str, str]:
        if subject.partition(":")[0] == ASEPRITE_SUBJECT:
            return {target: tr(title) for target, title in ASEPRITE_TARGETS.items()}
        return targets(subject, project)

    def add_file(self, path: Path, data: bytes) -> bool:
        if not is_aseprite(data):
            return False
        add_art(read_aseprite(data, path), self.draft)
        return True

    def add_xml(self, path: Path, text: str) -> bool:
        source = read_tiled(path, text)
        root = re.search(r"<([A-Za-z][\w:-]*)", re.sub(r"(?s)<!--.*?-->", "", text[:20_000]))
        if not (root and root[1] in ("map", "tileset") and "tilewidth" in source):
            return False
        self._add_tiled(source, is_map=root[1] == "map")
        return True

    def add_json(self, path: Path, data: Any) -> bool:
        keys = data.keys() if isinstance(data, dict) else ()
        if "defs" in keys and ("levels" in keys or "worlds" in keys):
            import_project(SourceObject(data, path), self.draft, self._pictures, partial(self._add_world, source=path))
        elif keys and is_tiled_world(source := SourceObject(data, path)):
            self._add_tiled_world(source)
        elif "tilewidth" in keys and any(key in keys for key in ("layers", "image", "tiles")):
            self._add_tiled(SourceObject(data, path), is_map="layers" in keys)
        else:
            return add_items(data, path, self.draft)
        return True

    def guess_sheet_type(self, sheet: Sheet) -> str | None:
        return LAYER_SHEET if csv_layers.is_layer(sheet) else None

    def add_sheet(self, path: Path, sheet: Sheet, sheet_type: str) -> bool:
        if sheet_type != LAYER_SHEET:
            return False
        self.draft.uses_tile_size = True
        self._layer_sets[path.parent, csv_layers.set_name(path)].append((path, sheet))
        return True

    def finish(self) -> None:
        for (_, name), sheets in self._layer_sets.items():
            world = csv_layers.layers_world(sheets, self.draft, self._pictures)
            first_path = sheets[0][0]
            self._add_world(name if len(sheets) > 1 else first_path.stem, world, first_path, from_tables=True)
        mark_unreachable(self._sources, self.draft)

    def _add_tiled_world(self, source: SourceObject) -> None:
        layout = []
        for path, (x, y) in placed_maps(source, self.draft).items():
            world, (left, top), _ = self._add_map(read_tiled(path))
            layout.append(MapPlace(world, (x + left, y + top)))
        put_on_map(layout, self.draft, source.path)

    def _add_map(self, source: SourceObject) -> MapPlace:
        """A map that is given both by itself and in a world file is imported once."""
        if (file := source.path.resolve()) not in self._maps:
            place = add_own_map(source, self.draft)
            if place is None:
                place = add_foreign_map(source, self.draft, self._pictures)
                self._sources[place.world] = source.path
            self._maps[file] = place
        return self._maps[file]

    def _add_tiled(self, source: SourceObject, *, is_map: bool) -> None:
        if is_map:
            self._add_map(source)
        else:
            import_tileset(source, self.draft, self._pictures)

    def _add_world(self, name: str, world: World, source: Path, *, from_tables: bool = False) -> None:
        ObjectMapper(world, source, self.draft, from_tables=from_tables).apply()
        project = self.draft.as_project()
        for layer in world.find_all(TileLayer):
            move_walls_with_picture(layer, project, self.draft, source)
        self.draft.add_scene("worlds", name, world)
        self._sources[world] = source
