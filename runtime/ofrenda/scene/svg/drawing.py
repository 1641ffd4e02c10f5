"""From the bytes of an SVG to what Qt is given, and to the list of what it will still draw wrongly."""

from functools import lru_cache
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.svg.attributes import inherit_templates, resolve_colors, resolve_lengths, resolve_links
from ofrenda.scene.svg.css import inline_styles
from ofrenda.scene.svg.structure import Restructurer
from ofrenda.scene.svg.support import is_bad_image, too_nested, unsupported
from ofrenda.scene.svg.tree import Element, check_reuse, drawn_elements, index_of, parse, to_bytes
from ofrenda.scene.svg.values import SvgRect, number_text, parse_box, parse_length

_INVISIBLE = ("metadata", "title", "desc", "style", "script", "view", "cursor", "color-profile")
_UNNOTICED_STRETCH = 0.02


class SanitizedSvg(NamedTuple):
    """An SVG that is safe to draw."""

    data: bytes
    """Rewritten for Qt."""
    size: tuple[int, int]
    unsupported: dict[str, int]
    """The features that Qt will draw wrongly, each with the first line that has it."""


@lru_cache(maxsize=64)
def read_drawing(data: bytes, label: str) -> SanitizedSvg:
    """Raises `OfrendaError` if it is damaged, is past a limit, or names another file."""
    root = parse(data, label)
    size, viewport = _measure(root, label)
    inline_styles(root, label)
    _drop_invisible(root)
    features = [(element.line, "#id → #id") for element in check_reuse(root, label)]
    stretch = size[0] * viewport.height / (size[1] * viewport.width)
    if abs(stretch - 1) > _UNNOTICED_STRETCH + 1 / min(size) and root.get("preserveAspectRatio") != "none":
        features.append((root.line, "width:height ≠ viewBox"))

    _rewrite(root, viewport)
    drawn = drawn_elements(root)
    has_text = any(element.tag == "text" for element in drawn)
    features += ((element.line, feature) for element in drawn for feature in unsupported(element, has_text))
    features += too_nested(root)
    for image in filter(is_bad_image, root.walk()):  # so that no other decoder ever sees a project's bytes
        image.tag, image.attrib = "g", {}
    first_lines: dict[str, int] = {}
    for line, feature in sorted(features):
        first_lines.setdefault(feature, line)
    return SanitizedSvg(to_bytes(root), size, first_lines)


def _measure(root: Element, label: str) -> tuple[tuple[int, int], SvgRect]:
    """Its size in pixels, and the part of its own plane that it shows."""
    box = parse_box(root.get("viewBox", ""))
    width, height = (parse_length(root.get(key, "")) or 0 for key in ("width", "height"))
    if box and min(round(width), round(height)) < 1:
        width, height = box.width, box.height
        root.take("width", "height")
    if root.tag != "svg" or min(round(width), round(height)) < 1:
        raise OfrendaError.at(label, tr("The drawing has no size. Give it a `viewBox`."))
    return (round(width), round(height)), box or SvgRect(0, 0, width, height)


def _drop_invisible(element: Element) -> None:
    def is_visible(child: Element) -> bool:
        # Illustrator puts its own data first in a `switch`, for no other program to choose.
        return child.tag not in _INVISIBLE and not child.get("requiredExtensions")

    element[:] = [child for child in element.children if is_visible(child)]
    for child in element.children:
        _drop_invisible(child)


def _rewrite(root: Element, viewport: SvgRect) -> None:
    root.set("viewBox", " ".join(map(number_text, viewport)))
    index = index_of(root)
    for element in root.walk():
        resolve_links(element, index)
    resolve_colors(root, {})
    inherit_templates(root, index)
    resolve_lengths(root, viewport)
    Restructurer(root, index, viewport).run()
