"""The project's levels as a table, in which what makes each one hard can be edited."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QHideEvent, QIcon, QShowEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QHeaderView,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.properties import Integer
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.simulator import Tunable
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import handle_of
from ofrenda_editor.panels.playtest.charts import GRADE_COLORS
from ofrenda_editor.panels.playtest.difficulty import VERDICT_COLORS, VERDICTS
from ofrenda_editor.panels.playtest.overview import LevelEntry, ProjectOverview
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

Index = QModelIndex | QPersistentModelIndex

_Role = Qt.ItemDataRole
_LEVEL, _RATE, _TARGET, _FIRST_TUNABLE = range(4)
_ROOT = QModelIndex()
_MAX_COLUMN_WIDTH = 170


class _LevelModel(QAbstractTableModel):
    def __init__(self, tabs: SceneTabs, overview: ProjectOverview, parent: QWidget) -> None:
        super().__init__(parent)
        self._tabs, self._overview = tabs, overview
        self.entries: list[LevelEntry] = []
        self._columns: list[tuple[str, int, str]] = []
        """The kind of tunable, which one of that kind, and the heading."""
        overview.changed.connect(self._follow)

    def _follow(self) -> None:
        entries = self._overview.entries
        goals = max((len(entry.tunables.get("goals", ())) for entry in entries), default=0)
        columns = [
            ("moves", 0, tr("Moves")),
            ("colors", 0, tr("Colours")),
            *(("stars", n, "★" * (n + 1)) for n in range(3)),
            *(("goals", n, tr("Goal {number}", number=n + 1)) for n in range(goals)),
        ]
        if (entries, columns) != (self.entries, self._columns):
            self.beginResetModel()
            self.entries, self._columns = list(entries), columns
            self.endResetModel()
        elif entries:
            self.dataChanged.emit(self.index(0, 0), self.index(len(entries) - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else _FIRST_TUNABLE + len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return super().headerData(section, orientation, role)
        return [tr("Level"), tr("Win rate"), tr("Wanted"), *(heading for *_, heading in self._columns)][section]

    def tunable(self, index: Index) -> Tunable | None:
        if index.column() == _TARGET:
            return self.entries[index.row()].target_tunable
        if index.column() < _FIRST_TUNABLE:
            return None
        kind, number, _ = self._columns[index.column() - _FIRST_TUNABLE]
        tunables = self.entries[index.row()].tunables.get(kind, [])
        return tunables[number] if number < len(tunables) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if self.tunable(index) else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole and index.column() != _LEVEL:
            return Qt.AlignmentFlag.AlignCenter
        tunable = self.tunable(index)
        if tunable and (index.column() != _TARGET or role == _Role.EditRole):
            value, declared = getattr(tunable.node, tunable.key), _declared(tunable)
            text = tr(declared.lowest) if value == declared.low and declared.lowest else str(value)
            roles: dict[int, Any] = {
                _Role.DisplayRole: f"{text} · {tunable.caption}" if tunable.caption else text,
                _Role.ToolTipRole: tooltip(tunable.caption),
                _Role.EditRole: value,
            }
            return roles.get(role)
        return _fixed_cell(self.entries[index.row()], index.row() + 1, index.column()).get(role)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        """The level's tab comes to the front, where the edit can be undone and saved like any other."""
        tunable = self.tunable(index)
        if not tunable or value == getattr(tunable.node, tunable.key):
            return False
        page = self._tabs.open_scene(self.entries[index.row()].path)
        if not page or not (node := page.document.find(handle_of(tunable.node))):
            return False
        edits.set_property(page.document, node, tunable.key, value)
        setattr(tunable.node, tunable.key, value)  # the overview's own copy, until it has read the level again
        return True


def _declared(tunable: Tunable) -> Integer:
    declared = tunable.node.properties[tunable.key]
    assert isinstance(declared, Integer)
    return declared


def _fixed_cell(entry: LevelEntry, number: int, column: int) -> dict[int, Any]:
    estimate = entry.estimate
    if column == _LEVEL:
        icon = QIcon(entry.picture) if entry.picture else None
        return {
            _Role.DisplayRole: f"{number}. {excerpt(entry.title)}",
            _Role.DecorationRole: icon,
            _Role.ToolTipRole: tooltip(entry.path),
        }
    if column == _TARGET:
        text = " · ".join(filter(None, (percent(entry.target), tr(VERDICTS[entry.verdict]))))
        whose = tr("The level's own target") if entry.own_target else tr("From the project's curve")
        return {
            _Role.DisplayRole: text,
            _Role.ForegroundRole: QColor(VERDICT_COLORS[entry.verdict]),
            _Role.ToolTipRole: whose,
        }
    if column != _RATE:
        return {}
    if entry.problem or not (entry.test and estimate.runs):
        text, color = (tr("Cannot be played"), theme.ERROR) if entry.problem else ("…", theme.MUTED)
        return {_Role.DisplayRole: text, _Role.ForegroundRole: QColor(color), _Role.ToolTipRole: tooltip(entry.problem)}
    found = findings(entry.test.results)
    warning_sign = "⚠ " if found else ""
    return {
        _Role.DisplayRole: f"{warning_sign}{percent(estimate.rate)} · {estimate.difficulty}",
        _Role.ForegroundRole: QColor(GRADE_COLORS[estimate.grade]),
        _Role.ToolTipRole: tooltip("\n".join([estimate.interval_text, *found])),
    }


class _TunableDelegate(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, _LevelModel)
        tunable = model.tunable(index)
        assert tunable
        declared = _declared(tunable)
        box = QSpinBox(parent, minimum=declared.low, maximum=min(declared.high, 2**31 - 1))
        box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        box.setSpecialValueText(tr(declared.lowest) if declared.lowest else "")
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        super().setModelData(editor, model, index)
        table = self.parent()
        assert isinstance(table, QWidget)
        table.setFocus()  # opening the level took it


class LevelTable(QTableView):
    """The Table page: a row for each level, with its win rate and its tunables."""

    def __init__(self, tabs: SceneTabs, overview: ProjectOverview) -> None:
        super().__init__()
        self._tabs, self._overview = tabs, overview
        self._model = _LevelModel(tabs, overview, self)
        self.setModel(self._model)
        self.setItemDelegate(_TunableDelegate(self))
        self.setIconSize(QSize(28, 28))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.verticalHeader().hide()
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(34)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(48)
        header.setMaximumSectionSize(_MAX_COLUMN_WIDTH)
        header.setResizeContentsPrecision(50)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.doubleClicked.connect(self._open)

    def showEvent(self, event: QShowEvent) -> None:
        self._overview.watch(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._overview.watch(self, False)

    def _open(self, index: QModelIndex) -> None:
        if index.column() < _TARGET:
            self._tabs.open_scene(self._model.entries[index.row()].path)
