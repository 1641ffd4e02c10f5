"""What can be done to the files in FileSystem. Each change is a step of the project's history."""

import posixpath
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QLineEdit, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.i18n import N_, tr, trn
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.storage import writing
from ofrenda_editor.document import files
from ofrenda_editor.document.document import as_new_scene
from ofrenda_editor.document.file_references import FileReferences, is_within, mover
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.editor_kind import PANELS, FileCommand
from ofrenda_editor.panels.file_thumbnails import file_icon
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.docking import DockManager
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, make_action, popup
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import ask, tell, tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label
from ofrenda_editor.widgets.search_dialog import SearchDialog, SearchEntry


class FileCommands(QObject):
    """The commands of the FileSystem dock."""

    new_scene_wanted = Signal(str)
    """In this folder."""
    main_scene_chosen = Signal(str)
    game_chosen = Signal(str)
    settings_chosen = Signal()

    def __init__(self, tabs: SceneTabs, docks: DockManager) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._docks = docks
        self._tree = docks.files
        commands: dict[str, Callable[[str], object]] = {
            "file.open": self.open,
            "file.make_main": self.main_scene_chosen.emit,
            **{name: partial(self._run_in_panel, panel, command) for panel, name, command in _panel_commands()},
            "file.users": self._find_references,
            "file.rename": self._rename,
            "file.move": self._choose_folder,
            "file.duplicate": self._duplicate,
            "file.delete": self._delete,
            "file.new_scene": lambda path: self.new_scene_wanted.emit(self._folder_of(path)),
            "file.new_folder": self._new_folder,
            "file.show": lambda path: self._show(self._folder_of(path)),
        }
        self.actions = {name: make_action(name, self, partial(self._run, run)) for name, run in commands.items()}
        self.quick_open = make_action("scene.quick_open", self, self._quick_open)
        claim_keys(self._tree, list(self.actions.values()))
        self._tree.opened.connect(self.open)
        self._tree.dropped.connect(lambda paths, folder: self._attempt(partial(self._move, paths, folder)))
        self._tree.customContextMenuRequested.connect(self._show_menu)
        self._tree.itemSelectionChanged.connect(self._enable)
        tabs.workspace_changed.connect(self._enable)
        self._enable()

    @property
    def _workspace(self) -> Workspace:
        assert self._tabs.workspace
        return self._tabs.workspace

    def _folder_of(self, path: str) -> str:
        return path if self._tree.is_folder(path) else posixpath.dirname(path)

    def _enable(self) -> None:
        workspace = self._tabs.workspace
        chosen = self._tree.chosen
        enable_if(self.quick_open, self._tabs.needs_workspace)
        one = chosen[0].lower() if len(chosen) == 1 else ""
        is_one = Need(one, N_("Select one file in FileSystem."))
        is_file = is_one._replace(is_met=one and not self._tree.is_folder(chosen[0]))
        is_free = Need(
            chosen and not {"", PROJECT_FILE} & set(chosen),
            N_("Select files other than the project’s own folder and settings."),
        )
        is_level = one.endswith(SCENE_SUFFIX) and workspace and not workspace.project.is_prefab(chosen[0])
        other_type = N_("It does not apply to this type of file.")
        needs = {
            "file.open": [is_file],
            "file.make_main": [is_file, Need(is_level, other_type)],
            **{name: [is_file, Need(one.endswith(each.suffixes), other_type)] for _, name, each in _panel_commands()},
            "file.users": [is_one, is_free],
            "file.rename": [is_one, is_free],
            "file.move": [is_free],
            "file.duplicate": [is_file, is_free],
            "file.delete": [is_free],
        }
        for name, action in self.actions.items():
            place = self._tabs.needs_workspace if name == "file.show" else self._tabs.needs_project
            enable_if(action, place, *needs.get(name, ()))

    def _show_menu(self, at: QPoint) -> None:
        entries: list[QAction | None] = []
        for name, action in self.actions.items():
            if name in ("file.rename", "file.new_scene"):
                entries.append(None)
            if action.isEnabled():
                entries.append(action)
        popup(self._tree, self._tree.viewport().mapToGlobal(at), entries)

    def _run(self, command: Callable[[str], object]) -> None:
        if self._tabs.page:
            self._tabs.page.interrupt()
        self._attempt(partial(command, next(iter(self._tree.chosen), "")))

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            step()
        except OfrendaError as error:
            tell_error(self._tabs, tr("That cannot be done"), error)

    def open(self, path: str) -> None:
        file = self._workspace.folder.root / path
        if path.lower().endswith(SCENE_SUFFIX) or path == self._workspace.project.lone_scene:
            self._tabs.open_scene(path)
        elif path == PROJECT_FILE:
            self.settings_chosen.emit()
        elif path.lower().endswith(ARCHIVE_SUFFIX):
            self.game_chosen.emit(str(file))
        elif not self._docks.open_in_panel(file):
            # Any other file is shown in its folder: opening it might run it.
            self._show(path if path.lower().endswith((".toml", ".png")) else posixpath.dirname(path))

    def _show(self, path: str) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._workspace.folder.root / path)))

    def _choose_file(self, title: str, paths: list[str]) -> None:
        def open_chosen(path: str) -> None:
            self._tree.choose(path)
            self.open(path)

        entries = [SearchEntry(file_icon(path), path.removesuffix(SCENE_SUFFIX), "", path) for path in paths]
        SearchDialog(self._tabs, title, entries, tr("Open"), open_chosen).open()

    def _quick_open(self) -> None:
        paths = [path for path in self._workspace.paths() if path.lower().endswith(".toml")]
        self._choose_file(tr("Quick Open"), sorted(paths, key=lambda path: not path.lower().endswith(SCENE_SUFFIX)))

    def _find_references(self, path: str) -> None:
        if users := FileReferences(self._workspace.live).users(path):
            self._choose_file(tr("Files That Use {file}", file=path), users)
        else:
            tell(self._tabs, tr("Find References"), tr("No other file refers to {file}.", file=path), "information")

    def _run_in_panel(self, panel: str, command: FileCommand, path: str) -> None:
        command.run(self._docks.panels[panel].bring_up(), self._workspace.folder.root / path)

    def _ask_name(self, title: str, name: str, verb: str, act: Callable[[str], str], hint: str = "") -> None:
        """`act` returns the path that it has made."""
        box = QLineEdit(name)
        box.selectAll()
        rows: list[tuple[str, QWidget]] = [(tr("Name"), box)]
        if hint:
            rows.append(("", label(hint, "muted")))
        FormDialog(self._tabs, title, rows, verb, lambda: self._tree.choose(act(box.text()))).open()

    def _parts(self, path: str) -> tuple[str, str, str]:
        """Its folder, its name and its suffix."""
        stem, suffix = (path, "") if self._tree.is_folder(path) else files.split_name(path)
        return *posixpath.split(stem), suffix

    def _rename(self, path: str) -> None:
        folder, name, suffix = self._parts(path)

        def rename(typed: str) -> str:
            new = files.new_path(self._workspace.folder, posixpath.join(folder, typed.strip()), suffix, path)
            self._workspace.edits.move({path: new}, tr("Rename"))
            return new

        self._ask_name(tr("Rename"), name, tr("Rename"), rename, tr("Every reference to it is updated."))

    def _choose_folder(self, path: str) -> None:
        chosen = self._tree.chosen
        icon = theme.icon("folder", theme.NODE)
        entries = [
            SearchEntry(icon, folder or self._workspace.name, "", folder) for folder in ["", *self._workspace.folders]
        ]
        SearchDialog(
            self._tabs,
            tr("Move To"),
            entries,
            tr("Move"),
            lambda f: self._attempt(partial(self._move, chosen, f)),
        ).open()

    def _move(self, paths: list[str], folder: str) -> None:
        moves = {path: posixpath.join(folder, posixpath.basename(path)) for path in _outermost(paths) if path != folder}
        self._workspace.edits.move(moves, trn("Move {n} file", "Move {n} files", len(moves)))

    def _duplicate(self, path: str) -> None:
        workspace, (folder, name, suffix) = self._workspace, self._parts(files.free_path(self._workspace.folder, path))

        def duplicate(typed: str) -> str:
            new = files.new_path(workspace.folder, posixpath.join(folder, typed.strip()), suffix)
            if path.lower().endswith(SCENE_SUFFIX):
                data = as_new_scene(workspace.as_edited().load_scene(path), new)
            else:
                data = workspace.folder.read(path)
                data = FileReferences(workspace.folder).rewritten(data, path, mover({path: new}))
            workspace.edits.rewrite(new, data, tr("Duplicate"))
            return new

        self._ask_name(tr("Duplicate"), name, tr("Duplicate"), duplicate)

    def _new_folder(self, path: str) -> None:
        def make(typed: str) -> str:
            new = files.new_path(self._workspace.folder, posixpath.join(self._folder_of(path), typed.strip()))
            with writing(folder := self._workspace.folder.root / new):
                folder.mkdir(parents=True)
            self._workspace.refresh()
            return new

        self._ask_name(tr("New Folder"), "", tr("Create"), make)

    def _delete(self, path: str) -> None:
        paths = _outermost(self._tree.chosen)
        users = FileReferences(self._workspace.live).users(*paths)
        lines = paths[:10]
        if users:
            lines += ["", tr("References to it will break in these files:"), *users[:10]]
        answers = [tr("Move to Trash"), tr("Cancel")]
        if ask(self._tabs, tr("Move to the trash?"), "\n".join(lines), answers, default=1 if users else 0) == 0:
            self._workspace.edits.trash(paths)


def _panel_commands() -> list[tuple[str, str, FileCommand]]:
    """The name of the panel, and the name of the command, for each command that a panel adds to FileSystem."""
    return [(panel, name, command) for panel, kind in PANELS.items() for name, command in kind.file_commands.items()]


def _outermost(paths: list[str]) -> list[str]:
    free = [path for path in paths if path not in ("", PROJECT_FILE)]
    return [path for path in free if not any(path != other and is_within(path, other) for other in free)]
