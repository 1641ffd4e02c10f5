"""Git's conflict markers. A file with them in it does not open, pass `check`, play or export."""

import re
from contextlib import suppress
from difflib import SequenceMatcher

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.text import to_text, with_line_ends_of

_HUNK = re.compile(
    rb"^<{7}(?: [^\n]*)?\r?\n(?P<ours>.*?)(?:^\|{7}(?: [^\n]*)?\r?\n.*?)?"
    rb"^={7}\r?\n(?P<theirs>.*?)^>{7}(?: [^\n]*)?\r?(?:\n|\Z)",
    re.MULTILINE | re.DOTALL,
)


def with_markers(ours: bytes, theirs: bytes) -> bytes:
    """Both files in one, with markers round the lines that differ; round all of it, if none does."""
    mine, yours = ([line + b"\n" for line in _as_utf8(data).splitlines()] for data in (ours, theirs))
    steps = SequenceMatcher(None, mine, yours).get_opcodes() if mine != yours else [("all", 0, len(mine), 0, len(mine))]
    lines = []
    for step, start, end, other_start, other_end in steps:
        own, other = mine[start:end], yours[other_start:other_end]
        lines += own if step == "equal" else [b"<<<<<<< ours\n", *own, b"=======\n", *other, b">>>>>>> theirs\n"]
    return with_line_ends_of(ours, b"".join(lines))


def _as_utf8(data: bytes) -> bytes:
    """The two sides may have been saved in different encodings."""
    with suppress(OfrendaError):
        return data if data.isascii() and b"\0" not in data else to_text(data, "").encode()
    return data


def has_markers(data: bytes) -> bool:
    return b"<<<<<<<" in data and _HUNK.search(data) is not None


def sides_of(data: bytes) -> tuple[bytes, bytes]:
    """Ours and theirs, from a file with markers."""
    return _HUNK.sub(rb"\g<ours>", data), _HUNK.sub(rb"\g<theirs>", data)
