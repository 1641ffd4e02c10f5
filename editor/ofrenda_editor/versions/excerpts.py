"""What a conflict's parts say in one version, as text."""

from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.versions.conflicts import Parts
from ofrenda_editor.versions.values import ABSENT, Cells, Place, Tables, value_at

_LONGEST_VALUE, _MOST_CELLS = 2000, 24


def parts_in_words(tables: Tables, parts: Parts) -> str:
    lines = []
    for place, indices in parts.items():
        value = value_at(tables, place)
        lines += (
            _cell_lines(value, indices) if indices is not None and isinstance(value, Cells) else _lines(place, value)
        )
    return "\n".join(lines)


def _cell_lines(cells: Cells, indices: Grid) -> list[str]:
    """As in `3,4: 12`."""
    rows, columns = divmod(indices[:_MOST_CELLS], cells.grid.shape[1])
    tokens = (
        cells.declared.write_rows(cells.grid[y : y + 1, x : x + 1])[0] for y, x in zip(rows, columns, strict=True)
    )
    words = [f"{x},{y}:\N{NO-BREAK SPACE}{token}" for x, y, token in zip(columns, rows, tokens, strict=True)]
    return ["   ".join(words) + (" …" if len(indices) > _MOST_CELLS else "")]


def _lines(place: Place, value: Any) -> list[str]:
    header, *keys = place
    name = ".".join(keys or header)
    if value is ABSENT:
        return [f"{name}: {tr('(not set)') if keys else tr('deleted')}"]
    if not keys:
        return [f"[{name}]", *(line for key, inner in value.items() for line in _lines((header, key), inner))]
    if isinstance(value, Cells):
        return [f"{name}: {'×'.join(map(str, value.grid.shape[::-1]))}"]
    if isinstance(value, str) and "\n" in value:
        return [f"{name} =", excerpt(value.rstrip("\n"), _LONGEST_VALUE)]
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [f"{name} =", *(f"    {to_toml(entry)}" for entry in value)]
    return [f"{name} = {excerpt(to_toml(value), _LONGEST_VALUE)}"]
