"""The Playtest panel: how hard the open level is, and the project's difficulty curve."""

from ofrenda_editor.panels.playtest import panel  # noqa: F401 - registers it
