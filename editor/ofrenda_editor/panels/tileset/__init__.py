"""The Tileset panel: cutting a picture into tiles, and marking its walls, terrains and animations."""

from ofrenda_editor.panels.tileset import panel as _panel  # noqa: F401 - registers itself
