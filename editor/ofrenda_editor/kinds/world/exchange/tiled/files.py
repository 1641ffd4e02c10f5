"""Tiled's XML files, reshaped as its JSON ones are, so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from ofrenda.scene.limits import MAX_DEPTH
from ofrenda_editor.exchange.importing.sources import SourceObject, parse_json, parse_xml, read_text, too_deep

COMPANIONS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")
"""The suffixes of the files that a map may name, besides pictures."""

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "chunk": "chunks",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}
_WRAPPERS = {"properties": "properties", "animation": "animation", "wangsets": "wangsets", "terraintypes": "terrains"}
_IMAGE_KEYS = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}


def read_tiled(path: Path, text: str | None = None) -> SourceObject:
    """A map, a tileset or a template, in either syntax."""
    text = read_text(path) if text is None else text
    if not text.lstrip().startswith("<"):
        return SourceObject(parse_json(text, path), path)
    return from_xml(parse_xml(text, path), path)


def from_xml(root: Element, path: Path) -> SourceObject:
    """What it does not know is passed on as it is, and so reaches the report."""
    data = _reshape(root, path, 0)
    if root.tag == "template":
        data |= {one: data.pop(_LISTS[one])[0] for one in ("tileset", "object") if _LISTS[one] in data}
    return SourceObject(data, path)


def _reshape(element: Element, path: Path, depth: int) -> dict[str, Any]:
    if depth >= MAX_DEPTH:
        raise too_deep(path)
    data: dict[str, Any] = dict(element.attrib)
    if element.tag in ("data", "chunk"):
        chunks = [_reshape(chunk, path, depth + 1) for chunk in element.findall("chunk")]
        tiles = [tile.get("gid", "0") for tile in element.findall("tile")]
        return data | ({"chunks": chunks} if chunks else {"data": tiles or (element.text or "").strip()})
    if element.tag in ("property", "item") and "value" not in data:
        data["value"] = element.text or ""
    for child in element:
        tag = child.tag
        inner = _reshape(child, path, depth + 1) if child.tag not in _WRAPPERS else {}
        if tag in _WRAPPERS:
            data[_WRAPPERS[tag]] = [_reshape(item, path, depth + 2) for item in child]
        elif tag in _LAYERS and element.tag != "tile":
            data.setdefault("layers", []).append(inner | {"type": _LAYERS[tag]})
        elif tag in _LISTS or tag == "item":
            data.setdefault(_LISTS.get(tag, "items"), []).append(inner)
        elif tag == "data":
            data |= inner
        elif tag == "image":
            data |= {"image": ""} | {_IMAGE_KEYS.get(key, f"image {key}"): value for key, value in inner.items()}
        elif tag in ("polygon", "polyline"):
            data[tag] = [dict(zip("xy", point.split(","), strict=False)) for point in child.get("points", "").split()]
        elif tag == "text":
            data[tag] = inner | {"text": child.text or ""}
        else:
            data[tag] = inner or True
    return data
