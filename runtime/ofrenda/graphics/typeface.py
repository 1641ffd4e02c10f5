"""The typeface in which all text is drawn: a project's own, or Fredoka."""

from functools import cache

REGULAR_WEIGHT, BOLD_WEIGHT = 450, 600
"""Of a variable font. Any other is drawn at the one weight that it has."""

_own: bytes | None = None


@cache
def builtin_typeface() -> bytes:
    import fontpkg_fredoka  # only drawing needs it

    return bytes((fontpkg_fredoka.ROOT / "files" / "Fredoka[wdth,wght].ttf").read_bytes())


def typefaces() -> tuple[bytes, ...]:
    """The contents of font files. A letter comes from the first that has it, or else from the system's."""
    return (_own, builtin_typeface()) if _own else (builtin_typeface(),)


def set_own_typeface(data: bytes | None) -> None:
    global _own
    _own = data
