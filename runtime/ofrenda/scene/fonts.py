"""A project's font files."""

import struct

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.references import FilePath

FONT_SUFFIXES = (".ttf", ".otf")
LARGEST_FONT_MB = 20

_SIGNATURES = (b"\x00\x01\x00\x00", b"OTTO", b"true")
_HEADER, _TABLE = struct.Struct(">4sH6x"), struct.Struct(">4s4xII")
_NEEDED_TABLES = {b"cmap", b"head", b"hmtx", b"name"}


class FontPath(FilePath):
    """The path of a TrueType or OpenType font."""

    def __init__(self, label: str, help: str, **more: str) -> None:
        super().__init__(label, help, FONT_SUFFIXES, (), **more)

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        for path in self.files(value, project, referrer):
            read_font(path, project)


def read_font(path: str, project: ProjectFiles) -> bytes:
    """Raises `OfrendaError` if the file's list of tables shows that it is no font, or is cut short."""
    data, label = project.files.read(path), project.files.label(path)
    if len(data) > LARGEST_FONT_MB << 20:
        raise OfrendaError.at(label, tr("The font is larger than the limit of {limit} MB.", limit=LARGEST_FONT_MB))
    if not _is_whole_font(data):
        raise OfrendaError.at(label, tr("This is not a TrueType or OpenType font, or it is damaged."))
    return data


def _is_whole_font(data: bytes) -> bool:
    try:
        signature, count = _HEADER.unpack_from(data)
        tables = [_TABLE.unpack_from(data, _HEADER.size + index * _TABLE.size) for index in range(count)]
    except struct.error:
        return False
    whole_tables = {tag for tag, start, length in tables if start + length <= len(data)}
    return signature in _SIGNATURES and len(whole_tables) == count and whole_tables >= _NEEDED_TABLES
