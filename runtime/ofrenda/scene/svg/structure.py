"""Rewriting the elements that Qt ignores or misplaces as groups and masks, which it draws."""

from collections.abc import Iterator, Mapping
from itertools import count

from ofrenda.scene.svg.attributes import box_of
from ofrenda.scene.svg.embedded import embedded_size
from ofrenda.scene.svg.tree import SHAPES, Element, Index, linked_id
from ofrenda.scene.svg.values import SvgRect, fit, mapping, parse_box

_EVERYWHERE = {"maskUnits": "userSpaceOnUse"} | SvgRect(-1e5, -1e5, 2e5, 2e5).attributes()
_GEOMETRY = ("d", "points", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2", "href")
_KEPT_IN_A_CLIP = (*_GEOMETRY, "transform", "display", "visibility", "font-family", "font-size", "text-anchor")
_INHERITED = ("fill", "stroke", "paint-order")


class Restructurer:
    """Rewrites one drawing, whose styles and lengths are plain attributes by now."""

    def __init__(self, root: Element, index: Index, viewport: SvgRect) -> None:
        self._root, self._index, self._viewport = root, index, viewport
        self._definitions = root.make("defs", {})
        self._clip_masks: dict[Element, str | None] = {}
        self._ids = (id for n in count() if (id := f"clip-{n}") not in index)

    def run(self) -> None:
        elements = self._root.walk()[1:]
        for element in elements:  # while shapes and links are still as they were written
            if element.tag == "clipPath":
                self._clip_masks[element] = self._mask_for(element)
            elif element.tag == "mask" and element.get("mask-type") == "alpha":
                _whiten(element)
        for element in elements:
            if element.tag == "svg":
                self._unnest(element)
            elif element.tag == "use":
                self._size_symbol(element)
            elif element.tag == "image":
                self._fit_image(element)
            elif element.tag == "text":
                _split_lines(element)
        for element in elements:
            if element.tag == "symbol":
                element.take("viewBox", *SvgRect._fields)
                symbol = element.make("g", element.attrib, *element.children)
                element.tag, element.attrib, element[:] = "defs", {}, [symbol]
        _order_paints(self._root, {})
        for element in dict.fromkeys([*self._root.walk(), *self._definitions.walk()]):
            self._clip(element)
        for clip in self._clip_masks:  # Qt would draw its shapes
            clip.tag = "defs"
        self._root.insert(0, self._definitions)

    def _define_mask(self, source: Element, attributes: Mapping[str, str], *shapes: Element) -> str:
        id = next(self._ids)
        self._definitions.append(source.make("mask", {"id": id, **_EVERYWHERE, **attributes}, *shapes))
        return f"url(#{id})"

    def _mask_for(self, clip: Element) -> str | None:
        """A mask that is white where the clip path is. None if Qt could not draw it."""
        if clip.get("clipPathUnits") == "objectBoundingBox":
            return None
        paint = {"fill": "#fff", "fill-opacity": "1", "stroke": "none", "fill-rule": clip.get("clip-rule", "nonzero")}
        placing = {key: value for key, value in clip.items() if key in ("transform", "clip-path")}
        return self._define_mask(clip, {}, clip.make("g", paint | placing, *self._outlines(clip.children)))

    def _outlines(self, elements: list[Element]) -> Iterator[Element]:
        for element in elements:
            kept = {key: value for key, value in element.items() if key in (*_KEPT_IN_A_CLIP, "clip-path")}
            if "clip-rule" in element.attrib:
                kept["fill-rule"] = element.attrib["clip-rule"]
            if element.tag == "use" and (target := self._linked(element, "href")) is not None:
                group = element.make("g", kept, *self._outlines([target]))
                group.set("transform", _placement(group.take("transform", "href", *SvgRect._fields)))
                yield group
            elif element.tag in SHAPES or element.tag == "text":
                outline = element.make(element.tag, kept)
                outline.text = "".join(element.itertext())
                yield outline

    def _linked(self, element: Element, key: str) -> Element | None:
        return self._index.get(linked_id(element.get(key, "")))

    def _clip(self, element: Element) -> None:
        clip = self._linked(element, "clip-path")
        if clip is None or not (mask := self._clip_masks.get(clip)):
            return
        del element.attrib["clip-path"]
        if element.tag == "use":
            element.set("transform", _placement(element.take("transform", "x", "y")))
        # In a group of its own, the clip is applied after any mask or filter.
        if element.tag != "g" or "mask" in element.attrib or "filter" in element.attrib:
            _wrap(element)
        element.set("mask", mask)

    def _show(self, source: Element, viewport: SvgRect, content: list[Element]) -> Element:
        """A group that shows `content` in `viewport`, as `source`, an `svg` or a `symbol`, asks."""
        if viewport.width <= 0 or viewport.height <= 0:
            return source.make("g", {})
        box = parse_box(source.get("viewBox", "")) or SvgRect(0, 0, viewport.width, viewport.height)
        placed = mapping(box, fit(box, viewport, source.get("preserveAspectRatio", "")))
        group = source.make("g", {"transform": placed}, *content)
        if source.get("overflow") in ("visible", "auto"):
            return group
        return source.make("g", {"mask": self._window(source, viewport)}, group)

    def _window(self, source: Element, box: SvgRect) -> str:
        paint = {"fill": "#fff", "fill-opacity": "1", "stroke": "none"}
        return self._define_mask(source, {}, source.make("rect", box.attributes() | paint))

    def _unnest(self, svg: Element) -> None:
        svg[:] = [self._show(svg, box_of(svg, self._viewport), svg.children)]
        svg.tag = "g"
        svg.take("viewBox", *SvgRect._fields)

    def _size_symbol(self, use: Element) -> None:
        symbol = self._linked(use, "href")
        if symbol is not None and symbol.tag == "symbol":
            viewport = box_of(use, box_of(symbol, self._viewport))
            use.tag = "g"
            use.take(*SvgRect._fields)
            use[:] = [self._show(symbol, viewport, [use.make("use", use.take("href"))])]

    def _fit_image(self, image: Element) -> None:
        """Qt stretches every image, and draws none that does not state its size."""
        if not (size := embedded_size(image.get("href", ""))):
            return
        natural, aspect = SvgRect(0, 0, *size), image.get("preserveAspectRatio", "")
        viewport = box_of(image, natural)
        image.attrib |= fit(natural, viewport, aspect).attributes()
        if "slice" in aspect:
            _wrap(image)
            image[:] = [image.make("g", {"mask": self._window(image, viewport)}, *image.children)]


def _placement(use: Mapping[str, str]) -> str:
    """The whole transform of a `use` with these attributes."""
    return f"{use.get('transform', '')} translate({use.get('x', 0)} {use.get('y', 0)})"


def _wrap(element: Element) -> Element:
    """Turn `element` into a group with the same id and place, round what it was. Gives what it was."""
    outer = element.take("id", "transform", "clip-path", "opacity")
    inner = element.make(element.tag, element.attrib, *element.children)
    inner.text = element.text
    element.tag, element.attrib, element.text, element[:] = "g", outer, None, [inner]
    return inner


def _whiten(mask: Element) -> None:
    """Qt masks by brightness only. In white, that is the same as by alpha."""
    paints = [(element, key) for element in mask.walk() for key in ("fill", "stroke") if key in element.attrib]
    if any(element.attrib[key].startswith("url(") for element, key in paints):
        return
    if any("href" in element.attrib for element in mask.walk()):
        return
    for element, key in paints:
        if element.attrib[key] not in ("none", "transparent"):
            element.set(key, "#fff")
    mask[:] = [mask.make("g", {"fill": mask.get("fill", "#fff")}, *mask.children)]
    del mask.attrib["mask-type"]


def _split_lines(text: Element) -> None:
    """Editors write each line as a `tspan` with a place of its own, which Qt ignores."""
    lines = text.children
    loose = "".join([text.text or "", *(line.tail or "" for line in lines)]).strip()
    if lines and not loose and all(line.tag == "tspan" and {"x", "y"} <= line.attrib.keys() for line in lines):
        text.tag, text.text = "g", None
        text.take("x", "y")
        for line in lines:
            line.tag, line.tail = "text", None


def _order_paints(element: Element, inherited: Mapping[str, str]) -> None:
    """Qt always strokes over the fill, and fades the two one by one, so that the fill shows through the stroke."""
    style = {**inherited, **{key: element.attrib[key] for key in _INHERITED if key in element.attrib}}
    for child in element.children:
        _order_paints(child, style)
    if element.tag not in (*SHAPES, "text") or "none" in (style.get("fill"), style.get("stroke", "none")):
        return
    order = [*style.get("paint-order", "").split(), "fill", "stroke"]
    is_stroke_first = order.index("stroke") < order.index("fill")
    if is_stroke_first or element.get("opacity", "1") != "1":
        stroke = _wrap(element)
        element.attrib |= stroke.take("mask", "filter")
        fill = stroke.make(stroke.tag, stroke.attrib | {"stroke": "none"}, *stroke.children)
        fill.text = stroke.text
        stroke.set("fill", "none")
        element[:] = [stroke, fill] if is_stroke_first else [fill, stroke]
