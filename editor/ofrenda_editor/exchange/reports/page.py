"""A web page in one file, which has no script and asks for nothing. It is built as a tree, so text stays text."""

import base64
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from ofrenda.diagnostics import printable
from ofrenda.graphics.geometry import Vec2
from ofrenda.i18n import language
from ofrenda_editor.exchange.images import to_pillow
from ofrenda_editor.exchange.reports.maps import SceneMap

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MAP_ROOM = Vec2(1100, 800)


class BarCell(NamedTuple):
    """A cell of a table whose text lies over a bar."""

    text: str
    share: float


def cell_text(cell: str | BarCell) -> str:
    return cell.text if isinstance(cell, BarCell) else cell


class Page:
    """A report as a web page. Each method adds to its end."""

    def __init__(self, title: str) -> None:
        self._html = Element("html", lang=language())
        head = SubElement(self._html, "head")
        SubElement(head, "meta", charset="utf-8")
        SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
        SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
        _add(head, "title", title)
        SubElement(head, "style").text = Path(__file__).with_name("page.css").read_text("utf-8")
        self._body = SubElement(self._html, "body")
        _add(self._body, "h1", title)

    def heading(self, text: str) -> None:
        _add(self._body, "h2", text)

    def paragraph(self, text: str) -> None:
        _add(self._body, "p", text)

    def footnote(self, text: str) -> None:
        _add(self._body, "small", text)

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str | BarCell]]) -> None:
        table = SubElement(SubElement(self._body, "div", {"class": "table"}), "table")
        top = SubElement(table, "tr")
        for heading in headings:
            _add(top, "th", heading)
        for row in rows:
            line = SubElement(table, "tr")
            for cell in row:
                if isinstance(cell, BarCell):
                    _add(line, "td", cell.text).attrib = {"class": "bar", "style": f"--share: {cell.share:.1%}"}
                else:
                    _add(line, "td", cell)

    def map(self, scene_map: SceneMap) -> None:
        figure, title = SubElement(self._body, "figure"), scene_map.node.display_title
        caption = SubElement(figure, "figcaption")
        _add(caption, "b", title).tail = " "
        for color, meaning in scene_map.legend:
            key = _add(caption, "span", meaning)
            key.set("style", f"--color: {color}")
            key.tail = " "
        SubElement(figure, "img", src=_data_url(scene_map), alt=printable(title))

    def to_bytes(self) -> bytes:
        return f"<!doctype html>\n{tostring(self._html, 'unicode', method='html')}\n".encode()


def _add(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    element.text = printable(text)
    return element


def _data_url(scene_map: SceneMap) -> str:
    """As WebP, since fifty worlds as PNG would be too large to mail."""
    data = io.BytesIO()
    to_pillow(scene_map.to_image(_MAP_ROOM)).save(data, "WEBP", quality=88)
    return "data:image/webp;base64," + base64.b64encode(data.getvalue()).decode()
