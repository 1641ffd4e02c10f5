"""The project's export presets. Each change is saved at once, as one step of the project's history."""

from collections.abc import Callable
from itertools import count
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.scene.project import Project
from ofrenda_editor.document.edits import text_for_setting
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.presets import PRESETS_FILE, Preset, read_presets, with_presets
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.plain import label, toolbar

_ICONS = {"archive": "package-variant-closed", "standalone": "application-outline", "web": "web"}


def _default_presets() -> dict[str, Preset]:
    return {tr("Game file"): Preset(), tr("Standalone"): Preset(kind="standalone"), tr("Web"): Preset(kind="web")}


class PresetList(QWidget):
    """The list of export presets, with buttons to add, duplicate, rename and delete them.

    Raises `OfrendaError` if their file is broken. A scene with no project has them only while this is open.
    """

    changed = Signal()
    """Another is chosen, or the chosen one is different."""

    def __init__(self, workspace: Workspace) -> None:
        self._presets = read_presets(workspace.project) or _default_presets()
        super().__init__()
        self._workspace = workspace
        self._steps_before, self._steps_undone = workspace.history.index(), 0
        self.list = QListWidget()
        self.list.ensurePolished()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self.changed)
        self.list.itemChanged.connect(self._renamed)
        self.add = self._action("plus", tr("Add"), lambda: self._add(tr("Preset"), Preset()))
        self.duplicate = self._action("content-duplicate", tr("Duplicate"), self._duplicate)
        self.rename = self._action("rename-box", tr("Rename"), self._begin_renaming)
        self.delete = self._action("delete-outline", tr("Delete"), self._delete)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self, self._redo)
        QShortcut(QKeySequence("Ctrl+Y"), self, self._redo)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        buttons = toolbar(self.add, self.duplicate, self.rename, self.delete)
        for widget in (label(tr("Presets"), "section"), self.list, buttons):
            column.addWidget(widget)
        self._show(0)

    @property
    def name(self) -> str:
        return list(self._presets)[self.list.currentRow()]

    @property
    def preset(self) -> Preset:
        return self._presets[self.name]

    def set(self, key: str, value: Any) -> None:
        edited = self._copy()
        edited.put(key, value)
        text = text_for_setting(Preset.properties[key])
        self._save(self._presets | {self.name: edited}, text, self.list.currentRow())

    def _action(self, icon: str, text: str, run: Callable[[], None]) -> QAction:
        action = QAction(theme.icon(icon), text, self)
        action.triggered.connect(lambda: run())
        return action

    def _begin_renaming(self) -> None:
        if self.list.state() != self.list.State.EditingState:
            self.list.editItem(self.list.currentItem())

    def _copy(self) -> Preset:
        copy = Preset(**self.preset.values)
        copy.unknown = self.preset.unknown
        return copy

    def _add(self, base_name: str, preset: Preset) -> None:
        name = next(name for n in count(1) if (name := f"{base_name} {n}" if n > 1 else base_name) not in self._presets)
        self._save(self._presets | {name: preset}, tr("Add {type}", type=name), len(self._presets))

    def _duplicate(self) -> None:
        self._add(self.name, self._copy())

    def _delete(self) -> None:
        rest = {name: preset for name, preset in self._presets.items() if name != self.name}
        self._save(rest, tr("Delete {file}", file=self.name), self.list.currentRow())

    def _renamed(self, item: QListWidgetItem) -> None:
        new, row = item.text().strip(), self.list.currentRow()
        if not new or new in self._presets:
            self._show(row)
            return
        self._save(
            {new if name == self.name else name: each for name, each in self._presets.items()}, tr("Rename"), row
        )

    def _save(self, presets: dict[str, Preset], text: str, row: int) -> None:
        workspace = self._workspace
        try:
            if not workspace.is_lone_scene:
                workspace.edits.rewrite(PRESETS_FILE, with_presets(Project(workspace.folder), presets), text)
            self._presets = presets
        except OfrendaError as error:
            tell_error(self, tr("The file was not changed"), error)
        self._show(row)

    def _undo(self) -> None:
        """No further back than this dialog: older steps would change the project out of sight."""
        if self._workspace.history.index() > self._steps_before:
            self._steps_undone += 1
            self._step(self._workspace.history.undo)

    def _redo(self) -> None:
        if self._steps_undone:
            self._steps_undone -= 1
            self._step(self._workspace.history.redo)

    def _step(self, undo_or_redo: Callable[[], None]) -> None:
        undo_or_redo()
        try:
            self._presets = read_presets(self._workspace.project) or _default_presets()
        except OfrendaError as error:
            tell_error(self, tr("That cannot be opened"), error)
        self._show(self.list.currentRow())

    def _show(self, row: int) -> None:
        with QSignalBlocker(self.list):
            while self.list.count() > len(self._presets):
                self.list.takeItem(self.list.count() - 1)
            for index, (name, preset) in enumerate(self._presets.items()):
                item = self.list.item(index) or QListWidgetItem(self.list)  # one may be in the middle of its signal
                item.setText(name)
                item.setIcon(theme.icon(_ICONS[preset.kind]))
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.list.setCurrentRow(min(row, len(self._presets) - 1))
        enable_if(self.delete, Need(len(self._presets) > 1, N_("The last one cannot be deleted.")))
        self.changed.emit()
