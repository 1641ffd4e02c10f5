"""Extensions are installed packages, never files in a project: opening a file runs no code."""

from functools import cache
from importlib.metadata import entry_points

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.scene.plugin_names import ENTRY_POINT


@cache
def load_plugins() -> list[Diagnostic]:
    """Import each plug-in's module, which registers what it brings. Returns a warning for each that fails."""
    failures = []
    for entry in sorted(entry_points(group=ENTRY_POINT), key=lambda entry: entry.name):
        try:
            entry.load()
        except Exception as error:
            message = tr("The plug-in failed to load: {cause}", cause=repr(error))
            failures.append(Diagnostic.in_file(entry.name, message, severity="warning"))
    return failures
