"""Bytes to text, however an editor or an operating system saved them; and the limit on a text's padding."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_PADDING

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

_LONG_RUN = 32
"""Fewer spaces than this are indentation or alignment."""
# Each begins with one fixed character, which is found fast, and ends soon after the limit.
_PADDING = (
    rf"""#(?<!["']#)[^\n]{{0,{MAX_PADDING}}}(?:\n#[^\n]{{0,80}}){{0,100}}""",  # a colour's `#` follows a quote
    rf"\n\s{{0,{MAX_PADDING}}}\n",
    *(rf"{blank}[ \t\xa0]{{{_LONG_RUN},{MAX_PADDING}}}" for blank in "\t\xa0"),
)


def to_text(data: bytes, label: str) -> str:
    """The text in `data`, with no byte-order mark and with `\\n` ending each line."""
    # Grids look like noise, so no reading is dropped for being untidy.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = max(readings, key=_is_utf8_text, default=None)
    if best is None or "\0" in (text := str(best)):
        line = data.count(b"\n", 0, data.rfind(0)) + 1
        raise OfrendaError.at(label, tr("This is not a text file, or it is damaged or cut off."), line)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _is_utf8_text(reading: CharsetMatch) -> bool:
    """The editor writes UTF-8, so that reading wins even where another looks more like a language."""
    return reading.encoding == "utf_8" and "\0" not in str(reading)


def decode(data: bytes, label: str) -> str:
    """As `to_text`, for one of Ofrenda's own files, whose padding is limited."""
    text = to_text(data, label)
    check_padding(text, label)
    return text


def check_padding(text: str, label: str) -> None:
    """Refuse a text that is mostly blanks or comments, before a parser spends minutes on it."""
    if len(text) <= MAX_PADDING:
        return
    total = text.count(" " * _LONG_RUN) * _LONG_RUN
    if total > MAX_PADDING:
        raise _too_padded(text, text.index(" " * _LONG_RUN), label)
    for pattern in _PADDING:
        for found in re.finditer(pattern, text):
            total += found.end() - found.start()
            if total > MAX_PADDING:
                raise _too_padded(text, found.start(), label)


def _too_padded(text: str, at: int, label: str) -> OfrendaError:
    message = tr(
        "The file has more padding than the limit of {limit} MB: blank lines, runs of spaces and comments.",
        limit=MAX_PADDING >> 20,
    )
    return OfrendaError.at(label, message, text.count("\n", 0, at) + 1)


def with_line_ends_of(old: bytes, new: bytes) -> bytes:
    """Git on Windows checks files out with `\\r\\n`. Saving one must not change its every line."""
    first_line = old[:4096].partition(b"\n")[0].rstrip(b"\0")  # in UTF-16, zeros lie between the two
    return new.replace(b"\n", b"\r\n") if first_line.endswith(b"\r") else new
