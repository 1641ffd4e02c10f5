"""The size of a PNG or a JPEG that an SVG holds as a data URL."""

import base64
import struct
from contextlib import suppress

_PNG_SIZE_AT = 16
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MAX_SEGMENTS = 1000


def embedded_size(url: str) -> tuple[int, int] | None:
    """None if the picture is damaged."""
    with suppress(ValueError, struct.error):
        data = base64.b64decode(url.partition(",")[2] + "==")
        width, height = (
            struct.unpack_from(">II", data, _PNG_SIZE_AT) if data.startswith(b"\x89PNG") else _jpeg_size(data)
        )
        if width and height:
            return width, height
    return None


def _jpeg_size(data: bytes) -> tuple[int, int]:
    if not data.startswith(b"\xff\xd8"):
        return 0, 0
    at = 2
    for _ in range(_MAX_SEGMENTS):
        _, marker, length, _, height, width = struct.unpack_from(">BBHBHH", data, at)
        if marker in _JPEG_FRAMES:
            return width, height
        at += 2 + length
    return 0, 0
