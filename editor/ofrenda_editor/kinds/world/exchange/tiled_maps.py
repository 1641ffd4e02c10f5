"""Adding one Tiled map to an import, whether another tool made it or it was exported from Ofrenda."""

import posixpath
from collections.abc import Collection
from functools import partial

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.outlines import box_round
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.node import Node
from ofrenda.scene.scene import scene_of, scene_stem
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.exchange.importing.unread import some_of
from ofrenda_editor.kinds.world.exchange.layouts import MapPlace
from ofrenda_editor.kinds.world.exchange.mapping import ObjectMapper
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER
from ofrenda_editor.kinds.world.exchange.tiled.map import TiledMap
from ofrenda_editor.kinds.world.exchange.tiled.offsets import move_walls_with_picture
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL
from ofrenda_editor.kinds.world.exchange.tmx.form import ImportContext
from ofrenda_editor.kinds.world.exchange.tmx.layer_forms import render_order
from ofrenda_editor.kinds.world.exchange.tmx.original import Original
from ofrenda_editor.kinds.world.exchange.tmx.restoring import Restorer
from ofrenda_editor.kinds.world.exchange.tmx.returning_tiles import ReturningTiles
from ofrenda_editor.kinds.world.exchange.tmx.reviving import revive

_FOLDER = posixpath.dirname(REFERRER)


def add_foreign_map(source: SourceObject, draft: Draft, pictures: PictureImporter) -> MapPlace:
    tiled = TiledMap(source, draft, pictures)
    world = tiled.world()
    for node in world.walk():  # of an export that cannot come back as it was
        node.custom = {key: value for key, value in node.custom.items() if key != LABEL}
    _map(world, source, draft, ())
    draft.add_scene(_FOLDER, source.path.stem, world)
    if isinstance(last := draft.last_imported(world.scene.path), World) and last.on_map:  # by its world file
        world.on_map, world.map_position, world.map_floor = True, last.map_position, last.map_floor
        draft.update_scene(world)
    return MapPlace(world, tiled.corner)


def add_own_map(source: SourceObject, draft: Draft) -> MapPlace | None:
    """None unless it is an export of ours that can come back as it was."""
    project = draft.project
    try:
        if not (original := Original.in_map(source)):
            return None
        exported = original.world(original.plain, project)
        exact = original.world(original.exact, project) if original.exact else None
    except OfrendaError as error:
        message = tr(
            "The scene in its property `ofrenda` cannot be read, so its signals and dialogue are lost. {cause}",
            cause=error.problems[0].message,
        )
        draft.note(source.path, message)
        return None

    earlier_files, pictures = set(draft.files), PictureImporter(draft)
    tiled = TiledMap(source, draft, pictures, partial(original.known_tileset, project=project))
    read = tiled.world()
    tiles = ReturningTiles(tiled.tilesets, draft, pictures)
    is_order_changed = render_order(read) != render_order(exported)
    back = ImportContext(draft.as_project(), original, tiles, source.path, draft, {}, is_order_changed)
    world, settled = Restorer(exported, back).world(read)
    settled.update(revive(world, exported, exact, back) if exact else ())
    _map(world, source, draft, settled)
    needed = {path for path in scene_of(world).files(draft.as_project()) if not project.files.exists(path)}
    for path in draft.files.keys() - earlier_files - needed:
        del draft.files[path]  # copies of what the project has
    _add_where_it_was(world, source.path.stem, original, draft)
    return MapPlace(world, tiled.corner)


def _map(world: World, source: SourceObject, draft: Draft, settled: Collection[Node]) -> None:
    new_layers = [layer for layer in world.find_all(TileLayer) if layer not in settled]
    _note_outside([marker for marker in world.find_all(Marker) if marker not in settled], source, draft)
    ObjectMapper(world, source.path, draft, settled=settled).apply()
    project = draft.as_project()
    for layer in new_layers:
        move_walls_with_picture(layer, project, draft, source.path)


def _note_outside(markers: list[Marker], source: SourceObject, draft: Draft) -> None:
    if outside := [each for each in markers if each.tile and not box_round(each.corners).overlaps(each.world.box)]:
        names = some_of(list(dict.fromkeys(marker.name or marker.kind or marker.type_name for marker in outside)))
        message = tr("Some tile objects lie outside the map, and are not seen in play: {names}.", names=names)
        draft.note(source.path, message)


def _add_where_it_was(world: World, name: str, original: Original, draft: Draft) -> None:
    """Under its own name and in its own project, it takes the place of its scene."""
    is_home = original.is_from(draft.project) and original.path in draft.project.scene_paths()
    folder = posixpath.dirname(original.path) if is_home and name == scene_stem(original.path) else _FOLDER
    for node in world.walk():
        node.rebase(REFERRER, posixpath.join(folder, name))
    own_name = world.name if world.name != scene_stem(original.path) else ""
    draft.add_returning_scene(folder, name, world, own_name)
    if is_home and world.scene.path == original.path:
        draft.exported[original.path] = (original.exact or original.plain).encode(errors="replace")
