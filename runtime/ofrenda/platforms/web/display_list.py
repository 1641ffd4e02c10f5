"""Drawing, gathered into one list a frame: each call from Python into JavaScript is slow."""

import json
from array import array
from collections.abc import Hashable
from enum import IntEnum, auto

from ofrenda.platforms.web.host import Drawing


class Op(IntEnum):
    """The methods of `Surface`, in `page/surface.js`; and the first three, those of `Drawing`."""

    create = 0
    free = auto()
    freeSvg = auto()
    save = auto()
    restore = auto()
    translate = auto()
    rotate = auto()
    scale = auto()
    usePixels = auto()
    clip = auto()
    setOpacity = auto()
    setAntialiasing = auto()
    rect = auto()
    ellipse = auto()
    polygon = auto()
    polyline = auto()
    lines = auto()
    text = auto()
    blit = auto()
    image = auto()
    resample = auto()
    tiled = auto()
    svg = auto()


class DisplayList:
    """Each entry is an `Op`, the number of the image that it draws on, and its arguments, all in one flat list."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self._numbers: list[float] = []
        self._values: dict[Hashable, int] = {}
        self.add = self._numbers.extend
        drawing.define(json.dumps([op.name for op in Op]))

    def ref(self, value: Hashable) -> int:
        """The number that stands for a text, a style or a tuple of points, until the list is flushed."""
        return self._values.setdefault(value, len(self._values))

    def flush(self) -> None:
        if not self._numbers:
            return
        numbers = array("d", self._numbers)
        del self._numbers[: len(numbers)]  # the collector may free an image at any moment, which adds an entry
        values = json.dumps(list(self._values))
        self._values.clear()
        self.drawing.run(numbers, values)
