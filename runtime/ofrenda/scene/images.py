"""Checking a PNG or an SVG without decoding it, and so without Qt."""

from __future__ import annotations

import struct
import zlib
from typing import TYPE_CHECKING

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.limits import LARGEST_IMAGE as LARGEST_IMAGE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.references import FilePath

if TYPE_CHECKING:
    from ofrenda.scene.svg.drawing import SanitizedSvg

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SIGNATURE_LENGTH = 8
IMAGE_SUFFIXES = (".png", ".svg")
_MAX_WARNINGS = 10


def png_size(data: bytes, label: str) -> tuple[int, int]:
    """Raises `OfrendaError` unless every chunk is whole."""
    if not data.startswith(_PNG_START):
        raise OfrendaError.at(label, tr("This is not a PNG image."))
    offset, chunk_type = _SIGNATURE_LENGTH, b""
    while chunk_type != b"IEND":
        end = offset + 8 + int.from_bytes(data[offset : offset + 4])
        if data[end : end + 4] != zlib.crc32(data[offset + 4 : end]).to_bytes(4):
            raise OfrendaError.at(label, tr("The image is damaged or cut off."))
        offset, chunk_type = end + 4, data[offset + 4 : offset + 8]
    width, height = struct.unpack_from(">II", data, len(_PNG_START))
    check_image_size((width, height), label)
    return width, height


def check_image_size(size: tuple[int, int], label: object) -> None:
    if max(size) > LARGEST_IMAGE:
        raise OfrendaError.at(
            label, tr("The image is larger than the limit of {limit} pixels a side.", limit=LARGEST_IMAGE)
        )


def _drawing(data: bytes, label: str) -> SanitizedSvg:
    from ofrenda.scene.svg.drawing import read_drawing  # slow to import, and many projects have no SVG

    return read_drawing(data, label)


def svg_size(data: bytes, label: str) -> tuple[int, int]:
    """Raises `OfrendaError` unless the drawing is whole, is within the limits, and names no other file."""
    size = _drawing(data, label).size
    check_image_size(size, label)
    return size


def drawable_svg(data: bytes, label: str = "") -> bytes:
    """The same drawing, in the part of SVG that Qt draws rightly. Qt must be given no other form of a user's SVG."""
    return _drawing(data, label).data


def drawing_warnings(path: str, project: ProjectFiles) -> list[str]:
    """A message for each feature of the SVG at `path` that cannot be drawn."""
    label = project.files.label(path)

    def find() -> list[str]:
        message = tr(
            "{place}: `{feature}` cannot be drawn, so the picture will look wrong. Do without it, or use a PNG."
        )
        features = list(_drawing(project.files.read(path), label).unsupported.items())[:_MAX_WARNINGS]
        return [message.format(place=f"{label}:{line}", feature=feature) for feature, line in features]

    return project.remember((drawing_warnings, path), find)


def is_drawing(path: str) -> bool:
    return path.lower().endswith(".svg")


def image_size(path: str, project: ProjectFiles) -> tuple[int, int]:
    measure = svg_size if is_drawing(path) else png_size
    return project.remember((measure, path), lambda: measure(project.files.read(path), project.files.label(path)))


class ImagePath(FilePath):
    """A property that holds the path of a PNG or an SVG."""

    def __init__(self, label: str, help: str, builtins: tuple[str, ...] = (), **more: str) -> None:
        super().__init__(label, help, IMAGE_SUFFIXES, builtins, **more)

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        for path in self.files(value, project, referrer):
            image_size(path, project)
