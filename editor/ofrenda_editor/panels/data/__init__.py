"""The Data panel: every data table of the project."""

from ofrenda_editor.panels.data import panel as _panel  # noqa: F401 - registers itself
