"""Writing CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence


def to_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # without the mark, Excel garbles accents


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    if isinstance(value, str) and re.match(r"[\t\r\n]|\s*([=+\-@]|[\d\s.,:/%eE+-]+$)", value):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
