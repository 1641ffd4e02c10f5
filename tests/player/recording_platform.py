"""A whole platform that needs no library: it only notes what is drawn, heard and stored."""

import io
import re
import struct
import wave
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ofrenda.audio.output import AudioOutput
from ofrenda.game.storage import Storage
from ofrenda.graphics.canvas import Canvas, FontMetrics, GraphicsBackend, Image, Svg
from ofrenda.graphics.geometry import Rect, Transform
from ofrenda.player.window import Window


class RecordingCanvas(Canvas):
    """Notes each text and each SVG's source that reaches it, directly or through images."""

    def __init__(self, drawn=None):
        self.drawn = set() if drawn is None else drawn
        self._states = [(Transform(), 1.0)]

    def save(self):
        self._states.append(self._states[-1])

    def restore(self):
        self._states.pop()

    def translate(self, dx, dy):
        self._states[-1] = Transform(self.to_pixels().zoom, *self.to_pixels().map((dx, dy))), self.opacity()

    def scale(self, factor):
        self._states[-1] = self.to_pixels()._replace(zoom=self.to_pixels().zoom * factor), self.opacity()

    def to_pixels(self):
        return self._states[-1][0]

    def use_pixels(self):
        self._states[-1] = Transform(), self.opacity()

    def opacity(self):
        return self._states[-1][1]

    def set_opacity(self, opacity):
        self._states[-1] = self.to_pixels(), opacity

    def draw_text(self, text, *look):
        self.drawn.add(text)

    def _note(self, picture, *place, **look):
        self.drawn |= picture.drawn

    def _ignore(self, *arguments, **look):
        pass

    blit = blit_many = draw_image = draw_tiled = draw_svg = _note
    rotate = clip = set_antialiasing = draw_rect = draw_ellipse = draw_polygon = draw_polyline = draw_lines = _ignore


class RecordingImage(Image):
    """Has a size, and knows what was drawn on it."""

    def __init__(self, width, height, drawn=()):
        self.width, self.height, self.drawn = width, height, set(drawn)

    @contextmanager
    def canvas(self):
        yield RecordingCanvas(self.drawn)

    def pixels(self):
        return np.full((self.height, self.width), 0xFF000000, np.uint32)

    def cropped(self, left, top, width, height):
        return RecordingImage(width, height, self.drawn)

    def scaled(self, width, height, *, smooth=True):
        return RecordingImage(width, height, self.drawn)


class RecordingSvg(Svg):
    """Reads nothing but the view box."""

    def __init__(self, data):
        self.drawn = {data}
        self._box = Rect(*map(float, re.search(rb'viewBox="([^"]*)"', data)[1].split()))

    def view_box(self):
        return self._box

    def element_bounds(self, id):
        return None


class RecordingGraphics(GraphicsBackend):
    """Its one typeface has letters that are all as wide."""

    def new_image(self, width, height, background=None):
        return RecordingImage(width, height)

    def image_from_pixels(self, pixels):
        return RecordingImage(pixels.shape[1], pixels.shape[0])

    def load_png(self, data):
        return RecordingImage(*struct.unpack(">II", data[16:24]))

    def load_svg(self, data):
        return RecordingSvg(data)

    def text_width(self, text, font):
        return len(text) * font.size / 2

    def font_metrics(self, font):
        return FontMetrics(font.size, font.size / 4)


class RecordingAudio(AudioOutput):
    """Notes each effect and the present music. It decodes WAV."""

    def __init__(self):
        super().__init__()
        self.effects = []
        self.music = None
        self.is_paused = False

    def play(self, sound):
        self.effects.append(sound)

    def change_music(self, sound):
        self.music, self.is_paused = sound, False

    def pause_music(self):
        self.is_paused = True

    def resume_music(self):
        self.is_paused = False

    def decode(self, data, label):
        with wave.open(io.BytesIO(data)) as file:
            return np.frombuffer(file.readframes(file.getnframes()), np.int16) / np.float32(32767)


class MemoryStorage(Storage):
    """Keeps files in a dictionary."""

    games_folder = Path("memory/games")
    settings_file = Path("memory/player.toml")

    def __init__(self):
        self.contents = {}

    def exists(self, file):
        return file in self.contents

    def files(self, folder, suffix):
        return [file for file in self.contents if file.parent == folder and file.name.endswith(suffix)]

    def read(self, file):
        return self.contents[file]

    def write(self, file, data):
        self.delete(file)
        self.contents[file] = data

    def append(self, file, data):
        self.write(file, self.read(file) + data)

    def delete(self, file):
        self.contents.pop(file, None)


class RecordingWindow(Window):
    """Notes what it is asked to do."""

    def __init__(self):
        self.title = self.copied = ""
        self.cursor = "arrow"
        self.folder = None
        self.full_screen = self.is_closed = False

    def set_title(self, title):
        self.title = title

    def is_full_screen(self):
        return self.full_screen

    def set_full_screen(self, is_on):
        self.full_screen = is_on

    def set_cursor(self, cursor):
        self.cursor = cursor

    def clipboard(self):
        return self.copied

    def set_clipboard(self, text):
        self.copied = text

    def open_folder(self, folder):
        self.folder = folder

    def close(self):
        self.is_closed = True
