"""Advancing and painting a player, a frame at a time."""

import math
import time

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.platforms.web.canvas import WebCanvas
from ofrenda.platforms.web.graphics import SCREEN, OutOfTime, WebGraphics
from ofrenda.player.player import Player
from ofrenda.player.timestep import LONGEST_FRAME
from ofrenda.theme.skin import skin
from ofrenda.view.presenter import Presenter

_SLICE_SECONDS = 0.04
_SLICE_GROWTH = 1.1
"""Each slice is longer than the last, so that the slowest machine gets through."""


class Frames:
    """Advances and paints a player on each of the browser's frames.

    A level's first picture can take a second. It is made in slices, behind three dots, while the level waits.
    """

    def __init__(self, player: Player, graphics: WebGraphics) -> None:
        self.pixel_ratio = 1.0
        self._player, self._graphics = player, graphics
        self._is_changed = True
        self.shown: Presenter | None = None
        """The last level that was painted whole."""
        self._slices = 0
        player.on_change = self.repaint

    def repaint(self) -> None:
        self._is_changed = True

    def run(self, seconds: float) -> bool:
        """Returns whether another frame is needed, even with no input."""
        player, began = self._player, time.monotonic()
        if player.is_animating and not self._slices:
            player.advance(min(seconds, LONGEST_FRAME))
        if self._is_changed:
            self._is_changed = False
            self._paint(began)
        return self._is_changed or player.is_animating

    def _paint(self, began: float) -> None:
        graphics, presenter = self._graphics, self._player.game.presenter if self._player.game else None
        if presenter is not self.shown:
            graphics.deadline = began + _SLICE_SECONDS * _SLICE_GROWTH**self._slices
        canvas = WebCanvas(graphics.display, SCREEN)
        with canvas.saved():
            canvas.scale(self.pixel_ratio)
            try:
                with canvas.saved():
                    self._player.paint(canvas)
            except OutOfTime:
                _paint_waiting(canvas, Rect(0, 0, *self._player.size), self._slices)
                self._slices += 1
                self.repaint()
            else:
                self.shown, self._slices = presenter, 0
        graphics.deadline = math.inf
        graphics.display.flush()


def _paint_waiting(canvas: Canvas, window: Rect, slices: int) -> None:
    """The dots light up in turn."""
    canvas.draw_rect(window.grown(1), skin().panel)
    for dot in range(3):
        color = with_opacity(skin().text, 0.9 if dot == slices // 3 % 3 else 0.3)
        canvas.draw_circle(window.center + Vec2(22 * (dot - 1), 0), 6, color)
