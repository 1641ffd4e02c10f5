"""What Qt still draws wrongly once a drawing has been rewritten. Found by comparing Qt 6.12 with resvg."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.svg.attributes import COLOR_OPACITIES, PLAIN_COLOR
from ofrenda.scene.svg.embedded import embedded_size
from ofrenda.scene.svg.tree import DEFINITIONS, SHAPES, Element, index_of, references
from ofrenda.scene.svg.values import parse_color, parse_length

_FILTERS = {
    "feColorMatrix",
    "feGaussianBlur",
    "feOffset",
    "feMerge",
    "feMergeNode",
    "feComposite",
    "feFlood",
    "feBlend",
}
_ELEMENTS = SHAPES | DEFINITIONS | _FILTERS | {"svg", "g", "a", "switch", "use", "image", "text", "tspan", "stop"}
_ONLY_VALUES = {
    "clip-path": ("none",),
    "mask-type": ("luminance",),
    "mix-blend-mode": ("normal",),
    "patternContentUnits": ("userSpaceOnUse",),
    "mode": ("normal", "multiply", "screen", "darken", "lighten"),
    "transform-origin": ("0 0", "0px 0px"),
    "animation": ("none",),
    "animation-name": ("none",),
    "letter-spacing": ("normal", "0", "0px", "0em"),
    "word-spacing": ("normal", "0", "0px", "0em"),
    "writing-mode": ("lr", "lr-tb", "horizontal-tb"),
    "dominant-baseline": ("auto", "alphabetic"),
    "baseline-shift": ("baseline", "0"),
    "font": (),
    "textLength": (),
    "pathLength": (),
}
"""Attributes that Qt ignores, with the values for which that does no harm."""
_TEXT_ONLY = ("letter-spacing", "word-spacing", "writing-mode", "dominant-baseline", "baseline-shift", "font")
_MAX_DEPTH, _MAX_USE_DEPTH, _MAX_USES = 32, 4, 256
_COLOR_WORDS = ("none", "inherit", "currentcolor")
_LENGTHS = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")


def unsupported(element: Element, has_text: bool) -> Iterator[str]:
    """Each feature of `element` that will be drawn wrongly, as the file spells it."""
    if element.tag not in _ELEMENTS:
        yield f"<{excerpt(element.tag)}>"
        return
    for key, value in element.items():
        if not _is_supported(element.tag, key, value) and (has_text or key not in _TEXT_ONLY):
            yield f'{key}="{excerpt(value)}"'
    if is_bad_image(element):
        yield "<image>"


def is_bad_image(element: Element) -> bool:
    """Whether it embeds a picture that is damaged, too large, or neither PNG nor JPEG."""
    if element.tag != "image":
        return False
    size = embedded_size(element.get("href", ""))
    return not size or max(size) > LARGEST_IMAGE


class _Nesting(NamedTuple):
    """How deep a branch goes, in all and in `use` elements, and how many of those it expands."""

    depth: int
    use_depth: int
    uses: int


def too_nested(root: Element) -> Iterator[tuple[int, str]]:
    """The line and the form of any nesting at which Qt gives up, well within Ofrenda's own limits."""
    index = index_of(root)

    @cache
    def measure(element: Element) -> _Nesting:
        is_use = element.tag == "use"
        inner = [target for key, target in references(element, index) if key == "href"] if is_use else element.children
        parts = [measure(each) for each in inner if each.tag not in DEFINITIONS] or [_Nesting(0, 0, 0)]
        depths, use_depths, uses = zip(*parts, strict=True)
        return _Nesting(1 + max(depths), is_use + max(use_depths), is_use + sum(uses))

    if measure(root).depth > _MAX_DEPTH:
        yield root.line, f"<g><g>… ×{measure(root).depth}"
    for element in root.walk():
        if element.tag == "use" and (found := measure(element)).use_depth > _MAX_USE_DEPTH and found.uses > _MAX_USES:
            yield element.line, f"<use><use>… ×{found.use_depth}"


def _is_supported(tag: str, key: str, value: str) -> bool:
    if key in _ONLY_VALUES:
        return value in _ONLY_VALUES[key]
    if key in COLOR_OPACITIES:
        is_known_word = value.lower() in _COLOR_WORDS or parse_color(value) is not None
        return is_known_word if value.isalpha() else bool(PLAIN_COLOR.fullmatch(value))
    if key in ("filter", "mask"):
        return value == "none" or value.startswith("url(#")
    if key in ("in", "in2"):
        return value not in ("BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint")
    if tag in ("text", "tspan") and key in ("x", "y", "dx", "dy", "rotate"):
        return value == "0" or (tag == "text" and key in ("x", "y") and parse_length(value) is not None)
    if tag in SHAPES and key in _LENGTHS:
        return parse_length(value) is not None
    return True
