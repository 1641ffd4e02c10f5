"""Keeping large grids of tiles away from the TOML parser, which would look at each of their million characters."""

from typing import Any

_OPENING, _CLOSING = "= '''\n", "'''"
_LARGE = 20_000
_TILE_CHARACTERS = b"0123456789 :/hvd"


def set_grids_aside(text: str) -> tuple[str, dict[str, str]]:
    """The text with a placeholder, of as many lines, for each large grid; and the grid of each placeholder."""
    kept: list[str] = []
    grids: dict[str, str] = {}
    copied = end = 0
    while (opening := text.find(_OPENING, end)) >= 0:
        start = opening + len(_OPENING)
        if (end := text.find("'", start)) < 0:
            break
        if end - start >= _LARGE and text.startswith(_CLOSING, end):
            pieces = (text[at : min(at + _LARGE, end)].encode() for at in range(start, end, _LARGE))
            rest = b"".join(piece.translate(None, _TILE_CHARACTERS) for piece in pieces)
            if not rest.strip(b"\n"):
                placeholder = f"grid {len(grids)}{rest.decode()}"
                grids[placeholder] = text[start:end]
                kept += [text[copied:start], placeholder]
                copied = end
    return "".join([*kept, text[copied:]]), grids


def put_grids_back(data: dict[str, Any], grids: dict[str, str]) -> bool:
    """False unless each placeholder was one value: what looked like a grid may have stood inside another text."""
    found, tables = [], [data]
    while tables:
        table = tables.pop()
        for key, value in table.items():
            if isinstance(value, dict):
                tables.append(value)
            elif isinstance(value, str) and value in grids:
                found.append(value)
                table[key] = grids[value]
    return sorted(found) == sorted(grids)
