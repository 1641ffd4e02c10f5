"""The commands that act on the selected nodes."""

import posixpath
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QMimeData, QObject, QPoint, Signal
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit, QTreeView

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.file_names import safe_stem
from ofrenda.scene.node import NODE_TYPES, Change, Group, Node, Placed
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.storage import resolve
from ofrenda_editor.document import copying, edits, instances
from ofrenda_editor.document.files import free_path, new_path
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.lazy import Lazy
from ofrenda_editor.panels.node_needs import NOT_THE_ROOT, node_needs
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.cell_commands import CELLS_MIME, CellCommands
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action, popup
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import tell, tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label
from ofrenda_editor.widgets.search_dialog import SearchDialog, SearchEntry

_MIME = "application/x-ofrenda-nodes"
MENU = (
    *("node.add", "prefab.place", None, "node.cut", "node.copy", "node.paste", "node.duplicate", "node.delete", None),
    *("node.rename", "node.retype", "node.reparent", "node.up", "node.down", "node.hide", "node.lock", None),
    *("prefab.save", "prefab.open", "prefab.revert", "prefab.make_local"),
)


def _type_entries(root: Node) -> list[SearchEntry]:
    kinds = sorted((kind for kind in NODE_TYPES.values() if kind.fits_under(root)), key=lambda k: not k.root_type)
    return [
        SearchEntry(theme.icon(kind.icon, theme.NODE), kind.type_title(), tr(kind.summary), kind, kind.__name__)
        for kind in kinds
    ]


def _offered_by_kind(root: Node) -> Mapping[str, Lazy]:
    """The commands on instances, and on the whole scene, that a scene's kind of level brings."""
    kind = EDITOR_KINDS.for_class(type(root))
    return {**kind.instance_commands, **kind.scene_commands} if kind else {}


