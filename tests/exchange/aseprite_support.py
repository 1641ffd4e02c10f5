"""Aseprite files, written chunk by chunk as its specification lays them out."""

import struct
import zlib

import numpy as np

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def aseprite(size, *frames, depth=32, flags=1, grid=(0, 0, 16, 16), clear=0, times=()):
    """Each frame is a list of chunks."""
    body = b""
    for index, chunks in enumerate(frames):
        data, time = b"".join(chunks), times[index] if times else 100
        body += struct.pack("<I3H2xI", 16 + len(data), 0xF1FA, len(chunks), time, len(chunks)) + data
    head = (128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, clear, 0, 1, 1, *grid)
    return struct.pack("<I5HIH8xB3xHBBhhHH84x", *head) + body


def chunk(kind, data):
    return struct.pack("<IH", 6 + len(data), kind) + data


def _text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(flags=1, kind=0, level=0, blend=0, opacity=255):
    tileset = struct.pack("<I", 0) if kind == 2 else b""
    return chunk(0x2004, struct.pack("<6HB3x", flags, kind, level, 0, 0, blend, opacity) + _text("Art") + tileset)


def _cel(index, kind, data, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, z) + data)


def cel(index, rows, is_raw=False, size=None, **placing):
    pixels = np.array(rows, np.uint8)
    data = pixels.tobytes() if is_raw else zlib.compress(pixels.tobytes())
    return _cel(index, 0 if is_raw else 2, struct.pack("<HH", *(size or pixels.shape[1::-1])) + data, **placing)


def linked_cel(index, frame, **placing):
    return _cel(index, 1, struct.pack("<H", frame), **placing)


def tilemap_cel(index, rows):
    codes = np.array(rows, "<u4")
    head = struct.pack("<3H4I10x", *codes.shape[::-1], 32, 0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
    return _cel(index, 3, head + zlib.compress(codes.tobytes()))


def tileset(*tiles):
    pixels = np.array(tiles, np.uint8)
    head, data = struct.pack("<3IHHh14x", 0, 6, len(tiles), *pixels.shape[2:0:-1], 1), zlib.compress(pixels.tobytes())
    return chunk(0x2023, head + _text("Set") + struct.pack("<I", len(data)) + data)


def palette(*colors, first=0):
    entries = b"".join(struct.pack("<H4B", 1, *color) + _text("A colour") for color in colors)
    return chunk(0x2019, struct.pack("<3I8x", first + len(colors), first, first + len(colors) - 1) + entries)


def old_palette(*colors):
    return chunk(0x0004, struct.pack("<HBB", 1, 0, len(colors)) + b"".join(bytes(color[:3]) for color in colors))


def tags(*entries):
    """Each is a name, a first frame, a last frame, a direction and a number of repeats."""
    data = b"".join(struct.pack("<HHBH10x", *numbers) + _text(name) for name, *numbers in entries)
    return chunk(0x2018, struct.pack("<H8x", len(entries)) + data)


def flat(color, width, height):
    return [[color] * width] * height


KNIGHT = aseprite(
    (8, 8),
    [layer(), tags(("Idle", 0, 0, 0, 0), ("Walk Up", 0, 2, 2, 0)), cel(0, flat(RED, 8, 6))],
    [cel(0, flat(GREEN, 8, 6))],
    [cel(0, flat(BLUE, 8, 6))],
    times=(100, 100, 250),
)
TWO_TILES = aseprite((16, 8), [layer(), cel(0, [[RED] * 8 + [GREEN] * 8] * 8)], grid=(0, 0, 8, 8))
