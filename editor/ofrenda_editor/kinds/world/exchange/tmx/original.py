"""The scene that a Tiled map was exported from. It travels in one of the map's properties."""

import base64
import binascii
import json
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.root import World
from ofrenda.scene.limits import MAX_FILE_BYTES
from ofrenda.scene.node import Group
from ofrenda.scene.prefabs import Missing
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import read_scene, write_scene
from ofrenda.scene.storage import rebased
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.exchange.importing.draft import digest
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.baking import baked_world
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER
from ofrenda_editor.kinds.world.exchange.tiled.collision import points_of
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL
from ofrenda_editor.kinds.world.exchange.tiled.tiles import class_of, tile_entries

GREYBOX_LABEL = f"{BUILTIN}greybox"
"""Of the tileset that stands for flat colours. Any other's is its path in the project."""


def plain_world(world: World, project: Project) -> World:
    """A copy with only what Tiled has: its auto layers are baked, and its instances are nodes of its own."""
    baked = baked_world(world, project)
    copy = baked.clone()
    for node, original in zip(list(copy.walk()), baked.walk(), strict=True):
        node.values, node.inheritance = original.local_values(), None
    for missing in copy.find_all(Missing):
        assert missing.parent
        siblings = missing.parent.children
        group = missing.parent.add(Group(missing.id, missing.name, **missing.values), siblings.index(missing))
        siblings.remove(missing)
        for child in missing.children:
            group.add(child)
    Scene(copy, world.scene.path)
    return copy


@dataclass
class Original:
    """A scene as it was when it was exported."""

    project_id: str
    path: str
    plain: str
    """The file of its `plain_world`, which is what the map shows."""
    exact: str
    """Its own file; empty if that is the same."""
    digests: dict[str, str] = field(default_factory=dict)
    """Of each tileset by its label, and of each picture by its node, as they were written."""

    @classmethod
    def of(cls, world: World, plain: World, project: Project) -> Self:
        path = world.scene.path
        exact, text = (write_scene(Scene(root.clone(), path)).decode() for root in (world, plain))
        return cls(_id_of(project), path, text, "" if exact == text else exact)

    def packed(self) -> str:
        return base64.b64encode(zlib.compress(json.dumps(asdict(self)).encode())).decode()

    @classmethod
    def in_map(cls, source: SourceObject) -> Self | None:
        """None if the map is no export of ours. Raises `OfrendaError` if it is one, and this cannot be read."""
        listed = source.data.get("properties")
        entries = [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
        packed = next((str(entry.get("value")) for entry in entries if entry.get("name") == LABEL), None)
        if packed is None:
            return None
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_FILE_BYTES)
            data = SourceObject(json.loads(text), source.path)
        except (ValueError, RecursionError, binascii.Error, zlib.error):
            raise source.error(tr("It is damaged or cut off.")) from None
        digests = {label: str(value) for label, value in data.child("digests").data.items()}
        return cls(data.text("project_id"), data.text("path"), data.text("plain"), data.text("exact"), digests)

    def is_from(self, project: Project) -> bool:
        """Whether the files that it names are those of `project`. One that has no id is known by the scene's path."""
        return self.project_id == _id_of(project) and (bool(self.project_id) or project.files.exists(self.path))

    def world(self, text: str, project: Project) -> World:
        """From `plain` or `exact`, with its references as an import counts them. Raises `OfrendaError`."""
        scene = read_scene(TomlFile(text.encode(errors="replace"), self.path), self.path, project.files)
        if not isinstance(scene.root, World) or scene.is_prefab:
            raise OfrendaError.at(self.path, tr("It is another kind of scene by now."))
        for node in scene.root.walk():
            node.rebase(self.path, REFERRER)
        Scene(scene.root, REFERRER)
        return scene.root

    def known_tileset(self, label: str, entry: SourceObject, project: Project) -> str | None:
        """As a `KnownTileset`: one that the project has, and that was not changed in Tiled. Flat colours have none."""
        if self.digests.get(label) != tileset_digest(entry):
            return None
        if label.startswith(BUILTIN):
            return "" if label == GREYBOX_LABEL else label
        return rebased(label, "", REFERRER) if self.is_from(project) and project.files.exists(label) else None


def _id_of(project: Project) -> str:
    with suppress(OfrendaError):  # the settings' own check reports it
        return project.settings.id
    return ""


def tileset_digest(entry: SourceObject) -> str:
    """It stays the same when Tiled only saves the tileset again, in either syntax."""
    tileset = SourceObject(entry.data, entry.path)
    offset = tileset.child("tileoffset")
    tiles = sorted({number: _tile_facts(tile) for number, tile in tile_entries(tileset)}.items())
    facts = [offset.whole(key, 0, -1e6) for key in "xy"], [(id, each) for id, each in tiles if any(each)]
    return digest(repr((facts, _property_facts(tileset))).encode())


def _tile_facts(tile: SourceObject) -> list[Any]:
    shapes = [
        [round(n, 1) for point in [*points_of(shape), (shape.number("x"), shape.number("y"))] for n in point]
        for shape in tile.child("objectgroup").children("objects")
    ]
    frames = [(frame.text("tileid"), frame.text("duration")) for frame in tile.children("animation")]
    return [class_of(tile), tile.text("image").rpartition("/")[2], shapes, frames, _property_facts(tile)]


def _property_facts(owner: SourceObject) -> list[tuple[str, str]]:
    plain = (entry for entry in owner.children("properties") if entry.text("type") != "class")
    return sorted((entry.text("name"), entry.text("value").lower()) for entry in plain)
