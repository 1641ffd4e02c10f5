"""A world as a Tiled map. Each node is written by its form; this lays them out in layers."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, indent, tostring

from ofrenda.kinds.world.root import World
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.exchange_formats import Rasterise
from ofrenda_editor.kinds.world.exchange.tmx.elements import add
from ofrenda_editor.kinds.world.exchange.tmx.form import ExportContext
from ofrenda_editor.kinds.world.exchange.tmx.forms import form_of, is_carried
from ofrenda_editor.kinds.world.exchange.tmx.layer_forms import look_attributes, render_order
from ofrenda_editor.kinds.world.exchange.tmx.original import Original, plain_world
from ofrenda_editor.kinds.world.exchange.tmx.tilesets import TilesetWriter

_Look = tuple[float, str]


def write_tmx(world: World, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    """The files, by their paths from the map's folder; the map comes last."""
    plain = plain_world(world, project)
    original = Original.of(world, plain, project)
    ids = {node.id: n for n, node in enumerate((node for node in plain.walk() if form_of(node).is_object), 1)}
    out = ExportContext(project, original, TilesetWriter(plain, project, file.stem, rasterise), ids, len(ids))
    size = {
        "width": plain.size[0],
        "height": plain.size[1],
        "tilewidth": plain.tile_size,
        "tileheight": plain.tile_size,
    }
    order = render_order(plain)
    root = add(Element(""), "map", version="1.8", orientation="orthogonal", renderorder=order, **size, infinite=0)
    original.digests |= out.tilesets.write(root)
    _write_inside(root, plain, out)
    out.label(root, original.packed(), plain.custom | map_properties(plain))
    root[:] = [root[-1], *root[:-1]]  # Tiled has the properties first
    root.set("nextobjectid", str(out.last_id + 1))
    indent(root, " ")
    return out.tilesets.files | {f"{file.stem}.tmx": tostring(root, "UTF-8", xml_declaration=True) + b"\n"}


def map_properties(world: World) -> dict[str, object]:
    return {"title": world.title} if world.title else {}


def _shown_inside(group: Node) -> Iterator[Node]:
    """In Tiled only a group holds others, so the children of any other node follow it."""
    for child in group.children:
        if not is_carried(child):
            yield child
            if not form_of(child).is_group:
                yield from _shown_inside(child)


def _look_of(node: Node) -> _Look | None:
    """None for a layer."""
    return form.look(node) if (form := form_of(node)).is_object else None


def _write_inside(element: Element, group: Node, out: ExportContext) -> None:
    """Objects that follow each other share an object layer, so the order of drawing is kept."""
    for look, nodes in groupby(_shown_inside(group), _look_of):
        holder = element
        if look:
            out.label(holder := _add_object_layer(element, "Objects", look), "", {})
        for node in nodes:
            if form_of(node).is_group:
                _write_group(holder, node, out)
            else:
                form_of(node).write(node, holder, out)


def _write_group(parent: Element, group: Node, out: ExportContext) -> None:
    """One that holds only objects of one look is an object layer itself."""
    nodes = list(_shown_inside(group))
    looks = set(map(_look_of, nodes)) or {form_of(group).look(group)}
    if len(looks) == 1 and (look := looks.pop()):
        layer = form_of(group).labelled(_add_object_layer(parent, group.name, look), group, out)
        for node in nodes:
            form_of(node).write(node, layer, out)
    else:
        _write_inside(form_of(group).write(group, parent, out), group, out)


def _add_object_layer(parent: Element, name: str, look: _Look) -> Element:
    return add(parent, "objectgroup", name=name, draworder="index", **look_attributes(*look))
