"""The window's docks: where they begin, and what they are told."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow, QTabWidget

from ofrenda.i18n import tr
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.editor_kind import PANELS
from ofrenda_editor.panels.dock import BottomDock, Dock, PageDock
from ofrenda_editor.panels.filesystem import FileSystemTree
from ofrenda_editor.panels.history import history_panel
from ofrenda_editor.panels.inspector import Inspector
from ofrenda_editor.panels.node_commands import NodeCommands
from ofrenda_editor.panels.palette import Palette
from ofrenda_editor.panels.panel import PanelDock
from ofrenda_editor.panels.problems import ProblemList
from ofrenda_editor.panels.scene_tree import scene_panel
from ofrenda_editor.panels.signals import SignalsPanel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.bottom_panel import BottomPanel
from ofrenda_editor.shell.game_commands import GameCommands
from ofrenda_editor.shell.remote import RemotePanel
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import ElidedLabel, panel
from ofrenda_editor.widgets.search import filter_box
from ofrenda_editor.widgets.state_tree import LiveState, StateTree

_Area = Qt.DockWidgetArea
_ROOM_ABOVE, _LOWEST_PANEL = 600, 240
"""In a low window, the bottom panel gives way to the viewport, but stays high enough to work in."""


class DockManager(QObject):
    """Creates the window's docks, arranges them, and connects them to the tabs."""

    def __init__(self, window: QMainWindow, tabs: SceneTabs, nodes: NodeCommands, games: GameCommands) -> None:
        super().__init__(window)
        self._window = window
        self._tabs = tabs
        self._is_waiting = False
        self.files = FileSystemTree()
        self.problem_list = ProblemList()
        self.game_state = RemotePanel(games)
        self.scene = PageDock("scene", tr("Scene"), partial(scene_panel, nodes))
        self.remote = Dock("remote", tr("Remote"), self.game_state)
        filter_bar = panel(filter_box(tr("Filter files"), self.files.set_filter), margin=3)
        self.filesystem = Dock("filesystem", tr("FileSystem"), panel(filter_bar, self.files))
        self.inspector = PageDock("inspector", tr("Inspector"), partial(Inspector, nodes, tabs.open_scene))
        self.signals = PageDock("signals", tr("Signals"), SignalsPanel)
        self.history = PageDock("history", tr("History"), partial(history_panel, tabs))
        self.brush_labels = make_action("palette.labels", window, lambda: None, checked=True)
        self.brush_search = make_action("palette.search", window, self._search_brushes)
        self.palette = PageDock("palette", tr("Palette"), partial(Palette, self.brush_labels))
        self.problems = BottomDock("problems", tr("Problems"), self.problem_list)
        self.panels = {name: PanelDock(name, kind, tabs) for name, kind in PANELS.items()}
        tabs.workspace_changed.connect(self._follow_workspace)
        self.groups: list[tuple[_Area, list[Dock]]] = [
            (_Area.LeftDockWidgetArea, [self.scene, self.remote]),
            (_Area.LeftDockWidgetArea, [self.filesystem]),
            (_Area.RightDockWidgetArea, [self.inspector, self.signals, self.history]),
            (_Area.RightDockWidgetArea, [self.palette]),
            (_Area.BottomDockWidgetArea, [self.problems, *self.panels.values()]),
        ]
        self.all = [dock for _, group in self.groups for dock in group]
        self.bottom = BottomPanel(self.problems, list(self.panels.values()))
        self.enlarge = make_action("panel.enlarge", window, self.bottom.enlarge)
        window.addAction(self.enlarge)
        self.hide_bottom = make_action("panel.hide", window, self.bottom.toggle)
        tabs.page_changed.connect(self.bottom.show_viewport)
        self.live_state = StateTree()
        self._live_title = ElidedLabel(style="type")
        self._live = panel(panel(self._live_title, margin=6), self.live_state)
        self._page_docks = [dock for dock in self.all if isinstance(dock, PageDock)]
        tabs.page_changed.connect(self._show_page)
        for dock in self._page_docks:
            tabs.page_closed.connect(dock.forget_page)
        tabs.workspace_changed.connect(self.files.show_workspace)
        tabs.workspace_changed.connect(self.problem_list.show_workspace)
        tabs.live_state.connect(self._show_live_state)
        self.problem_list.chosen.connect(tabs.open_scene)
        self.problem_list.counted.connect(self._show_count)
        nodes.rename_requested.connect(self.scene.reveal)
        nodes.dock_wanted.connect(lambda name: next(dock for dock in self.all if dock.objectName() == name).reveal())
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockNestingEnabled(True)
        window.setDockOptions(window.dockOptions() | QMainWindow.DockOption.GroupedDragging)
        self.reset()

    def reset(self) -> None:
        window = self._window
        self.bottom.reset()
        for dock in self.all:
            dock.setFloating(False)
            window.removeDockWidget(dock)  # or Qt may take it to be among the right tabs already
        for area, (first, *_) in self.groups:
            window.addDockWidget(area, first)
        for _, (first, *others) in self.groups:
            for dock in others:
                window.tabifyDockWidget(first, dock)
            for dock in (first, *others):
                dock.show()
            first.raise_()
        window.resizeDocks([self.scene, self.inspector], [236, 290], Qt.Orientation.Horizontal)
        heights: dict[Dock, int] = {self.scene: 440, self.filesystem: 360, self.inspector: 350, self.palette: 450}
        heights[self.problems] = min(BottomDock.USUAL_HEIGHT, max(window.height() - _ROOM_ABOVE, _LOWEST_PANEL))
        window.resizeDocks(list(heights), list(heights.values()), Qt.Orientation.Vertical)
        self.show_applicable()

    def show_applicable(self) -> None:
        self.bottom.show_tabs_for(self._tabs.page.document.root if self._tabs.page else None)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """The docks show nothing of a new tab until this ends."""
        self._is_waiting = True
        try:
            yield
        finally:
            self._is_waiting = False
            self._show_page()

    def _show_page(self) -> None:
        if not self._is_waiting:
            for dock in self._page_docks:
                dock.show_page(self._tabs.page)
            self.show_applicable()

    def _search_brushes(self) -> None:
        self.palette.reveal()
        if isinstance(palette := self.palette.content, Palette):
            palette.activateWindow()  # it may float
            palette.start_search()

    def _follow_workspace(self, workspace: Workspace | None) -> None:
        if workspace:
            root = workspace.folder.root
            workspace.file_wanted.connect(lambda path: self.open_in_panel(root / path))

    def open_in_panel(self, file: Path) -> bool:
        """False if the file is no panel's."""
        dock = next((dock for dock in self.panels.values() if dock.kind.opens(file)), None)
        if dock:
            dock.bring_up().open_file(file)
        return dock is not None

    def shut_down(self) -> None:
        self.bottom.show_withheld()  # or the saved layout would have them as closed by the designer
        for dock in self.panels.values():
            if dock.built:
                dock.built.shut_down()

    def raise_floating(self) -> None:
        """Docks that were restored as floating are shown before their window, and so end up behind it."""
        for dock in self.all:
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()

    def _show_live_state(self, title: str, state: LiveState | None) -> None:
        if state is not None:
            self._live_title.setText(title)
            self.live_state.show_state(state)
        self.inspector.show_instead(None if state is None else self._live)

    def _show_count(self, count: int) -> None:
        self.problems.setWindowTitle(f"{tr('Problems')} ({count})" if count else tr("Problems"))
