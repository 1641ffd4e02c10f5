"""The public names that need Qt. They are apart, so that the command line never has to load it."""

from ofrenda_editor.viewport.grid_editor import GridEditor

__all__ = ["GridEditor"]
