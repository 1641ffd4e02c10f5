"""Reading the chunks of an Aseprite file, after `docs/ase-file-specs.md` in Aseprite's repository."""

import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.images import check_image_size
from ofrenda.scene.limits import MAX_DEPTH
from ofrenda_editor.kinds.world.exchange.aseprite.blending import BLEND_MODES, NORMAL
from ofrenda_editor.kinds.world.exchange.aseprite.sprite import (
    Cel,
    Frame,
    Layer,
    Packed,
    Sprite,
    Tag,
    TileBits,
    Tiles,
    damaged,
)

_MAGIC, _FRAME_MAGIC = b"\xe0\xa5", 0xF1FA
_HAS_OPACITY, _BLENDS_GROUPS = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_GROUP, _TILEMAP = 1, 2
_RAW_CEL, _LINKED_CEL, _COMPRESSED_CEL, _TILEMAP_CEL = range(4)
_HAS_LINK, _HAS_TILES = 1, 2
_HAS_TEXT, _HAS_PROPERTIES = 1, 4
_ICC_PROFILE = 2
_COLORS = 256
_MOST_LAYERS = 1024
_HARMLESS_CHUNKS = (0x2006, 0x2008, 0x2016, 0x2017)
"""A reference layer's exact bounds, the names of linked files, and two kinds of old selection."""


def is_aseprite(data: bytes) -> bool:
    return data[4:6] == _MAGIC and data[12:14] in (b"\x08\0", b"\x10\0", b"\x20\0")


def read_aseprite(data: bytes, path: Path) -> Sprite:
    """Raises `OfrendaError`."""
    if not is_aseprite(data):
        raise OfrendaError.at(path, tr("This is not an Aseprite file, or it is damaged."))
    return _Reader(_Stream(memoryview(data), path)).read()


class _Stream:
    """Some of a file's bytes, which are taken from the front."""

    def __init__(self, data: memoryview, path: Path, offset: int = 0) -> None:
        self.rest, self.path, self._offset = data, path, offset

    def damaged(self) -> OfrendaError:
        return damaged(self.path, tr("at byte {offset}", offset=self._offset))

    def part(self, length: int) -> "_Stream":
        if not 0 <= length <= len(self.rest):
            raise self.damaged()
        part = _Stream(self.rest[:length], self.path, self._offset)
        self.rest, self._offset = self.rest[length:], self._offset + length
        return part

    def take(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.part(struct.calcsize(f"<{layout}")).rest)

    def text(self) -> str:
        return bytes(self.part(*self.take("H")).rest).decode(errors="replace")


