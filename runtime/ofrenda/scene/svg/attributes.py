"""Rewriting the values that Qt misreads: units, percentages, colours and links."""

import math
import re

from ofrenda.scene.svg.tree import GRADIENTS, SHAPES, Element, Index, linked_id
from ofrenda.scene.svg.values import SvgRect, number_text, parse_box, parse_color, parse_length

COLOR_OPACITIES = {
    "fill": "fill-opacity",
    "stroke": "stroke-opacity",
    "stop-color": "stop-opacity",
    "flood-color": "flood-opacity",
    "color": "",
}
"""The properties that hold a colour, each with the one that holds its opacity."""
PLAIN_COLOR = re.compile(
    r"#(?:[0-9a-fA-F]{3}){1,2}(?: icc-color.*)?|[a-zA-Z]+|rgb\([0-9 ]+,[0-9 ]+,[0-9 ]+\)|url\(#.*|"
)
"""What Qt reads rightly. It is left as it is spelt, since only `#ff00ff` takes the colour of a piece."""

_ACROSS = ("x", "x1", "x2", "cx", "fx", "rx", "width")
_DOWN = ("y", "y1", "y2", "cy", "fy", "ry", "height")
_STROKE_LENGTHS = ("stroke-width", "stroke-dashoffset", "stroke-dasharray")
_POSITIONED = SHAPES | {"svg", "symbol", "use", "image", "text", "tspan"}
_UNITS_KEYS = dict.fromkeys(GRADIENTS, "gradientUnits") | {tag: f"{tag}Units" for tag in ("pattern", "mask", "filter")}
_GRADIENT_DEFAULTS = {"linearGradient": {"x2": "100%"}, "radialGradient": {"cx": "50%", "cy": "50%", "r": "50%"}}
_DEFAULT_FONT_SIZE = 16


def inherit_templates(root: Element, index: Index) -> None:
    """A gradient or a pattern has all that it lacks from the one that it names. Qt takes only a gradient's stops."""
    done = set()

    def inherit(element: Element) -> None:
        template = index.get(linked_id(element.get("href", "")))
        if element in done or template is None or template.tag not in (*GRADIENTS, "pattern"):
            return
        done.add(element)
        inherit(template)
        own = element.attrib
        element.attrib = {key: value for key, value in template.items() if key != "id"} | own
        if element.tag == "pattern":
            del element.attrib["href"]
            if not len(element):
                element.extend(template.children)

    for element in root.walk():
        if element.tag in GRADIENTS or element.tag == "pattern":
            inherit(element)


def resolve_lengths(element: Element, viewport: SvgRect, font_size: float = _DEFAULT_FONT_SIZE) -> None:
    """Make each length in this branch a plain number. Qt has 90 pixels to the inch, and reads `50%` as 50."""
    if (size := parse_length(element.get("font-size", ""), font_size, font_size)) is not None:
        font_size = size
        element.set("font-size", number_text(size))
    wholes = dict.fromkeys(_STROKE_LENGTHS, math.hypot(viewport.width, viewport.height) / math.sqrt(2))
    if element.tag in _POSITIONED or element.get(_UNITS_KEYS.get(element.tag, "")) == "userSpaceOnUse":
        element.attrib = _GRADIENT_DEFAULTS.get(element.tag, {}) | element.attrib
        wholes["r"] = wholes["stroke-width"]
        wholes |= dict.fromkeys(_ACROSS, viewport.width) | dict.fromkeys(_DOWN, viewport.height)
    for key in wholes.keys() & element.keys():
        words = element.attrib[key].replace(",", " ").split()
        lengths = [parse_length(word, wholes[key], font_size) for word in words]
        if None not in lengths:
            element.set(key, " ".join(number_text(length or 0) for length in lengths))
    _resolve_transform(element, viewport)
    if element.tag in ("svg", "symbol"):
        viewport = parse_box(element.get("viewBox", "")) or box_of(element, viewport)
    for child in element.children:
        resolve_lengths(child, viewport, font_size)


def box_of(element: Element, default: SvgRect) -> SvgRect:
    """Its `x`, `y`, `width` and `height`."""
    sides = zip(SvgRect._fields, (0, 0, default.width, default.height), strict=True)
    return SvgRect(*(other if (own := parse_length(element.get(key, ""))) is None else own for key, other in sides))


def _resolve_transform(element: Element, viewport: SvgRect) -> None:
    if "transform" not in element.attrib:
        return
    transform = re.sub(r"(?<=[0-9.])(px|deg)", "", element.attrib["transform"])
    words = element.get("transform-origin", "").replace("center", "50%").split()
    if words and "transform-box" not in element.attrib:
        x, y = parse_length(words[0], viewport.width), parse_length([*words, "50%"][1], viewport.height)
        if x is not None and y is not None:
            transform = f"translate({x} {y}) {transform} translate({-x} {-y})"
            del element.attrib["transform-origin"]
    element.set("transform", transform)


def resolve_links(element: Element, index: Index) -> None:
    """Qt knows neither quotes in a `url()`, nor the colour that may follow in case it names nothing."""
    for key, value in element.items():
        if value.startswith("url(") and (id := linked_id(value)):
            if id in index:
                element.set(key, f"url(#{id})")
            else:
                element.set(key, value.partition(")")[2].strip() or "none")


def resolve_colors(element: Element, inherited: dict[str, tuple[float, float]]) -> None:
    """Qt knows no colour with an alpha, so that goes into the opacity.

    `inherited` has the alpha and the opacity of each paint, which are inherited apart from each other.
    """
    for key in ("opacity", *COLOR_OPACITIES.values()):
        if element.get(key, "").endswith("%") and (share := parse_length(element.attrib[key], 1)) is not None:
            element.set(key, number_text(share))
    own = dict(inherited)
    for key, opacity_key in COLOR_OPACITIES.items():
        if key not in element.attrib and opacity_key not in element.attrib:
            continue
        alpha_above, opacity = inherited.get(key, (1, 1))
        value = element.get(key, "inherit")
        alpha = alpha_above if value == "inherit" else 1
        if not PLAIN_COLOR.fullmatch(value) and (color := parse_color(value)) and (opacity_key or color[1] == 1):
            element.set(key, color[0])
            alpha = color[1]
        if (stated := parse_length(element.get(opacity_key, ""))) is not None:
            opacity = stated
        if alpha != 1 or alpha_above != 1:
            element.set(opacity_key, number_text(alpha * opacity))
        own[key] = alpha, opacity
    for child in element.children:
        resolve_colors(child, own)
