"""The steps to a soft lock, drawn over a world or over the map of all worlds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF

from ofrenda.diagnostics import Step, excerpt
from ofrenda.graphics.geometry import Vec2
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.kinds.world.atlas.painting import paint_arrow
from ofrenda_editor.viewport.marks import ABOVE, BEFORE, BELOW, CaptionPainter
from ofrenda_editor.widgets import theme

_MOST_NUMBERS = 4
_SMALLEST_WORDED = 14
"""With fewer pixels than this to a tile, a step shows only its number."""


def paint_steps(canvas: QtCanvas, steps: Sequence[Step], corner: Callable[[str], Vec2 | None], tile: float) -> None:
    """`corner` gives where a scene is drawn, or None if it is not. The last step, which loses the game, is red."""
    colors = [*[theme.WARNING] * (len(steps) - 1), theme.ERROR]
    points: list[Vec2 | None] = []
    for step, color in zip(steps, colors, strict=True):
        before = points[-1] if points else None
        if (offset := corner(step.scene)) is None:
            points.append(None)
            continue
        stops = [before, step.arrival and offset + Vec2(*step.arrival), offset + Vec2(*step.position)]
        for start, end in pairwise(filter(None, stops)):
            if start != end:
                paint_arrow(canvas.painter, QLineF(*start, *end), color, is_two_way=False)
        points.append(stops[-1])
    numbers: dict[Vec2, list[int]] = defaultdict(list)
    for number, point in reversed(list(enumerate(points, 1))):
        if point is not None:
            numbers[point].insert(0, number)
    captions, half = CaptionPainter(canvas), Vec2(0, tile / 2)
    for point, here in numbers.items():
        text = ", ".join(map(str, here if len(here) <= _MOST_NUMBERS else (here[0], "…", here[-1])))
        words = {steps[number - 1].words for number in here}
        if here[-1] == len(steps) or (len(words) == 1 and tile * canvas.screen_zoom >= _SMALLEST_WORDED):
            text += f". {excerpt(steps[here[-1] - 1].words)}"
        captions.add(text, colors[here[-1] - 1], (point - half, ABOVE), (point + half, BELOW), (point, BEFORE))
