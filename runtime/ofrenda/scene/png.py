"""Checking a PNG without decoding it, and so without Qt."""

import struct
import zlib

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.project import Project
from ofrenda.scene.references import FilePath

LARGEST_IMAGE = 8192

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SIGNATURE_LENGTH = 8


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


def image_size(path: str, project: Project) -> tuple[int, int]:
    return project.remember((png_size, path), lambda: png_size(project.files.read(path), project.files.label(path)))


class ImagePath(FilePath):
    def __init__(self, label: str, help: str, builtins: tuple[str, ...] = ()) -> None:
        super().__init__(label, help, ".png", builtins)

    def check_contents(self, value: str, project: Project, referrer: str) -> None:
        for path in self.files(value, project, referrer):
            image_size(path, project)
