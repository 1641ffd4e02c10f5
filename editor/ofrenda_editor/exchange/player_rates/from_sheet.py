"""People's results in a CSV file, with the columns `level`, `attempts` and `wins`."""

import re
from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.sheets import SheetRow, read_sheet
from ofrenda_editor.exchange.importing.sources import read_text
from ofrenda_editor.exchange.player_rates.level_names import LevelNames
from ofrenda_editor.exchange.player_rates.rates import PlayerRates

_HEADINGS = (("level", "file", "nivel"), ("attempts", "runs", "intentos"), ("wins", "victorias"))
"""What each column may be called. `playtest --csv` writes the second names."""
_COUNT = re.compile(r"\+?(?P<whole>[0-9]{1,12}|[1-9][0-9]{0,2}(?:[\s.,'’][0-9]{3}){1,3})(?:[.,]0{1,2})?")
"""A count has no fraction, so a mark before three digits can only group thousands."""
_SCIENTIFIC = re.compile(r"[1-9][.,][0-9]{2,12}[eE]\+?0?[0-9]")


def read_rate_sheet(file: Path, project: Project, rates: PlayerRates) -> Iterator[None]:
    """A row at each step. Rows of one level are added up. A row that cannot be used is reported, and left out."""
    sheet = read_sheet(read_text(file), str(file))
    rows = (row for row in sheet.as_saved if any(row.cells))
    header = next(filter(_columns, rows), None)
    if not (header and (columns := _columns(header))):
        raise OfrendaError.at(file, tr("No row has the headings `level`, `attempts` and `wins`."))
    names = LevelNames(project, rates.levels)
    for row in rows:
        level, attempts, wins = (row.cells[column] if column < len(row.cells) else "" for column in columns)
        try:
            if any(row.cells[len(header.cells) :]):
                raise BadValue(
                    tr("The row has more cells than there are headings. Put quotes round a cell with a comma.")
                )
            if (level or attempts or wins) and _columns(row) != columns:
                rates.add(names.find(_filled("level", level)), *_counts(attempts, wins))
        except BadValue as bad:
            rates.problems += sheet.error(row, bad.message).problems
        yield


def _columns(row: SheetRow) -> list[int] | None:
    """Where the three are, if the row holds the headings."""
    cells = [cell.casefold() for cell in row.cells]
    places = [[cells.index(name) for name in names if name in cells] for names in _HEADINGS]
    return [found[0] for found in places] if all(places) else None


def _counts(attempts_text: str, wins_text: str) -> tuple[int, int]:
    attempts, wins = _count("attempts", attempts_text), _count("wins", wins_text)
    if wins > attempts:
        raise BadValue(tr("There are more wins ({wins}) than attempts ({attempts}).", wins=wins, attempts=attempts))
    return attempts, wins


def _filled(column: str, text: str) -> str:
    if not text:
        raise BadValue(tr("The row has no `{key}`.", key=column))
    return text


def _count(column: str, text: str) -> int:
    if _SCIENTIFIC.fullmatch(text):
        return round(float(text.replace(",", ".")))
    if not (found := _COUNT.fullmatch(_filled(column, text))):
        raise BadValue(tr("`{key}` must be a whole number from 0 up, not `{text}`.", key=column, text=excerpt(text)))
    return int(re.sub(r"\D", "", found["whole"]))
