"""Scattering the stamp in hand."""

from PySide6.QtCore import QObject

from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets.actions import make_action


class StampCommands(QObject):
    """The switch that scatters the stamp's cells at random, and its share."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._toolbox = toolbox
        self.share = 30
        """The percentage of cells that scattering fills."""
        self.scatter = make_action("stamp.scatter", self, self._set_scatter, checked=False)
        toolbox.changed.connect(self._follow)

    def set_share(self, percent: int) -> None:
        self.share = percent
        self._set_scatter()

    def _set_scatter(self) -> None:
        self._toolbox.set_scatter(self.share / 100 if self.scatter.isChecked() else None)

    def _follow(self) -> None:
        self.scatter.setChecked(self._toolbox.scatter is not None)
