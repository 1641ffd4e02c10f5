"""Making, saving and closing scenes, and the questions that keep work from being lost."""

import posixpath
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.level_kind import KINDS
from ofrenda.scene.node import Group
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.document.document import Document, as_new_scene
from ofrenda_editor.document.files import new_path
from ofrenda_editor.editor_kind import EDITOR_KINDS, new_level
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import ask, choose_file_to_write, may_drop_comments, may_overwrite, tell_error
from ofrenda_editor.widgets.form import Chooser, FormDialog
from ofrenda_editor.widgets.plain import label


class SceneCommands(QObject):
    """The commands that create, save and close scenes."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self.new = make_action("scene.new", self, self._new)
        self.save = make_action("scene.save", self, lambda: self._save(self._current))
        self.save_as = make_action("scene.save_as", self, self._save_as)
        self.save_all = make_action("scene.save_all", self, lambda: self._save_all(self._documents))
        self.close = make_action("scene.close", self, lambda: self._close(self._current))
        self.turning = [
            make_action(f"scene.{name}", self, partial(tabs.turn, n)) for name, n in (("next", 1), ("previous", -1))
        ]
        tabs.close_requested.connect(self._close)
        tabs.page_changed.connect(self._enable)
        tabs.workspace_changed.connect(self._enable)
        self._enable()

    def confirm_leaving(self) -> bool:
        """Ask about unsaved work. False if the designer would rather stay, or saving failed."""
        return self._confirm_closing(self._documents)

    @property
    def _current(self) -> Document:
        assert self._tabs.page
        return self._tabs.page.document

    @property
    def _documents(self) -> list[Document]:
        return [page.document for page in self._tabs.pages()]

    def _enable(self) -> None:
        enable_if(self.new, self._tabs.needs_project)
        for action in (self.save, self.save_as, self.save_all, self.close):
            enable_if(action, self._tabs.needs_page)

    def _new(self) -> None:
        self.new_in(posixpath.dirname(self._current.path) if self._tabs.page else "")

    def new_in(self, folder: str) -> None:
        workspace = self._tabs.workspace
        assert workspace
        names = (posixpath.join(folder, tr("level_{number}", number=n)) for n in range(1, 100_000))
        name = QLineEdit(next(n for n in names if not workspace.folder.exists(n + SCENE_SUFFIX)))
        name.selectAll()
        levels = [(theme.icon(k.icon, theme.NODE), f"{tr(k.kind_name)}\n{tr(k.summary)}", k) for k in KINDS]
        new_prefab = next(kind.new_prefab for kind in EDITOR_KINDS.values() if kind.new_prefab)
        about = tr("A group of nodes, or a whole room, to place in worlds many times.")
        kind = Chooser([*levels, (theme.icon(Group.icon, theme.INHERITED), f"{tr('Prefab')}\n{about}", None)])

        def create() -> None:
            path = new_path(workspace.folder, name.text(), SCENE_SUFFIX)
            project = workspace.project
            root = new_level(kind.value, project, path) if kind.value else new_prefab(project, path)
            workspace.edits.create_scene(path, root, is_prefab=not kind.value)
            self._tabs.open_scene(path)

        hint = label(tr("A name such as boards/first puts it in a folder."), "muted")
        rows = [(tr("Name"), name), ("", hint), ("", kind)]
        dialog = FormDialog(self._tabs, tr("New Scene"), rows, tr("Create"), create)
        kind.steer_from(name)
        kind.itemDoubleClicked.connect(dialog.accept)
        dialog.open()

    def _save(self, document: Document) -> bool:
        self._tabs.page_of(document).interrupt()
        if document.is_modified and not self._confirm_overwrite(document):
            return False
        try:
            document.save()
        except OfrendaError as error:
            advice = tr(
                "The file on disk is as it was, and your edits are still here. Try again, or use Save Scene As."
            )
            tell_error(self._tabs, tr("The scene was not saved"), error, advice)
            return False
        return True

    def _confirm_overwrite(self, document: Document) -> bool:
        if document.changed_on_disk():
            text = tr(
                "{file} has changed on disk since it was opened. Saving replaces those changes.", file=document.path
            )
            return may_overwrite(self._tabs, text)
        return may_drop_comments(self._tabs, document.path, document.on_disk)

    def _save_all(self, documents: Iterable[Document]) -> bool:
        return all(map(self._save, documents))

    def _save_as(self) -> None:
        """Within the project the tab moves to the new file. Anywhere else, the new file is a copy."""
        workspace = self._tabs.workspace
        document = self._current
        assert workspace
        self._tabs.page_of(document).interrupt()
        own = workspace.folder.root / document.path
        file = choose_file_to_write(self._tabs, tr("Save Scene As"), own, tr("Scenes"), SCENE_SUFFIX)
        if file == own:
            self._save(document)
        elif file:
            self._write_copy(document, file)

    def _write_copy(self, document: Document, file: Path) -> None:
        workspace = self._tabs.workspace
        assert workspace
        inside = file.is_relative_to(workspace.folder.root) and not workspace.is_lone_scene
        path = file.relative_to(workspace.folder.root).as_posix() if inside else file.name
        try:
            if inside and workspace.document(path):
                raise OfrendaError.at(file, tr("That scene is open in another tab. Close it first."))
            write_atomically(file, as_new_scene(document.scene, path))
        except OfrendaError as error:
            tell_error(self._tabs, tr("The scene was not saved"), error)
            return
        if inside:
            workspace.close(document)
            workspace.refresh()
            self._tabs.open_scene(path)

    def _close(self, document: Document) -> None:
        if self._tabs.workspace and self._confirm_closing([document]):
            self._tabs.workspace.close(document)

    def _confirm_closing(self, documents: list[Document]) -> bool:
        for document in documents:
            self._tabs.page_of(document).interrupt()
        unsaved = [document for document in documents if document.is_modified]
        if not unsaved:
            return True
        text = tr("These scenes have unsaved changes: {scenes}", scenes=", ".join(scene_stem(d.path) for d in unsaved))
        answer = ask(self._tabs, tr("Save before closing?"), text, [tr("Save"), tr("Don't Save"), tr("Cancel")])
        return answer == 1 or (answer == 0 and self._save_all(unsaved))