class NodeCommands(QObject):
    """The menu and keyboard actions that act on the selected nodes."""

    rename_requested = Signal(object)
    dock_wanted = Signal(str)

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._page: ScenePage | None = None
        self._instance_commands = [name for kind in EDITOR_KINDS.values() for name in kind.instance_commands]
        self._scene_commands = [name for kind in EDITOR_KINDS.values() for name in kind.scene_commands]
        commands: dict[str, Callable[[ScenePage, Node], object]] = {
            "node.add": self._add,
            "node.cut": self._cut,
            "node.copy": self._copy,
            "node.paste": self._paste,
            "node.rename": lambda page, node: self.rename_requested.emit(node),
            "node.duplicate": lambda page, node: copying.duplicate(page.document, page.document.selection),
            "node.retype": self._retype,
            "node.reparent": self._reparent,
            "node.up": lambda page, node: edits.reorder(page.document, node, -1),
            "node.down": lambda page, node: edits.reorder(page.document, node, 1),
            "node.hide": partial(self._toggle, "hidden"),
            "node.lock": partial(self._toggle, "locked"),
            "node.delete": self._delete,
            "prefab.place": self._place_instance,
            "prefab.save": self._save_prefab,
            "prefab.open": self._open_prefab,
            "prefab.revert": lambda page, node: instances.revert_overrides(page.document, self._instance),
            **{name: partial(self._run_on_instances, name) for name in self._instance_commands},
            **{name: partial(self._run_on_scene, name) for name in self._scene_commands},
            "prefab.make_local": lambda page, node: instances.make_local(page.document, self._instance),
        }
        self.actions = {name: make_action(name, self, partial(self._run, run)) for name, run in commands.items()}
        tabs.page_changed.connect(self._follow)
        self._enable()

    def menu(self) -> list[QAction | None]:
        """Make Local ends an instance, so it stays after what the kinds of level do to one."""
        names = (*MENU[:-1], *self._instance_commands, MENU[-1], None, *self._scene_commands)
        return [self.actions[name] if name else None for name in names]

    def show_menu(self, at: QPoint, *first: QAction | None) -> None:
        popup(self._tabs, at, [action for action in (*first, *self.menu()) if action is None or action.isEnabled()])

    def follow_badge(self, name: str) -> None:
        if name == "prefab":
            self.actions["prefab.open"].trigger()
        else:
            self.dock_wanted.emit("inspector" if name == "overrides" else name)

    def attempt(self, edit: Callable[[], object]) -> None:
        try:
            edit()
        except edits.Refused as refusal:
            tell(self._tabs, tr("That cannot be done"), str(refusal))
        except OfrendaError as error:
            tell_error(self._tabs, tr("That cannot be done"), error)

    def _follow(self, page: ScenePage | None) -> None:
        if self._page:
            self._page.document.selection_changed.disconnect(self._enable)
        self._page = page
        if page:
            page.document.selection_changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        needs = node_needs(self._page.document, self.actions) if self._page else {}
        offered = _offered_by_kind(self._page.document.root) if self._page else {}
        for name in (*self._instance_commands, *self._scene_commands):
            self.actions[name].setVisible(name in offered)
        for name, action in self.actions.items():
            enable_if(action, self._tabs.needs_page, *needs.get(name, ()))

    def _run(self, command: Callable[[ScenePage, Node], object]) -> None:
        if page := self._page:
            page.interrupt()
            self.attempt(lambda: command(page, page.document.selection[0]))

    @property
    def _instance(self) -> Node:
        assert self._page
        instance = instances.instance_of(self._page.document.selection[0])
        assert instance
        return instance

    def _choose(self, title: str, entries: list[SearchEntry], verb: str, act: Callable[..., object]) -> None:
        SearchDialog(self._tabs, title, entries, verb, lambda value: self.attempt(partial(act, value))).open()

    def _add(self, page: ScenePage, parent: Node) -> None:
        def add(kind: type[Node]) -> None:
            edits.add(page.document, node := page.level_editor.new_node(kind, parent, page.view.middle), parent)
            if isinstance(node, Placed) and "select" in page.view.tools:
                page.toolbox.use_tool("select")

        self._choose(tr("Add a Node to {name}", name=parent.name), _type_entries(parent.root), tr("Add"), add)

    def _retype(self, page: ScenePage, node: Node) -> None:
        entries = [entry for entry in _type_entries(node.root) if entry.value is not type(node)]
        entries.sort(key=lambda entry: -len(set(entry.value.__mro__) & set(type(node).__mro__)))  # its own kin first
        self._choose(tr("Change Type"), entries, tr("Change"), partial(edits.change_type, page.document, node))

    def _reparent(self, page: ScenePage, node: Node) -> None:
        moving = edits.movable(page.document, page.document.selection)
        inside = {below for chosen in moving for below in chosen.walk()}
        parents = [other for other in page.document.scene.top.walk() if other not in inside]
        entries = [
            SearchEntry(theme.icon(p.icon, theme.NODE), "    " * len(list(p.ancestors())) + p.name, "", p)
            for p in parents
        ]
        self._choose(
            tr("Choose the New Parent"), entries, tr("Reparent"), partial(edits.reparent, page.document, moving)
        )

    def _toggle(self, key: str, page: ScenePage, first: Node) -> None:
        changes = [Change(node, key, not getattr(first, key)) for node in page.document.selection if node.parent]
        edits.change(page.document, changes, edits.text_for_setting(first.properties[key]))

    def _copy(self, page: ScenePage, node: Node) -> None:
        if cells := _cells_meant(page):
            cells.copy()
        elif edits.movable(page.document, page.document.selection):
            data = QMimeData()
            data.setData(_MIME, copying.copied(page.document, page.document.selection))
            QGuiApplication.clipboard().setMimeData(data)
        else:
            page.say(tr(NOT_THE_ROOT))

    def _delete(self, page: ScenePage, node: Node) -> None:
        if cells := _cells_meant(page):
            cells.selection.erase()
        elif edits.movable(page.document, page.document.selection):
            edits.delete(page.document, page.document.selection)
        else:
            page.say(tr(NOT_THE_ROOT))

    def _cut(self, page: ScenePage, node: Node) -> None:
        self._copy(page, node)
        self._delete(page, node)

    def _paste(self, page: ScenePage, node: Node) -> None:
        """At the pointer, if that is over the scene."""
        data, at = QGuiApplication.clipboard().mimeData(), page.view.pointer
        if page.cells and data and data.hasFormat(CELLS_MIME):
            page.cells.paste(bytes(data.data(CELLS_MIME).data()), at)
        elif data and data.hasFormat(_MIME):
            place = None if at is None else (at.x(), at.y())
            copying.paste(
                page.document, bytes(data.data(_MIME).data()), _holder(node), place, page.level_editor.lattice.size
            )
        else:
            page.say(tr("There is nothing to paste here. Copy some nodes or cells first."))

    def _place_instance(self, page: ScenePage, node: Node) -> None:
        project = page.document.project
        paths = sorted(
            (p for p in project.scene_paths() if p != page.document.path), key=lambda p: not project.is_prefab(p)
        )
        icons = {
            True: theme.icon("select-group", theme.INHERITED),
            False: theme.icon("movie-open-outline", theme.MUTED),
        }
        entries = [
            SearchEntry(icons[project.is_prefab(path)], path.removesuffix(SCENE_SUFFIX), "", path) for path in paths
        ]
        at = page.view.middle if page.view.pointer is None else page.view.pointer
        self._choose(
            tr("Instantiate Child Scene"),
            entries,
            tr("Place"),
            lambda path: page.level_editor.add_instance(path, _holder(node), at),
        )

    def _save_prefab(self, page: ScenePage, node: Node) -> None:
        workspace, document = self._tabs.workspace, page.document
        assert workspace
        branches = edits.movable(document, document.selection)
        edits.refuse_inner(branches)
        stem = safe_stem(node.name.lower(), "prefab", keep="")
        suggested = free_path(workspace.folder, posixpath.join("prefabs", stem + SCENE_SUFFIX))
        name = QLineEdit(suggested.removesuffix(SCENE_SUFFIX))
        name.setSelection(len("prefabs/"), len(name.text()))

        def save() -> None:
            path, level_editor = new_path(workspace.folder, name.text(), SCENE_SUFFIX), page.level_editor
            extraction = instances.PrefabExtraction(
                document, branches, path, level_editor.window_around(branches), level_editor.lattice.size
            )
            workspace.edits.write(path, extraction.to_bytes())
            self.attempt(extraction.finish)

        hint = label(tr("The selection becomes an instance. Drag the file from FileSystem to place more."), "muted")
        FormDialog(self._tabs, tr("Save Branch as Prefab"), [(tr("Name"), name), ("", hint)], tr("Save"), save).open()

    def _run_on_instances(self, name: str, page: ScenePage, node: Node) -> None:
        selected = dict.fromkeys(filter(None, map(instances.instance_of, page.document.selection)))
        _offered_by_kind(page.document.root)[name](page.document, selected)

    def _run_on_scene(self, name: str, page: ScenePage, node: Node) -> None:
        _offered_by_kind(page.document.root)[name](page, self._tabs.workspace)

    def _open_prefab(self, page: ScenePage, node: Node) -> None:
        """The nearest one: of a nested instance, the inner."""
        top = next(n for n in (node, *node.ancestors()) if n.inheritance and n.inheritance.reference)
        assert top.inheritance
        reference = top.inheritance.reference
        self._tabs.open_scene(resolve(page.document.path, reference) or reference, node.id[len(top.id) + 1 :])


def _cells_meant(page: ScenePage) -> CellCommands | None:
    """Cut, Copy and Delete act on the selected cells, unless the Scene dock has the keyboard."""
    is_in_tree = isinstance(QApplication.focusWidget(), QTreeView)
    return page.cells if page.view.selected_cells and not is_in_tree else None


def _holder(node: Node) -> Node:
    """What is pasted or placed goes into a folder or a group that is selected, and beside any other node."""
    holders = (n for n in (node, *node.ancestors()) if type(n) in (Node, Group) and not n.inheritance)
    return next(holders, node.root)
