"""Reading Frozen Bubble's level sets."""

import re
from itertools import groupby

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.bubbles import tokens as bubbles
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.scene.grids import Grid
from ofrenda.scene.properties import BadValue

_FROZEN_ROW = re.compile(r"\s*(?:[0-7-]\s+){6,7}[0-7-]\s*")
_FROZEN_DEPTH = 13
_MOST_LEVELS = 10_000
_SPARE_ROWS = 3


def depth_for(grid: Grid, least: int) -> int:
    """The `rows` of an imported field: a few more than are painted, as far as a field can have them."""
    return min(max(least, len(grid) + _SPARE_ROWS), bubbles.HexGrid.largest)


def is_frozen_bubble(text: str) -> bool:
    first = [line for line in text[:2000].split("\n") if line.strip()][:2]
    return [len(line.split()) for line in first if _FROZEN_ROW.fullmatch(line)] == [8, 7]


def read_frozen_bubble(text: str, label: str) -> list[BubbleField]:
    """Blank lines separate the levels. Each is won by clearing it, and gets no new rows."""
    letters = {"-": bubbles.EMPTY} | {str(number): color for number, color in enumerate(bubbles.COLORS)}
    fields: list[BubbleField] = []
    for has_text, group in groupby(enumerate(text.split("\n"), 1), key=lambda line: bool(line[1].strip())):
        if not has_text:
            continue
        lines = list(group)
        for number, line in lines:
            if unknown := [word for word in line.split() if word not in letters]:
                raise OfrendaError.at(
                    label, tr("`{cell}` is neither `-` nor a colour from 0 to 7.", cell=excerpt(unknown[0])), number
                )
        try:
            grid = BubbleField.grid.read(
                "\n".join(" ".join(letters[word] for word in line.split()) for _, line in lines)
            )
        except BadValue as bad:
            raise OfrendaError.at(label, bad.message, lines[bad.row or 0][0]) from None
        depth = depth_for(grid, _FROZEN_DEPTH)
        fields.append(BubbleField(grid=grid, rows=depth, colors=len(bubbles.COLORS), row_seconds=0, gems_to_win=0))
        if len(fields) > _MOST_LEVELS:
            raise OfrendaError.at(label, tr("The set has more levels than the limit of {limit}.", limit=_MOST_LEVELS))
    return fields
