"""An SVG as a tree of elements that know their lines, and the limits on its size."""

import re
from collections.abc import Iterator, Mapping
from typing import cast
from xml.etree import ElementTree
from xml.parsers import expat

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_SVG_DEPTH, MAX_SVG_ELEMENTS, MAX_SVG_ENTITY_BYTES

SVG = "http://www.w3.org/2000/svg"
XLINK = "http://www.w3.org/1999/xlink"
SHAPES = frozenset(("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"))
GRADIENTS = frozenset(("linearGradient", "radialGradient"))
DEFINITIONS = GRADIENTS | {"defs", "symbol", "clipPath", "mask", "pattern", "marker", "filter"}
"""Elements that are drawn only where another refers to them."""

_XML = "http://www.w3.org/XML/1998/namespace"
_OWN_LINKS = ("#", "data:image/png;base64,", "data:image/jpeg;base64,")
_URL = re.compile(r"""url\(\s*['"]?#([^'")\s]+)['"]?\s*\)""")


class Element(ElementTree.Element):
    """An element of a drawing. Its tag has no namespace, and `xlink:href` is plain `href`."""

    line = 1

    @property
    def children(self) -> list["Element"]:
        return cast(list[Element], list(self))

    def walk(self) -> list["Element"]:
        return cast(list[Element], list(self.iter()))

    def make(self, tag: str, attributes: Mapping[str, str], *children: "Element") -> "Element":
        """A new element that stands for part of this one, and so has its line."""
        made = Element(tag, dict(attributes))
        made.line = self.line
        made.extend(children)
        return made

    def take(self, *keys: str) -> dict[str, str]:
        """Remove those of these attributes that it has, and give them."""
        return {key: self.attrib.pop(key) for key in keys if key in self.attrib}


Index = dict[str, Element]
"""Elements by id."""


def index_of(root: Element) -> Index:
    return {element.attrib["id"]: element for element in reversed(root.walk()) if "id" in element.attrib}


def linked_id(value: str) -> str:
    """The id in `url(#id)` or in `#id`; else nothing."""
    found = _URL.match(value)
    return found[1] if found else value[1:] if value.startswith("#") else ""


def references(element: Element, index: Index) -> Iterator[tuple[str, Element]]:
    """Each attribute that names another element, with that element."""
    for key, value in element.items():
        if (value.startswith("url(") or (key == "href" and element.tag != "a")) and linked_id(value) in index:
            yield key, index[linked_id(value)]


def parse(data: bytes, label: str) -> Element:
    """Raises `OfrendaError` unless the drawing is whole, and names no other file, which Qt would read."""
    if b"<?xml-stylesheet" in data:
        raise _names_a_file(label, data.count(b"\n", 0, data.index(b"<?xml-stylesheet")) + 1)
    try:
        return _Parser(data, label).parse()
    except (expat.ExpatError, LookupError, ValueError) as error:
        line = error.lineno if isinstance(error, expat.ExpatError) else None
        raise OfrendaError.at(label, tr("This is not an SVG image, or it is damaged."), line) from None


class _Parser:
    """Reads an SVG with expat, since defusedxml refuses the harmless entities that Illustrator declares."""

    def __init__(self, data: bytes, label: str) -> None:
        self._data, self._label = data, label
        self._ampersands = data.count(b"&")
        self._builder = ElementTree.TreeBuilder(element_factory=Element)
        self._count = self._depth = 0
        self._expat = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._builder.data
        parser.EntityDeclHandler = self._declare_entity

    def parse(self) -> Element:
        self._expat.Parse(self._data, True)
        return cast(Element, self._builder.close())

    def _declare_entity(self, name: str, is_parameter: int, value: str | None, *origin: str | None) -> None:
        line = self._expat.CurrentLineNumber
        if value is None:
            raise _names_a_file(self._label, line)
        if is_parameter or "&" in value or len(value) * self._ampersands > MAX_SVG_ENTITY_BYTES:
            message = tr(
                "The drawing's XML entities hold other entities, or could expand past the limit of {limit} MB.",
                limit=MAX_SVG_ENTITY_BYTES >> 20,
            )
            raise OfrendaError.at(self._label, message, line)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._expat.CurrentLineNumber
        self._count += 1
        self._depth += 1
        _check_limits(self._count, self._depth, self._label, line)
        kept = {}
        for key, value in attributes.items():
            namespace, _, name = key.rpartition(" ")
            if name == "href" and not value.strip().startswith(_OWN_LINKS):
                raise _names_a_file(self._label, line)
            if not namespace or name == "href":
                kept[name] = value.strip()
            elif namespace == _XML:
                kept[f"xml:{name}"] = value
        cast(Element, self._builder.start(_local(tag), kept)).line = line

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(_local(tag))


def _local(tag: str) -> str:
    """What an editor keeps in a namespace of its own is metadata."""
    namespace, _, name = tag.rpartition(" ")
    return name if namespace in ("", SVG) or name == "svg" else "metadata"


def _names_a_file(label: str, line: int) -> OfrendaError:
    message = tr("The drawing names another file. Embed what it links to, and save it again.")
    return OfrendaError.at(label, message, line)


def _check_limits(count: int, depth: int, label: str, line: int) -> None:
    if count > MAX_SVG_ELEMENTS:
        message = tr(
            "The drawing has more elements than the limit of {limit}, counting each time that one is reused.",
            limit=f"{MAX_SVG_ELEMENTS:,}",
        )
        raise OfrendaError.at(label, message, line)
    if depth > MAX_SVG_DEPTH:
        message = tr("The drawing's elements are nested deeper than the limit of {limit}.", limit=MAX_SVG_DEPTH)
        raise OfrendaError.at(label, message, line)


def check_reuse(root: Element, label: str) -> list[Element]:
    """Count what drawing would expand, and refuse too much. Cuts circular references, and gives their elements."""
    index = index_of(root)
    counts: dict[Element, int] = {}
    open_elements: set[Element] = set()
    circular = []

    def count(element: Element, depth: int) -> int:
        if element not in counts:
            _check_limits(0, depth, label, element.line)
            open_elements.add(element)
            total = 1 + sum(count(child, depth + 1) for child in element.children if child.tag not in DEFINITIONS)
            for key, target in list(references(element, index)):
                if target in open_elements:
                    circular.append(element)
                    del element.attrib[key]
                    if element.tag == "use" and key == "href":
                        element.tag = "g"
                elif target.tag in GRADIENTS:  # made once, however often it is used
                    count(target, depth + 1)
                else:
                    total += count(target, depth + 1)
            open_elements.discard(element)
            _check_limits(total, depth, label, element.line)
            counts[element] = total
        return counts[element]

    for element in root.walk():  # Qt also looks through what nothing uses
        count(element, 1)
    return circular


def drawn_elements(root: Element) -> list[Element]:
    """Those that can reach the picture: not what is hidden, nor definitions that nothing uses."""
    index = index_of(root)
    found: dict[Element, None] = {}
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if element not in found and element.get("display") != "none":
            found[element] = None
            waiting += (child for child in element.children if child.tag not in DEFINITIONS)
            waiting += (target for _, target in references(element, index))
    return list(found)


def to_bytes(root: Element) -> bytes:
    """Serialize the tree. This changes it, so it cannot be used afterwards."""
    for element in root.walk():
        if "href" in element.attrib:
            element.set("xlink:href", element.attrib.pop("href"))
    root.attrib |= {"xmlns": SVG, "xmlns:xlink": XLINK}
    return ElementTree.tostring(root, "unicode").encode()
