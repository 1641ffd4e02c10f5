"""What a shot does to a field once it has stuck. Play, the bots and the Aim tool all ask here."""

from typing import NamedTuple

from ofrenda.kinds.bubbles.layout import Bits
from ofrenda.kinds.bubbles.masks import FieldMasks
from ofrenda.kinds.bubbles.tokens import COLORS

SMALLEST_POP = 3


class Blast(NamedTuple):
    """The blast of one special bubble."""

    centre: Bits
    area: Bits


class Impact(NamedTuple):
    """All that one shot does."""

    popped: Bits = 0
    """The bubbles that a match or a blast takes whole. The shot may be one."""
    hit: Bits = 0
    """The special bubbles that lose a layer."""
    broken: Bits = 0
    """Those of `hit` that lose their last. A cover leaves its bubble behind."""
    fallen: Bits = 0
    blasts: tuple[Blast, ...] = ()


NO_IMPACT = Impact()


def resolve(masks: FieldMasks, shot: Bits, color: str | None) -> Impact:
    """The impact of a shot that sticks in the cell `shot`. A special one has no `color`, and is in `masks` already.

    A special bubble loses one layer at most, so the order of the blasts makes no difference, and they come to an end.
    """
    layout = masks.layout
    popped = _match(masks, shot, color)
    if not masks.can_react:
        return Impact(popped, fallen=masks.floating(masks.filled & ~popped)) if popped else NO_IMPACT
    hit = masks.harmed("shot", layout.grown(shot))
    if not (popped or hit):
        return NO_IMPACT
    hit_by_shot, hit = hit, hit | masks.harmed("beside", layout.grown(popped))
    poppable = masks.poppable | shot if color else masks.poppable
    if hit_by_shot & masks.absorbing:
        popped |= shot & poppable

    blasts = []
    waiting = list(masks.blasts)
    while due := [centre for centre in waiting if centre & (popped | hit & masks.on_last_layer)]:
        for centre in due:
            waiting.remove(centre)
            area = _blast_area(masks, centre, shot, color)
            blasts.append(Blast(centre, area))
            popped |= area & poppable
            hit |= masks.harmed("blast", area)

    broken = hit & masks.on_last_layer
    left = (masks.filled | shot) & ~popped & ~(broken & masks.solid)
    return Impact(popped, hit, broken, masks.floating(left, broken), tuple(blasts))


def _match(masks: FieldMasks, shot: Bits, color: str | None) -> Bits:
    """A wild shot tries every colour."""
    if not color and not shot & masks.wild:
        return 0
    matched = 0
    for each in color or COLORS:
        cluster = masks.layout.flood(shot, masks.matching(each))
        if cluster.bit_count() >= SMALLEST_POP:
            matched |= cluster
    return matched


def _blast_area(masks: FieldMasks, centre: Bits, shot: Bits, shot_color: str | None) -> Bits:
    layout, (special, own_color) = masks.layout, masks.blasts[centre]
    if special.blast == "row":
        return layout.rows[layout.last_cell(centre)[1]]
    if special.blast == "color":
        color = own_color or shot_color or _commonest_color(masks)
        return masks.colored[color] | shot if color == shot_color else masks.colored[color]
    area = special.body(centre, layout)
    for _ in range(special.row.radius):
        area = layout.grown(area)
    return area


def _commonest_color(masks: FieldMasks) -> str:
    return max(COLORS, key=lambda color: masks.colored[color].bit_count())
