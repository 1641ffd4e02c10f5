"""What Tune and Explain may change in a bubble field, besides its shots and its goals."""

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.tokens import EMPTY
from ofrenda_editor.analysis.playtest.adjustments import TRIAL_SHARE, Adjustment, Dial, Edit, Tunable, adjust

_STEP = 0.05


def pace_dial(field: BubbleField, most: float) -> Dial:
    return Dial.of(lambda share: eased_pace(field, share), _STEP, most)


def eased_pace(field: BubbleField, share: float) -> Edit:
    """More time between new rows, in a field that gets any."""
    seconds = min(round(field.row_seconds * (1 + share), 1), BubbleField.row_seconds.high)
    return adjust(field, "row_seconds", seconds, show=lambda each: f"{each:g} {tr('s')}") if seconds > 0 else ()


def field_edits(field: BubbleField) -> list[Edit]:
    """The pace and the room below the bubbles, either way, and the lowest painted row."""
    edits = [eased_pace(field, share) for share in (2 * TRIAL_SHARE, -2 * TRIAL_SHARE)]
    height, rows = field.grid.shape[0], Tunable(field, "rows")
    edits += [adjust(field, "rows", rows.clamped(max(field.rows + step, height))) for step in (1, -1)]
    if len(filled := np.flatnonzero((field.grid != EMPTY).any(axis=1))) > 1:
        grid = field.grid.copy()
        grid[filled[-1]] = EMPTY
        edits.append((Adjustment(None, "grid", grid, tr("Without the lowest row")),))
    return edits
