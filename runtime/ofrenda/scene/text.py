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


def decode(data: bytes, label: str) -> str:
    """The text in `data`, with no byte-order mark and with `\\n` ending each line."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _salvage(data, encoding, error, label)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise OfrendaError.at(label, tr("This is not a text file, or it is damaged."), line)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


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


def _salvage(data: bytes, encoding: str, error: UnicodeDecodeError, label: str) -> str:
    before = data[: error.start].decode(encoding, "replace")
    # A file that held good UTF-8 accents up to here is damaged; one that held none is from Windows.
    if encoding == "utf-8" and before.isascii():
        return data.decode("cp1252", "replace")
    message = tr("The text is damaged or cut off here: it is not valid {encoding}.", encoding=encoding.upper())
    raise OfrendaError.at(label, message, before.count("\n") + 1)
