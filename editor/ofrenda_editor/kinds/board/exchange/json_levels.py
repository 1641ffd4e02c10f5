"""Boards in other games' JSON: a grid, with limits and a score under any of their usual names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import ScoreGoal
from ofrenda.scene.node import Node
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.rows import normalized
from ofrenda_editor.exchange.importing.sheets import Sheet, SheetRow
from ofrenda_editor.exchange.importing.sources import SourceObject

_GRID = "tiles grid board layout cells mask map tablero casillas"
_WIDTH, _HEIGHT = "width columns cols ancho columnas", "height rows alto filas"
_LEVELS = "levels niveles"
_SCORE = "targetscore scoretarget goalscore scoregoal target score objetivo meta puntos"
_STARS = "stars starscores starthresholds estrellas"
_TITLE = "title name nombre titulo"
_LIMITS = {
    "moves": "moves maxmoves movelimit moveslimit movecount movimientos jugadas",
    "time_limit": "time timelimit seconds tiempo segundos",
    "colors": "colors colours colorcount numcolors colores",
}
"""By the property that each sets."""
NUMBERING = ("id", "level", "number", "nivel")
"""Keys that only say which level it is."""


def _key(source: SourceObject, names: str) -> str:
    """The key that is one of `names`, in any case and with any separators; empty if there is none."""
    found = (key for name in names.split() for key in source.data if normalized(key).replace("_", "") == name)
    return next((key for key in found if key in source), "")


def as_object(data: Any, path: Path) -> SourceObject:
    """A bare list is a grid, or a set of levels."""
    return SourceObject(data if isinstance(data, dict) else {"grid" if _is_grid(data) else "levels": data}, path)


def levels_in(source: SourceObject, *, is_certain: bool) -> list[SourceObject]:
    """Itself, or the levels of a set; none unless all are boards."""
    entries = source.data.get(key := _key(source, _LEVELS))
    is_set = isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)
    levels = list(source.children(key)) if is_set else [source]
    return levels if all(_is_board(level, is_certain) for level in levels) else []


def _is_grid(rows: Any) -> bool:
    return isinstance(rows, list) and bool(rows) and all(isinstance(row, list | str) for row in rows)


def _is_board(source: SourceObject, is_certain: bool) -> bool:
    """A map of tiles is a grid too, so it must have a limit of moves or a score to reach, or nothing else at all."""
    if not isinstance(cells := source.data.get(_key(source, _GRID)), list) or not cells:
        return False
    plain = {_key(source, names) for names in (_GRID, _WIDTH, _HEIGHT, *_TITLE.split(), *NUMBERING)}
    is_match_three = is_certain or _key(source, _LIMITS["moves"]) or _key(source, _SCORE)
    return bool(is_match_three) or (_is_grid(cells) and source.data.keys() <= plain and _is_shape(cells))


def _is_shape(rows: list[Any]) -> bool:
    """Whether its cells are a mask or letters, and not the numbers of tiles."""
    return all(cell in ("0", "1") or not cell.lstrip("-").isdigit() for row in rows for cell in _cells(row))


def _cells(row: list[Any] | str) -> list[str]:
    if isinstance(row, str):
        words = row.replace(",", " ").split()
        return words if len(words) > 1 else list(row)
    return ["" if cell is None else str(int(cell) if cell in (0, 1) else cell) for cell in row]


def grid_of(source: SourceObject) -> Sheet:
    """From a list of rows, or from a flat list and a width."""
    rows = source.items(_key(source, _GRID))
    width, height = source.whole(_key(source, _WIDTH)), source.whole(_key(source, _HEIGHT))
    if width and (not _is_grid(rows) or len(rows) == width * height > height):
        rows = [rows[start : start + width] for start in range(0, len(rows), width)]
    if not _is_grid(rows):
        raise source.error(tr("The grid must be a list of rows, or a flat list with a `width`."))
    cells = [SheetRow(0, _cells(row)) for row in rows]
    if (width or len(cells[0].cells), height or len(cells)) != (len(cells[0].cells), len(cells)):
        size = f"{len(cells[0].cells)}×{len(cells)}"
        raise source.error(tr("The grid is {size}, which is not the size that the level states.", size=size))
    return Sheet(str(source.path), cells, cells)


def apply_settings(source: SourceObject, board: MatchBoard) -> None:
    """Set the limits, the title, the stars and the goal that `source` states."""
    for node, name, key, raw in _settings(source, board):
        try:
            node.put(name, node.properties[name].read(raw))
        except BadValue as bad:
            raise source.error(f"`{key}`: {bad.message}") from None


def _settings(source: SourceObject, board: MatchBoard) -> Iterator[tuple[Node, str, str, Any]]:
    """Only numbers are taken: a list of colours, or a target that is a table, is left to the report."""
    (goal,) = board.find_all(ScoreGoal)
    for node, name, names in (*((board, *limit) for limit in _LIMITS.items()), (goal, "score", _SCORE)):
        key = _key(source, names)
        is_single = not isinstance(source.data.get(key), list | dict)
        if is_single and (number := source.whole(key, 0, -1, 1e9)) > 0:  # 0 and -1 are how games say "none"
            yield node, name, key, number
    if key := _key(source, _TITLE):
        yield board, "title", key, source.text(key)
    if isinstance(stars := source.data.get(key := _key(source, _STARS)), list) and len(stars) == 3:
        for name, score in zip(("one_star", "two_stars", "three_stars"), source.items(key), strict=True):
            yield board, name, key, score
