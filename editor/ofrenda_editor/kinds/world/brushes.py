"""The objects that a world’s palette offers, as their node types describe them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import Gift, GiftId
from ofrenda.kinds.world.looks.look import Look, OwnLook
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import SIGNAL_PICTURE, PaletteEntry
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.pictured import Pictured
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.project import Project
from ofrenda.scene.tables import RowId
from ofrenda.theme.art import Art
from ofrenda_editor.viewport.level_editor import Brush, Tool


def object_brushes(project: Project, tools: Mapping[type, Tool]) -> Iterator[Brush]:
    """A node type that is in `tools` is placed by its own tool."""
    art = Art.of(project)
    node_types = [cls for cls in NODE_TYPES.values() if issubclass(cls, WorldObject)]
    for cls in sorted(node_types, key=lambda cls: cls.palette_rank):
        for entry in _entries(cls, project):
            value = ":".join([cls.__name__, *map(str, entry.values.values())])
            picture, make = partial(art.frame, entry.picture), partial(cls.from_palette, entry)
            label, is_own = entry.title.rpartition(": ")[2], _is_own(cls, entry, project)  # of "Spawn: Bat", the bat
            yield Brush(value, entry.group, entry.title, picture, make, tool=tools.get(cls), label=label, is_own=is_own)


def look_brushes(nodes: Iterable[Node], project: Project) -> Iterator[Brush]:
    """One for each way in which `nodes` wear the project's own art, so that a look is chosen only once."""
    art, seen = Art.of(project), set()
    for node in nodes:
        if isinstance(node, Pictured) and OwnLook.parse(node.look):
            looks = {key: getattr(node, key) for key, each in node.properties.items() if isinstance(each, Look)}
            if (value := ":".join([node.type_name, *looks.values()])) not in seen:
                seen.add(value)
                entry = PaletteEntry(tr("Your looks"), node.name, node.picture_in(Progress(), project), values=looks)
                picture, make = partial(art.frame, entry.picture), partial(type(node).from_palette, entry)
                yield Brush(value, entry.group, entry.title, picture, make, is_own=True)


def _is_own(cls: type[WorldObject], entry: PaletteEntry, project: Project) -> bool:
    """Whether it places a monster, an item or any other row that the project has added to a table."""
    for key, value in entry.values.items():
        declared = cls.properties[key]
        if isinstance(declared, RowId) and (row := project.table(declared.table).get(value)) and row.builtin is None:
            return True
        if isinstance(declared, GiftId) and (row := Gift.parse(value).row(project)) and row.builtin is None:
            return True
    return False


def _entries(cls: type[WorldObject], project: Project) -> Iterable[PaletteEntry]:
    """Inherited entries would show a subclass under the titles of its base."""
    if "palette_entries" in vars(cls):
        return cls.palette_entries(project)
    return [PaletteEntry(tr("Plug-ins"), cls.type_title(), cls().picture(Progress()) or SIGNAL_PICTURE)]
