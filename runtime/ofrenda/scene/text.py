"""Bytes to text, however an editor or an operating system saved them."""

import codecs

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


_AS_WINDOWS = "ofrenda-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 were typed on Windows, even in a file whose other lines were not."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def decode(data: bytes, label: str) -> str:
    """The text in `data`, with no byte-order mark and with `\\n` ending each line."""
    encoding = _encoding(data)
    if encoding == "utf-8" and b"\0" in data:
        raise OfrendaError.at(
            label, tr("This is not a text file, or it is damaged."), data.count(b"\n", 0, data.index(0)) + 1
        )
    try:
        text = data.decode(encoding, _AS_WINDOWS if encoding == "utf-8" else "strict")
    except UnicodeDecodeError as error:
        message = tr("The text is damaged or cut off here: it is not valid {encoding}.", encoding=encoding.upper())
        raise OfrendaError.at(label, message, data[: error.start].decode(encoding).count("\n") + 1) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def with_line_ends_of(old: bytes, new: bytes) -> bytes:
    """Git on Windows checks files out with `\\r\\n`. Saving one must not change its every line."""
    return new.replace(b"\n", b"\r\n") if old[:4096].partition(b"\n")[0].endswith(b"\r") else new


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # These files begin with ASCII, so in UTF-16 every other byte is zero.
    if data[:1].strip(b"\0") and data[1:2] == b"\0":
        return "utf-16-le"
    if data[:1] == b"\0" and data[1:2].strip(b"\0"):
        return "utf-16-be"
    return "utf-8"
