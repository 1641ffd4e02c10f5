"""The name of a combination, or of a turn of events, announced beside the board."""

from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Stroke
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.effects import MOTION, ease_out

_SECONDS = 1.5
_TEXT_SIZE, _PADDING = 26, 14


class Banner(NamedTuple):
    """Words, and when they are announced."""

    start: float
    text: str

    @property
    def end(self) -> float:
        return self.start + _SECONDS

    def paint(self, canvas: Canvas, area: Rect, time: float) -> None:
        """It pops up in the middle of `area`, and fades."""
        progress = (time - self.start) / _SECONDS
        width = min(area.width, hud.label_width(self.text, _TEXT_SIZE) + 2 * _PADDING)
        plate = Rect.around((0, 0), width, area.height)
        with canvas.saved():
            canvas.translate(*area.center)
            canvas.scale(1 if MOTION.reduced else 0.6 + 0.4 * ease_out(min(1, 6 * progress)))
            canvas.set_opacity(min(1, 10 * progress, 5 * (1 - progress)))
            canvas.draw_rect(plate, skin().accent, Stroke(skin().text, 2), radius=16)
            words = plate.adjusted(_PADDING, 2, -_PADDING, -2)
            hud.paragraph(canvas, words, self.text, _TEXT_SIZE, skin().on_accent, "center", is_centred=True)
