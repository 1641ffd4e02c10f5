"""What play can ever do to a field. It errs on the side of hope, so that what it rules out is impossible."""

from typing import NamedTuple

from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.layout import Bits
from ofrenda.kinds.bubbles.setup import BubbleRules


class FieldReach(NamedTuple):
    """The field as play begins, and which of its bubbles can leave it."""

    field: BubbleGrid
    removable: Bits
    """Those that can pop, break or fall."""
    droppable: Bits
    """Those that can fall."""


def field_reach(rules: BubbleRules) -> FieldReach:
    """New rows are not taken into account."""
    field = rules.painted.copy()
    field.drop(field.floating())
    layout, masks = field.layout, field.masks
    in_queue = filter(None, map(field.specials.in_token, rules.queue))
    has_blasts_in_queue = any(special.blast != "none" for special in in_queue)
    blasters = sum(masks.blasts)

    left = field.filled
    while True:
        touched = layout.grown(layout.flood(layout.rows[-1], layout.all & ~left))
        gone = touched & masks.poppable | masks.harmed("shot", touched) | masks.harmed("beside", touched)
        if has_blasts_in_queue or blasters & ~left:
            gone |= masks.poppable | masks.harmed_by["blast"]
        if not gone & left:
            break
        left &= ~gone
        left &= ~masks.floating(left)
    never_falls = layout.rows[0] | masks.floats & masks.solid | left
    return FieldReach(field, field.filled & ~left, field.filled & ~never_falls)
