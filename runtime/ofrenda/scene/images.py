"""Checking a PNG or an SVG without decoding it, and so without Qt."""

import re
import struct
import zlib

from defusedxml import DefusedXmlException, ElementTree

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.project import Project
from ofrenda.scene.references import FilePath

LARGEST_IMAGE = 8192

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SIGNATURE_LENGTH = 8
IMAGE_SUFFIXES = (".png", ".svg")
_OWN_LINKS = ("#", "data:image/png;base64,", "data:image/jpeg;base64,")
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def png_size(data: bytes, label: str) -> tuple[int, int]:
    """Raises `OfrendaError` unless every chunk is whole."""
    if not data.startswith(_START):
        raise OfrendaError.at(label, tr("This is not a PNG image."))
    at, kind = _SIGNATURE_LENGTH, b""
    while kind != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if data[end : end + 4] != zlib.crc32(data[at + 4 : end]).to_bytes(4):
            raise OfrendaError.at(label, tr("The image is damaged or cut off."))
        at, kind = end + 4, data[at + 4 : at + 8]
    width, height = struct.unpack_from(">II", data, len(_START))
    check_image_size((width, height), label)
    return width, height


def check_image_size(size: tuple[int, int], label: object) -> None:
    if max(size) > LARGEST_IMAGE:
        raise OfrendaError.at(
            label, tr("The image is larger than the limit of {limit} pixels a side.", limit=LARGEST_IMAGE)
        )


def svg_size(data: bytes, label: str) -> tuple[int, int]:
    """Raises `OfrendaError` unless the drawing is whole, and names no other file, which Qt would read."""
    try:
        top = ElementTree.fromstring(data)
    except (ElementTree.ParseError, DefusedXmlException, LookupError, ValueError) as error:
        line = error.position[0] if isinstance(error, ElementTree.ParseError) else None
        raise OfrendaError.at(label, tr("This is not an SVG image, or it is damaged."), line) from None
    links = (value for element in top.iter() for key, value in element.items() if key.rpartition("}")[2] == "href")
    if any(not link.strip().startswith(_OWN_LINKS) for link in links) or b"<?xml-stylesheet" in data:
        raise OfrendaError.at(label, tr("The drawing names another file. Embed what it links to, and save it again."))
    box = top.get("viewBox", "").replace(",", " ").split()[2:]
    sides = [_pixels(top.get(key, "")) for key in ("width", "height")]
    width, height = sides if all(sides) else map(_pixels, box if len(box) == 2 else ("", ""))
    if top.tag.rpartition("}")[2] != "svg" or not (width and height):
        raise OfrendaError.at(label, tr("The drawing has no size. Give it a `viewBox`."))
    check_image_size((width, height), label)
    return width, height


def _pixels(length: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]*)?)\s*([a-z]*)\s*", length)
    return round(float(found[1]) * _UNITS.get(found[2], 0)) if found else 0


def is_drawing(path: str) -> bool:
    return path.lower().endswith(".svg")


def image_size(path: str, project: Project) -> tuple[int, int]:
    measure = svg_size if is_drawing(path) else png_size
    return project.remember((measure, path), lambda: measure(project.files.read(path), project.files.label(path)))


class ImagePath(FilePath):
    def __init__(self, label: str, help: str, builtins: tuple[str, ...] = (), **more: str) -> None:
        super().__init__(label, help, IMAGE_SUFFIXES, builtins, **more)

    def check_contents(self, value: str, project: Project, referrer: str) -> None:
        for path in self.files(value, project, referrer):
            image_size(path, project)
