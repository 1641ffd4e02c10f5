"""Takes the tour on the recording platform, and prints what a player could not read or hit. `test_screens` runs it."""

import sys
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ofrenda.audio.output import use_audio
from ofrenda.extensions import load_plugins
from ofrenda.graphics.backend import use_backend
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.text import text_width
from ofrenda.i18n import choose_language
from ofrenda.view import hud
from tests.player.recording_platform import RecordingAudio, RecordingCanvas, RecordingGraphics, RecordingImage
from tests.player.tour import tour


class Written(NamedTuple):
    """A line of text, in pixels."""

    text: str
    size: float
    area: Rect


class MeasuringCanvas(RecordingCanvas):
    """Notes where each text lands. A text that is part of a sprite or of an icon is a picture, and is left out."""

    def __init__(self, written):
        super().__init__()
        self._written = written

    def draw_text(self, text, baseline, font, *look):
        area = Rect(baseline.x, baseline.y - font.size * 0.7, text_width(text, font), font.size * 0.7)
        if text:
            self._written.append(Written(text, font.size * self.to_pixels().zoom, self.to_pixels().map_rect(area)))

    def blit(self, image, x, y):
        moved = Transform(1, x, y).map_rect
        if image.height > 30 and image.width > 100:
            self._written += [each._replace(area=moved(each.area)) for each in getattr(image, "written", ())]


class MeasuringImage(RecordingImage):
    """Knows the texts that were drawn on it."""

    def __init__(self, width, height):
        super().__init__(width, height)
        self.written = []

    @contextmanager
    def canvas(self):
        yield MeasuringCanvas(self.written)


class MeasuringGraphics(RecordingGraphics):
    """Its letters are as wide as those of the widest common typeface are on average."""

    def new_image(self, width, height, background=None):
        return MeasuringImage(width, height)

    def text_width(self, text, font):
        return len(text) * font.size * (0.6 if font.is_bold else 0.53)


class Silence(RecordingAudio):
    """Reads no file."""

    def decode(self, data, label):
        return np.zeros(1, np.float32)


def targets_of(hands):
    """All that can be pressed."""
    if menu := hands.player.menu:
        return [hands.layout.item(row) for row in range(len(menu.items))]
    game, presenter = hands.game, hands.game.presenter
    targets = [] if presenter.shows_menu else [hud.corner_button(Rect(0, 0, *game.size))]
    if presenter.needs_stick:
        targets += game.input.touch.places.values()
    if controls := getattr(presenter, "board_controls", None):
        targets += map(game.camera().map_rect, controls.bar.buttons)
    return targets + [target.area for target in presenter.hud.targets] if hasattr(presenter, "hud") else targets


def faults_of(name, hands):
    window, written = Rect(0, 0, *hands.player.size), hands.frame().written
    menu = hands.player.menu
    for text, size, area in written:
        if size < hud.SMALLEST_TEXT - 0.01:
            yield f"`{text}` is {size:.1f} px"
        if text.endswith("…") and name not in ("report", "notice"):
            yield f"`{text}` is cut short"
        if not window.encloses(area) and not (text.isdigit() and name == "camino") and not menu:
            yield f"`{text}` leaves the window"
    if not menu and name not in ("details", "choices", "camino") and not name.startswith("talk"):
        for one, other in combinations(written, 2):
            if one.area.intersects(other.area) and one.text != other.text:
                yield f"`{one.text}` runs into `{other.text}`"
    if menu and not window.encloses(hands.layout.card):
        yield "the menu leaves the window"
    for target in targets_of(hands):
        if min(target.size) < hud.TARGET - 1.5 or not (menu or window.encloses(target)):
            yield f"{target} cannot be hit"


def main(*sizes):
    load_plugins()
    use_backend(MeasuringGraphics())
    use_audio(Silence())
    count = 0
    for size in sizes:
        for language in ("en", "es"):
            choose_language(language)
            for name, hands in tour(Vec2(*map(int, size.split("x"))), "touch"):
                count += 1
                for fault in faults_of(name, hands):
                    print(f"{size} {language} {name}: {fault}")
    print(count, "screens")


if __name__ == "__main__":
    main(*sys.argv[1:])