class _Reader:
    """Fills a `Sprite`, chunk by chunk."""

    def __init__(self, stream: _Stream) -> None:
        self._stream = stream
        header = stream.part(128)
        self._count, width, height, depth, self._flags, self._speed = header.take("6x4HIH8x")
        clear_index, pixel_width, pixel_height, *grid = header.take("B5xBBhhHH")
        if not (self._count and width and height):
            raise header.damaged()
        check_image_size((width, height), stream.path)
        blends_groups = bool(self._flags & _BLENDS_GROUPS)
        self._sprite = Sprite(stream.path, (width, height), depth // 8, clear_index, blends_groups, tuple(grid))
        if pixel_width and pixel_height and pixel_width != pixel_height:
            self._note(tr("Its pixels are not square, and are drawn square."))
        self._groups: list[Layer] = []
        """Those round the layer that comes next, outermost first."""
        self._has_new_palette = False
        self._readers: dict[int, Callable[[_Stream], None]] = {
            0x0004: partial(self._old_palette, brightest=255),
            0x0011: partial(self._old_palette, brightest=63),
            0x2004: self._layer,
            0x2005: self._cel,
            0x2007: self._color_profile,
            0x2018: self._tags,
            0x2019: self._palette,
            0x2020: self._user_data,
            0x2022: lambda chunk: self._note(tr("Its slices are not carried over.")),
            0x2023: self._tileset,
        }

    def read(self) -> Sprite:
        for _ in range(self._count):
            (length,) = self._stream.take("I")
            self._frame(self._stream.part(length - 4))
        return self._sprite

    def _note(self, message: str) -> None:
        if message not in self._sprite.notes:
            self._sprite.notes.append(message)

    def _frame(self, stream: _Stream) -> None:
        magic, old_count, milliseconds, count = stream.take("3H2xI")
        if magic != _FRAME_MAGIC:
            raise stream.damaged()
        frames = self._sprite.frames
        palette = bytearray(frames[-1].palette if frames else 4 * _COLORS)
        frames.append(Frame(milliseconds or self._speed or 100, {}, palette))
        for _ in range(count or old_count):
            length, kind = stream.take("IH")
            chunk = stream.part(length - 6)
            if kind in self._readers:
                self._readers[kind](chunk)
            elif kind not in _HARMLESS_CHUNKS:
                self._note(tr("It has data from a newer Aseprite, which is left out."))

    def _layer(self, chunk: _Stream) -> None:
        flags, kind, level, blend_mode, opacity = chunk.take("3H4xHB3x")
        name = chunk.text()
        if len(self._sprite.layers) == _MOST_LAYERS:
            message = tr("The file has more layers than the limit of {limit}.", limit=_MOST_LAYERS)
            raise OfrendaError.at(chunk.path, message)
        if level > min(len(self._groups), MAX_DEPTH):
            raise chunk.damaged()
        del self._groups[level:]
        group = self._groups[-1] if self._groups else None
        is_shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (group is None or group.is_shown)
        if blend_mode not in BLEND_MODES and blend_mode != NORMAL:
            self._note(tr("{name}: its blend mode is not carried over.", name=excerpt(name)))
            blend_mode = NORMAL
        layer = Layer(
            name,
            group,
            is_group=kind == _GROUP,
            is_shown=is_shown,
            is_background=bool(flags & _BACKGROUND),
            blend_mode=blend_mode,
            opacity=opacity / 255 if self._flags & _HAS_OPACITY else 1,
            tileset=chunk.take("I")[0] if kind == _TILEMAP else None,
        )
        self._sprite.layers.append(layer)
        if layer.is_group:
            self._groups.append(layer)

    def _cel(self, chunk: _Stream) -> None:
        index, x, y, opacity, kind, z_index = chunk.take("HhhBHh5x")
        frames = self._sprite.frames
        if index >= len(self._sprite.layers):
            raise chunk.damaged()
        if kind == _LINKED_CEL:
            (other,) = chunk.take("H")
            if other >= len(frames) or index not in frames[other].cels:
                raise chunk.damaged()
            content, bits = frames[other].cels[index][-2:]
        elif kind == _TILEMAP_CEL:
            width, height, bits_per_tile, *masks = chunk.take("3H4I10x")
            if bits_per_tile != 32:
                raise chunk.damaged()
            content, bits = Packed((width, height), chunk.rest), TileBits(*masks)
        elif kind in (_RAW_CEL, _COMPRESSED_CEL):
            width, height = chunk.take("HH")
            content, bits = Packed((width, height), chunk.rest, kind == _COMPRESSED_CEL), None
        else:
            self._note(tr("It has data from a newer Aseprite, which is left out."))
            return
        frames[-1].cels[index] = Cel((x, y), opacity / 255, z_index, content, bits)

    def _palette(self, chunk: _Stream) -> None:
        self._has_new_palette = True
        first, last = chunk.take("4xII8x")
        for index in range(first, min(last + 1, _COLORS)):
            has_name, color = chunk.take("H4s")
            self._set_color(index, color)
            if has_name & 1:
                chunk.text()

    def _old_palette(self, chunk: _Stream, brightest: int) -> None:
        if self._has_new_palette:
            return
        index = 0
        for _ in range(*chunk.take("H")):
            skipped, count = chunk.take("BB")
            index += skipped
            for _ in range(count or _COLORS):
                self._set_color(index, bytes([*(min(n * 255 // brightest, 255) for n in chunk.take("3B")), 255]))
                index += 1

    def _set_color(self, index: int, color: bytes) -> None:
        if index < _COLORS:
            self._sprite.frames[-1].palette[4 * index : 4 * index + 4] = color

    def _tags(self, chunk: _Stream) -> None:
        for _ in range(*chunk.take("H8x")):
            first, last, direction, repeats = chunk.take("HHBH10x")
            name, last = chunk.text(), min(last, self._count - 1)
            if first <= last:
                self._sprite.tags.append(Tag(name, first, last, bool(direction & 1), bool(direction & 2), repeats))

    def _tileset(self, chunk: _Stream) -> None:
        id, flags, count, width, height = chunk.take("3IHH16x")
        name = chunk.text()
        if flags & _HAS_LINK:
            chunk.part(8)
        if not (width and height and count):
            raise chunk.damaged()
        if flags & _HAS_TILES:
            strip = Packed((width, height * count), chunk.part(*chunk.take("I")).rest)
            self._sprite.tilesets[id] = Tiles((width, height), strip)
        else:
            self._note(tr("{name}: its tiles are in another file, and are not drawn.", name=excerpt(name)))

    def _color_profile(self, chunk: _Stream) -> None:
        kind, has_gamma = chunk.take("HH")
        if kind == _ICC_PROFILE or has_gamma & 1:
            self._note(tr("Its colour profile is not carried over."))

    def _user_data(self, chunk: _Stream) -> None:
        """Every tag has some, for its colour in the timeline."""
        if chunk.take("I")[0] & (_HAS_TEXT | _HAS_PROPERTIES):
            self._note(tr("Its user data is not carried over."))
