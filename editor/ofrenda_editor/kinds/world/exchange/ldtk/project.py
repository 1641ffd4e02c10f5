"""An LDtk project as one world for each of its levels."""

from collections.abc import Callable

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.root import World
from ofrenda.scene.file_names import composed
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, locate, parse_json, read_text
from ofrenda_editor.kinds.world.exchange.layouts import put_on_map
from ofrenda_editor.kinds.world.exchange.ldtk.auto_layers import restore_rules
from ofrenda_editor.kinds.world.exchange.ldtk.entity_pictures import show_entities
from ofrenda_editor.kinds.world.exchange.ldtk.fields import LDTK_FIELDS
from ofrenda_editor.kinds.world.exchange.ldtk.layout import read_layout
from ofrenda_editor.kinds.world.exchange.ldtk.level import LevelReader
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter

_LONGEST_PREFIX = 24


def import_project(
    source: SourceObject, draft: Draft, pictures: PictureImporter, add_world: Callable[[str, World], None]
) -> None:
    """`add_world` maps a world, and adds it to the draft under a name."""
    reader, layouts, files = LevelReader(source, draft, pictures), [], [source]
    for owner in [source, *source.children("worlds", "identifier")]:
        levels = []
        for entry in owner.children("levels", "identifier"):
            if (level := _whole_level(entry, draft)) is not entry:
                files.append(level)
            names = composed(source.path.stem)[:_LONGEST_PREFIX], owner.text("identifier"), level.text("identifier")
            add_world("_".join(filter(None, names)), world := reader.world(level))
            levels.append((level, world))
        layouts.append(read_layout(owner, levels))
    show_entities(reader.pictured_entities, reader.tilesets, draft, pictures)
    restore_rules(reader.stored_layers, draft)
    for layout in layouts:
        put_on_map(layout, draft, source.path)
    reader.definitions.pass_over_unused()
    for file in files:
        LDTK_FIELDS.report(file, draft)


def _whole_level(entry: SourceObject, draft: Draft) -> SourceObject:
    """From its own file, if the project keeps its levels apart."""
    if not (reference := entry.text("externalRelPath")) or "layerInstances" in entry:
        return entry
    if path := locate(entry.path, reference, (".ldtkl",)):
        whole = parse_json(read_text(path), path)
        level = SourceObject({**entry.data, **SourceObject(whole, path).data}, path, entry.where)
        entry.pass_over()
        return level
    message = tr("The level file `{file}` is missing, so that level is empty.", file=excerpt(reference, 120))
    draft.note(entry.path, message)
    return entry
