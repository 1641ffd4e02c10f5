"""The base of the panels that edit one of a project's files at a time."""

from pathlib import Path
from typing import ClassVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox

from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.plain import ElidedComboBox


class FilePanel(Panel):
    """Lists the project's files of one type in `chooser`, and loads the chosen one whenever it may have changed."""

    suffix: ClassVar[str]
    _new: QAction
    """Makes another such file."""

    def __init__(self, tabs: SceneTabs, chooser_letters: int) -> None:
        """A subclass calls `_follow_workspace` once it has its widgets."""
        super().__init__(tabs)
        self.chooser = ElidedComboBox(minimumContentsLength=chooser_letters)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def _load(self) -> None:
        """Show the file whose path is the chooser's data, or that there is none."""
        raise NotImplementedError

    def _builtin_files(self) -> list[tuple[str, str]]:
        """The title and the reference of each that is listed after the project's own."""
        return []

    def open_file(self, file: Path) -> None:
        if (workspace := self.tabs.workspace) and file.is_relative_to(workspace.folder.root):
            self._list(file.relative_to(workspace.folder.root).as_posix())

    def _follow_workspace(self) -> None:
        self.chooser.activated.connect(self._load)
        self.tabs.workspace_changed.connect(self._follow)
        self._follow(self.tabs.workspace)

    def _follow(self, workspace: Workspace | None) -> None:
        if workspace:
            workspace.refreshed.connect(self._refresh)
        self._list("")

    def _refresh(self) -> None:
        self._list(self.chooser.currentData() or "")

    def _list(self, chosen: str) -> None:
        workspace = self.tabs.workspace
        enable_if(self._new, self.tabs.needs_project)
        self.chooser.clear()
        if workspace:
            for path in workspace.paths():
                if path.lower().endswith(self.suffix):
                    self.chooser.addItem(path.rpartition("/")[2][: -len(self.suffix)], path)
        for title, path in self._builtin_files():
            self.chooser.addItem(title, path)
        self.chooser.setCurrentIndex(max(self.chooser.findData(chosen), 0))
        self._load()
