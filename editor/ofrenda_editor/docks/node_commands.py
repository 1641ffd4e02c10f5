"""The commands that act on the selected nodes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import tr
from ofrenda.scene.node import NODE_TYPES, Node, Placed
from ofrenda_editor.document import copying, edits
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.dialogs import tell
from ofrenda_editor.widgets.form import Chooser, FormDialog


class NodeCommands(QObject):
    rename_requested = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._page: ScenePage | None = None
        commands: dict[str, Callable[[ScenePage, Node], object]] = {
            "node.add": self._add,
            "node.rename": lambda page, node: self.rename_requested.emit(node),
            "node.duplicate": lambda page, node: copying.duplicate(page.document, page.document.selection),
            "node.reparent": self._reparent,
            "node.up": lambda page, node: edits.reorder(page.document, node, -1),
            "node.down": lambda page, node: edits.reorder(page.document, node, 1),
            "node.delete": lambda page, node: edits.delete(page.document, page.document.selection),
        }
        self.actions = {name: make_action(name, self, partial(self._run, run)) for name, run in commands.items()}
        self._enable()

    def show_page(self, page: ScenePage | None) -> None:
        if self._page:
            self._page.document.selection_changed.disconnect(self._enable)
        self._page = page
        if page:
            page.document.selection_changed.connect(self._enable)
        self._enable()

    def attempt(self, edit: Callable[[], object]) -> None:
        try:
            edit()
        except edits.Refused as refusal:
            tell(self._window, tr("That cannot be done"), str(refusal))

    def _enable(self) -> None:
        below_root = bool(self._page and any(node.parent for node in self._page.document.selection))
        for name, action in self.actions.items():
            action.setEnabled(bool(self._page) if name in ("node.add", "node.rename") else below_root)

    def _run(self, command: Callable[[ScenePage, Node], object]) -> None:
        if page := self._page:
            page.interrupt()
            self.attempt(lambda: command(page, page.document.selection[0]))

    def _add(self, page: ScenePage, parent: Node) -> None:
        kinds = sorted((kind for kind in NODE_TYPES.values() if kind.fits_under(parent.root)), key=lambda k: k is Node)
        chooser = Chooser((theme.icon(k.icon, theme.NODE), f"{k.__name__}\n{tr(k.summary)}", k) for k in kinds)

        def add() -> None:
            node = page.stage.new_node(chooser.value, parent, page.view.middle)
            self.attempt(lambda: edits.add(page.document, node, parent))
            if isinstance(node, Placed):
                page.toolbox.use_tool("select")

        FormDialog(self._window, tr("Add a Node to {name}", name=parent.name), [("", chooser)], tr("Add"), add).open()

    def _reparent(self, page: ScenePage, node: Node) -> None:
        moving = [chosen for chosen in page.document.selection if chosen.parent]
        inside = {below for chosen in moving for below in chosen.walk()}
        parents = [other for other in node.root.walk() if other not in inside]
        entries = ((theme.icon(p.icon, theme.NODE), "    " * len(list(p.ancestors())) + p.name, p) for p in parents)
        chooser = Chooser(entries, 18)

        def move() -> None:
            self.attempt(lambda: edits.reparent(page.document, moving, chooser.value))

        FormDialog(self._window, tr("Choose the New Parent"), [("", chooser)], tr("Reparent"), move).open()
