"""Turning an SVG's style sheets and `style` attributes into plain attributes."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect2
import tinycss2

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_SVG_STYLE_BYTES, MAX_SVG_STYLE_TESTS
from ofrenda.scene.svg.tree import Element
from ofrenda.scene.svg.values import parse_color

_PROPERTY = re.compile(
    r"(fill|stroke|stop|flood|marker|font|text|mask|clip|transform)(-[a-z-]+)?|color|opacity|display|visibility"
    r"|overflow|filter|paint-order|vector-effect|mix-blend-mode|(letter|word)-spacing|writing-mode"
    r"|dominant-baseline|baseline-shift|(image|shape)-rendering|shape-inside|inline-size|animation(-name)?"
)
"""A style sets no others, and above all not `href`."""
_SHORTHANDS = {"marker": ("marker-start", "marker-mid", "marker-end")}


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool


def inline_styles(root: Element, label: str) -> None:
    """Afterwards each element has the winning value of each of its properties as an attribute."""
    elements = root.walk()
    sheet = "\n".join(element.text or "" for element in elements if element.tag == "style")
    try:
        matched = _match(sheet, root, label) if sheet.strip() else {}
        for element in elements:
            style = element.attrib.pop("style", "")
            _check_length(style, label)
            declarations = [*matched.get(element, ()), *_style_attribute(style)]
            for declaration in sorted(declarations, key=lambda each: each.important):
                for name in _SHORTHANDS.get(declaration.name, (declaration.name,)):
                    element.set(name, declaration.value)
    except RecursionError:
        raise _too_complex(label) from None


def _match(sheet: str, root: Element, label: str) -> dict[Element, list[_Declaration]]:
    _check_length(sheet, label)
    matcher = cssselect2.Matcher()
    elements = len(root.walk())
    tests = 0
    for rule in _rules(tinycss2.parse_stylesheet(sheet)):
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except (cssselect2.SelectorError, SyntaxError):
            continue  # as a browser does
        declarations = _declarations(rule.content)
        for selector in selectors:
            if selector.pseudo_element is None:
                matcher.add_selector(selector, declarations)
                # One with a class or an id is looked up; any other is tried on every element.
                tests += 1 if selector.id or selector.class_name else elements
    matched = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        if tests > MAX_SVG_STYLE_TESTS:
            raise _too_complex(label)
        matched[wrapper.etree_element] = found = [each for match in matcher.match(wrapper) for each in match[-1]]
        tests += len(found)
    return matched


def _rules(nodes: Iterable[Any]) -> Iterator[Any]:
    """Rules for print, for a dark theme or for some size of window do not apply."""
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.lower_at_keyword == "media" and node.content:
            medium = tinycss2.serialize(node.prelude).strip()
            if medium in ("all", "screen"):
                yield from _rules(tinycss2.parse_rule_list(node.content))


@lru_cache(maxsize=256)
def _style_attribute(style: str) -> list[_Declaration]:
    return _declarations(style)


def _declarations(source: Any) -> list[_Declaration]:
    found = []
    for node in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if node.type == "declaration" and _PROPERTY.fullmatch(node.lower_name):
            value = re.sub(r"[\0-\x1f]", " ", tinycss2.serialize(node.value)).strip()
            # Figma follows a colour with the same one in a wider gamut, for the programs that know it.
            if not (value.startswith("color(") and parse_color(value) is None):
                found.append(_Declaration(node.lower_name, value, node.important))
    return found


def _check_length(css: str, label: str) -> None:
    # An embedded font is long, but it is one token.
    if len(css) > MAX_SVG_STYLE_BYTES and len(re.sub(r"base64,[\w+/=\s]*", "", css)) > MAX_SVG_STYLE_BYTES:
        raise _too_complex(label)


def _too_complex(label: str) -> OfrendaError:
    message = tr(
        "The drawing's styles are past the limit of {size} KB, or of {tests} rules to apply.",
        size=MAX_SVG_STYLE_BYTES >> 10,
        tests=f"{MAX_SVG_STYLE_TESTS:,}",
    )
    return OfrendaError.at(label, message)
