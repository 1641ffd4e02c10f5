"""The controls that shape the project's target curve: its settings below the chart, and its points on it."""

from collections.abc import Mapping
from typing import Any

import pyqtgraph
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QHBoxLayout, QSpinBox, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.scene.project_settings import MOST_CURVE_POINTS, CurvePoint, ProjectSettings
from ofrenda.scene.properties import Integer
from ofrenda_editor.analysis.playtest.pacing import corners, target_curve
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.plain import label

_BOXES = (
    (ProjectSettings.first_win_rate, N_("from"), ("line", "sawtooth")),
    (ProjectSettings.last_win_rate, N_("to"), ("line", "sawtooth")),
    (ProjectSettings.tooth_levels, N_("every"), ("sawtooth",)),
    (ProjectSettings.tooth_depth, N_("depth"), ("sawtooth",)),
)
"""Each with the word before it, and the curves that use it."""
_REACH = 10
"""In pixels: a click this near is on a point."""


def _box(declared: Integer) -> QSpinBox:
    box = QSpinBox(minimum=declared.low, maximum=declared.high, suffix=" %" if declared.unit else "")
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setAccessibleName(tr(declared.label))
    box.setToolTip(tr(declared.help))
    return box


class CurveEditor(QWidget):
    """Edits the target curve in `project.toml`. Each change is an undo step."""

    def __init__(self, tabs: SceneTabs, plot: Any) -> None:
        super().__init__()
        self._tabs, self._plot = tabs, plot
        self._settings, self._levels = ProjectSettings(), 0
        self._points: dict[int, int] = {}
        """The win rate of each point that is shown, by its level."""
        self._handles: dict[int, Any] = {}
        self.shape = QComboBox()
        self.shape.setAccessibleName(tr("Target curve"))
        for id, title in ProjectSettings.curve.options.items():
            self.shape.addItem(tr(title), id)
        self.boxes = {declared.name: _box(declared) for declared, _, _ in _BOXES}
        self._words = {declared.name: label(tr(word), "muted") for declared, word, _ in _BOXES}
        self._help = label(tr("Click adds a point; right-click removes it."), "muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label(tr("Target"), "muted"))
        row.addWidget(self.shape)
        for key, box in self.boxes.items():
            box.editingFinished.connect(lambda key=key, box=box: self._change(**{key: box.value()}))
            row.addWidget(self._words[key])
            row.addWidget(box)
        row.addWidget(self._help)
        self.shape.activated.connect(self._choose_shape)

    @property
    def is_drawing(self) -> bool:
        """Whether clicks on the chart are for the curve's points."""
        return self.isEnabled() and self._settings.curve == "points"

    def show_settings(self, settings: ProjectSettings, levels: int) -> None:
        workspace = self._tabs.workspace
        self._settings, self._levels = settings, levels
        self.setEnabled(bool(workspace and not workspace.is_lone_scene))
        self.shape.setCurrentIndex(self.shape.findData(settings.curve))
        for declared, _, curves in _BOXES:
            box = self.boxes[declared.name]
            for widget in (box, self._words[declared.name]):
                widget.setVisible(settings.curve in curves)
            if not box.hasFocus():
                box.setValue(getattr(settings, declared.name))
        self._help.setVisible(self.is_drawing)
        self._show_points({point.level: point.win_rate for point in settings.curve_points} if self.is_drawing else {})

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        """`position` is in the chart's scene."""
        near = (
            level
            for level, handle in self._handles.items()
            if (handle.scenePos() - position).manhattanLength() < _REACH
        )
        hit = next(near, None)
        if button == Qt.MouseButton.RightButton and hit:
            self._set_points({level: rate for level, rate in self._points.items() if level != hit})
        elif button == Qt.MouseButton.LeftButton and not hit and len(self._points) < MOST_CURVE_POINTS:
            self._set_points(self._points | self._point_at(self._plot.getViewBox().mapSceneToView(position)))

    def _point_at(self, place: QPointF) -> dict[int, int]:
        return {max(min(round(place.x()) + 1, self._levels), 1): min(max(round(100 * place.y()), 1), 100)}

    def _show_points(self, points: dict[int, int]) -> None:
        """Handles are kept while their points are, since one may be in the middle of a drag."""
        if points == self._points:
            return
        for handle in self._handles.values():
            self._plot.removeItem(handle)
        self._points, self._handles = points, {}
        for level, rate in points.items():
            self._handles[level] = handle = pyqtgraph.TargetItem(
                (level - 1, rate / 100),
                11,
                "s",
                pen=theme.FIELD,
                brush=theme.ACCENT,
                hoverPen=theme.TEXT,
                hoverBrush=theme.TEXT,
            )
            handle.setCursor(Qt.CursorShape.SizeAllCursor)
            handle.sigPositionChangeFinished.connect(self._drop)
            self._plot.addItem(handle)

    def _drop(self, handle: Any) -> None:
        level = next(level for level, each in self._handles.items() if each is handle)
        moved = self._point_at(handle.pos())
        handle.setPos(level - 1, self._points[level] / 100)  # until the settings say otherwise
        self._set_points({other: rate for other, rate in self._points.items() if other != level} | moved)

    def _choose_shape(self) -> None:
        """A curve that is drawn by hand begins as the one that was shown."""
        shape = self.shape.currentData()
        if shape == "points" and not self._settings.curve_points:
            self._set_points(corners(target_curve(self._settings, self._levels)))
        else:
            self._change(curve=shape)

    def _set_points(self, points: Mapping[int, int]) -> None:
        entries = tuple(CurvePoint(level=level, win_rate=rate) for level, rate in sorted(points.items()))
        self._change(curve="points", curve_points=entries[:MOST_CURVE_POINTS])

    def _change(self, **values: object) -> None:
        if workspace := self._tabs.workspace:
            try:
                workspace.edits.change_settings(tr("Set the target curve"), **values)
            except OfrendaError as error:
                tell_error(self, tr("The target cannot be saved"), error)
