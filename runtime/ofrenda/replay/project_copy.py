"""The copy of a project that a replay carries: the scenes and tables that were used, and the size of each picture."""

import base64
import re
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ofrenda.audio.files import SOUND_SUFFIXES, to_wav
from ofrenda.audio.synth import silence
from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.images import IMAGE_SUFFIXES, image_size, is_drawing
from ofrenda.scene.limits import LARGEST_IMAGE, MAX_FILE_BYTES
from ofrenda.scene.name_order import by_name
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Files, resolve
from ofrenda.scene.text import decode
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import Block, to_toml

_PACK_ABOVE = 100_000
"""A longer text is a large map, which nobody reads."""
_DEFAULT_SIZE = (64, 64)
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}">'
    '<path fill="#8a6bb8" fill-opacity=".3" d="M0 0h{0}v{1}H0z"/></svg>'
)


class TrackingFiles(Files):
    """Wraps a project's files and notes which are used. A text is read once, so an edit cannot reach a run."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.used: dict[str, bytes | None] = {}
        """The bytes of each text; None for art and sound."""
        self._entries: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        data = self.used.get(path) or self._files.read(path)
        self.used[path] = data if _is_text(path, data) else None
        return data

    def skim(self, path: str) -> bytes | None:
        return self.used.get(path) or self._files.skim(path)

    def exists(self, path: str) -> bool:
        if path not in self.used and self._files.exists(path):
            self.used[path] = None
            if path.lower().endswith(".toml"):
                with suppress(OfrendaError):
                    self.read(path)
        return path in self.used

    def paths(self) -> list[str]:
        return self._files.paths()

    def label(self, path: str) -> str:
        return self._files.label(path)

    def to_toml(self) -> Iterator[str]:
        """A line or a block for each file."""
        for path in sorted(self.used):
            if path not in self._entries:
                self._entries[path] = f"copy.{to_toml(path)} = {self._entry(path)}\n"
            yield self._entries[path]

    def _entry(self, path: str) -> str:
        data = self.used[path]
        if data is None:
            with suppress(OfrendaError):
                if path.lower().endswith(IMAGE_SUFFIXES):
                    return to_toml(image_size(path, Project(self._files)))
            return to_toml(_DEFAULT_SIZE)
        with suppress(OfrendaError):
            text = decode(data, path).removesuffix("\n")
            if len(text) <= _PACK_ABOVE and not re.search("[\0-\x08\x0b-\x1f\x7f]", text):
                escaped = text.replace("\\", "\\\\").replace('"""', '""\\"')
                return f'"""\n{escaped}\n"""'  # a scene's own blocks are in single quotes
        return to_toml({"zlib": Block(base64.encodebytes(zlib.compress(data)).decode().rstrip())})


def _is_text(path: str, data: bytes) -> bool:
    """A scene plays under any name."""
    return path.lower().endswith(".toml") or bool(re.search(rb"(?m)^\W*format *=", data[:4096]))


def with_file_tracking(project: Project) -> Project:
    """The same project, read afresh through `TrackingFiles`."""
    tracked = Project(TrackingFiles(project.files), project.lone_scene)
    tracked.settings  # noqa: B018 - reading them puts project.toml in the copy
    return tracked


class ProjectCopy(Files):
    """The files embedded in a recording, with placeholders for art and sound.

    Raises `OfrendaError` if an entry is not what a recording writes.
    """

    def __init__(self, entries: Mapping[str, Any], source: TomlFile) -> None:
        self._label = source.label
        self.texts: dict[str, bytes] = {}
        self.sizes: dict[str, tuple[int, int]] = {}
        bytes_left = MAX_FILE_BYTES
        for path, entry in entries.items():
            match entry if resolve("", path) == path else None:
                case str(text):
                    self.texts[path] = text.encode()
                case {"zlib": str(packed)} if data := _unpack(packed, bytes_left):
                    self.texts[path] = data
                    bytes_left -= len(data)
                case [int(width), int(height)] if 0 < min(width, height) <= max(width, height) <= LARGEST_IMAGE:
                    self.sizes[path] = (width, height)
                case _:
                    message = tr("The copy of `{file}` is damaged, or too large.", file=excerpt(path, 120))
                    raise source.error(("copy", path), message)

    @property
    def has_placeholders(self) -> bool:
        return any(path.lower().endswith(IMAGE_SUFFIXES) for path in self.sizes)

    def read(self, path: str) -> bytes:
        if path in self.sizes:
            return _placeholder(path.lower(), self.sizes[path])
        if path not in self.texts:
            raise OfrendaError.at(self.label(path), tr("There is no such file."))
        return self.texts[path]

    def exists(self, path: str) -> bool:
        return path in self.texts or path in self.sizes

    def paths(self) -> list[str]:
        return by_name([*self.texts, *self.sizes])

    def label(self, path: str) -> str:
        return f"{self._label}/{path}"


def _unpack(packed: str, bytes_left: int) -> bytes | None:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(packed), max(bytes_left, 1))
    except (ValueError, zlib.error):
        return None
    return data if unpacker.eof else None


def _placeholder(path: str, size: tuple[int, int]) -> bytes:
    """Pictures are translucent, or a layer of roofs or lights would hide the world under it."""
    if is_drawing(path):
        return _SVG.format(*size).encode()
    if path.endswith(SOUND_SUFFIXES):
        return to_wav(silence(0.1))
    return _patchwork_png(*size)


def _patchwork_png(width: int, height: int) -> bytes:
    """A PNG of 16×16 colours, so that different tiles of a sheet can still be told apart.

    Pillow would make a standalone game much larger, and Qt may not be loaded here.
    """
    colors = ((61 + 10 * x, 42 + 4 * (x + y), 92 + 6 * y - 2 * x) for y in range(16) for x in range(16))
    bands = [bytes([0, *(16 * band + 16 * x // width for x in range(width))]) for band in range(16)]
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + b"".join(map(bytes, colors)),
        b"tRNS" + bytes([80]) * 256,
        b"IDAT" + zlib.compress(b"".join(bands[16 * y // height] for y in range(height)), 1),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
