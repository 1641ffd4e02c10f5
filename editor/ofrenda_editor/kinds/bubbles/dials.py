"""What tuning may turn in a bubble field, besides its shots and its goals."""

from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda_editor.analysis.playtest.adjustments import Dial, Edit, adjust

_STEP = 0.05


def pace_dial(field: BubbleField, most: float) -> Dial:
    return Dial.of(lambda share: eased_pace(field, share), _STEP, most)


def eased_pace(field: BubbleField, share: float) -> Edit:
    """More time between new rows, in a field that gets any."""
    seconds = min(round(field.row_seconds * (1 + share), 1), BubbleField.row_seconds.high)
    return adjust(field, "row_seconds", seconds, show=lambda each: f"{each:g} {tr('s')}") if seconds > 0 else ()
