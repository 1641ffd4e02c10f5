"""Importing, and looking at the result."""

import os
import re
import subprocess

import numpy as np
from PIL import Image

from ofrenda.game.opening import load_level
from ofrenda.platforms.qt.render import render_png, svg_to_png
from ofrenda_editor.exchange.importing.draft import ImportOptions
from ofrenda_editor.exchange.importing.importer import draft_import
from ofrenda_editor.exchange.scene_formats import export_scene


class Imported:
    """The result of an import, held in memory."""

    def __init__(self, into, *sources, **options):
        self.draft = draft_import(sources, into, ImportOptions(**options))
        self.project = self.draft.as_project()
        self.levels = [load_level(self.project, path) for path in self.draft.scenes]
        self.report = "\n".join(note.message for note in self.draft.notes)

    @property
    def level(self):
        return self.levels[0]

    def node(self, name):
        return next(node for node in self.level.walk() if node.name == name)

    def picture(self, file, level=None):
        file.write_bytes(render_png(level or self.level, self.project))
        return pixels(file)

    def export(self, file, level=None):
        export_scene(level or self.level, self.project, file, svg_to_png)
        return file


def as_foreign(file):
    """Take the labels off an exported map, so that it is read as any other is."""
    file.write_text(re.sub(r'<property name="ofrenda"[^>]*>', "", file.read_text()))
    return file


def pixels(file):
    """Premultiplied, so that the colour of what is clear does not count."""
    with Image.open(file) as image:
        return np.array(image.convert("RGBA").convert("RGBa")).astype(int)


def as_tiled_draws(map_file, output, *options):
    command = ["tmxrasterizer", "--no-smoothing", *options, map_file, output]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    return pixels(output)


SHEET = '<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="Sheet.png"/>{}</tileset>'


def tmx(body="", tileset=None, **attributes):
    attributes = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8} | attributes
    written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {written}>{tileset or SHEET.format("")}{body}</map>'


def objects(*entries, name="Things", more="", inside=""):
    return (
        f'<objectgroup name="{name}" {more}>{inside}'
        + "".join(f"<object {e}</object>" for e in entries)
        + "</objectgroup>"
    )


def having(**values):
    """Custom properties."""
    kinds = {bool: "bool", int: "int", str: "string"}
    listed = (f'<property name="{key}" type="{kinds[type(v)]}" value="{v}"/>' for key, v in values.items())
    return f"<properties>{''.join(listed)}</properties>"


def layer(data="1,2,3,0,0,1", encoding='encoding="csv"', name="Ground", more=""):
    return f'<layer name="{name}" {more}><data {encoding}>{data}</data></layer>'
