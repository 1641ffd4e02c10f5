"""Bringing other tools' files in, and writing a scene out for them.

The import dialog is imported where it is used: the converters' libraries would slow every start.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.opening import load_level
from ofrenda.i18n import tr
from ofrenda.platforms.qt.render import svg_to_png
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda_editor.editor_kind import file_type_of
from ofrenda_editor.exchange.catalogue import scene_formats
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import choose_file_to_write, tell, tell_error
from ofrenda_editor.widgets.form import Chooser, FormDialog

if TYPE_CHECKING:
    from ofrenda_editor.exchange.importing.draft import Draft


class ExchangeCommands(QObject):
    """The commands that import files, and export a scene for another tool."""

    file_imported = Signal(Path)
    """What to show of an import that made no scene: its first tileset or sprite sheet."""

    def __init__(self, tabs: SceneTabs, open_path: Callable[[Path], None]) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._open_path = open_path
        self.import_files = make_action("scene.import", self, self._browse)
        self.paste = make_action("scene.paste_cells", self, self._paste)
        self.export_scene = make_action("scene.export", self, self._choose_format)
        tabs.page_changed.connect(self._enable)
        self._enable()

    def take_drop(self, files: Sequence[Path]) -> None:
        """Ofrenda's own files are opened, and any others imported."""
        own = [
            f
            for f in files
            if f.name.lower().endswith((SCENE_SUFFIX, PROJECT_FILE, ARCHIVE_SUFFIX)) or (f / PROJECT_FILE).exists()
        ]
        for file in own:
            self._open_path(file)
        if foreign := [file for file in files if file not in own]:
            self._import(foreign)

    def _enable(self) -> None:
        enable_if(self.export_scene, self._tabs.needs_page)

    def _browse(self) -> None:
        tools = "Tiled (*.tmx *.tmj *.world *.json);;LDtk (*.ldtk);;Aseprite (*.aseprite *.ase)"
        kinds = f"{tr('Any file')} (*);;{tools};;{tr('Spreadsheet')} (*.csv *.tsv *.txt)"
        if self._has_project() and (files := QFileDialog.getOpenFileNames(self._tabs, tr("Import"), "", kinds)[0]):
            self._import([Path(file) for file in files])

    def _paste(self) -> None:
        if not (text := QGuiApplication.clipboard().text()).strip():
            tell(self._tabs, tr("There is nothing to paste"), tr("Copy some cells from a spreadsheet first."))
        elif self._has_project() and (workspace := self._tabs.workspace):
            taken = set(map(scene_stem, workspace.project.scene_paths()))
            names = (tr("pasted_{number}", number=n) for n in range(1, len(taken) + 2))
            self._import([(next(name for name in names if name not in taken), text)])

    def _has_project(self) -> bool:
        if self._tabs.workspace is None or self._tabs.workspace.is_lone_scene:
            tell(self._tabs, tr("Importing needs a project"), tr("Open or create one from the Project menu first."))
            return False
        return True

    def _import(self, sources: Sequence[Path | tuple[str, str]]) -> None:
        from ofrenda_editor.shell.import_dialog import ImportDialog

        if self._has_project() and self._tabs.workspace:
            ImportDialog(self._tabs, sources, self._tabs.workspace, self._write).open()

    def _write(self, draft: "Draft") -> None:
        """One that changes existing files is a step of the project's history."""
        workspace = self._tabs.workspace
        assert workspace
        if draft.updates or draft.conflicts():
            for document in workspace.documents:
                if document.path in draft.files:
                    document.save()  # so that undoing brings its edits back
            if existing := next(filter(workspace.folder.exists, draft.scenes), None):
                self._tabs.open_scene(existing)  # Undo takes only the steps made since a tab came to the front
            workspace.edits.rewrite_all(draft.files | draft.records, tr("Import again"))
            return
        draft.commit(workspace.folder.root)
        workspace.refresh()
        if draft.scenes:
            self._tabs.open_scene(draft.scenes[0])
        elif made := [path for path in draft.files if file_type_of(path)]:
            self.file_imported.emit(workspace.folder.root / made[0])

    def _choose_format(self) -> None:
        page = self._tabs.page
        workspace = self._tabs.workspace
        assert page
        assert workspace
        page.interrupt()
        formats = scene_formats(type(page.document.root))
        icon = theme.icon("file-export-outline", theme.NODE)
        chooser = Chooser(
            (icon, f"{tr(scene_format.title)} ({suffix})", suffix) for suffix, scene_format in formats.items()
        )

        def write() -> None:
            suffix = chooser.value
            project = workspace.as_edited()
            suggested = workspace.folder.root / (scene_stem(page.document.path) + suffix)
            try:
                node = load_level(project, page.document.path)
                if file := choose_file_to_write(
                    chooser.window(), tr("Export"), suggested, tr(formats[suffix].title), suffix
                ):
                    export_scene(node, project, file, svg_to_png)
            except OfrendaError as error:
                tell_error(self._tabs, tr("The scene was not exported"), error)

        FormDialog(self._tabs, tr("Export the Scene for Another Tool"), [("", chooser)], tr("Export"), write).open()
