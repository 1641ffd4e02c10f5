"""The brush's size, and scattering the stamp in hand."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QSpinBox

from ofrenda.i18n import tr
from ofrenda_editor.viewport.toolbox import LARGEST_BRUSH, Toolbox
from ofrenda_editor.widgets.actions import keys_in_words, make_action


class StampCommands(QObject):
    """The brush's size; the switch that scatters the stamp's cells at random, and its share."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._toolbox = toolbox
        self.share = 30
        """The percentage of cells that scattering fills."""
        self.scatter = make_action("stamp.scatter", self, self._set_scatter, checked=False)
        self.actions = [
            self.scatter,
            make_action("brush.smaller", self, lambda: toolbox.set_brush_size(toolbox.brush_size - 1)),
            make_action("brush.larger", self, lambda: toolbox.set_brush_size(toolbox.brush_size + 1)),
        ]
        self.size_box = QSpinBox(minimum=1, maximum=LARGEST_BRUSH, prefix=tr("Size") + " ")
        self.size_box.setKeyboardTracking(False)
        self.size_box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.size_box.setFixedWidth(self.size_box.fontMetrics().horizontalAdvance(self.size_box.prefix() + "00") + 16)
        self.size_box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        keys = {"smaller": keys_in_words("brush.smaller"), "larger": keys_in_words("brush.larger")}
        self.size_box.setToolTip(tr("Brush size, in tiles ({smaller} and {larger})", **keys))
        self.size_box.valueChanged.connect(toolbox.set_brush_size)
        self.size_box.editingFinished.connect(self.size_box.clearFocus)
        toolbox.changed.connect(self._follow)

    def set_share(self, percent: int) -> None:
        self.share = percent
        self._set_scatter()

    def _set_scatter(self) -> None:
        self._toolbox.set_scatter(self.share / 100 if self.scatter.isChecked() else None)

    def _follow(self) -> None:
        self.scatter.setChecked(self._toolbox.scatter is not None)
        self.size_box.setValue(self._toolbox.brush_size)
