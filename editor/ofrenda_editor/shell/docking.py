"""The window's docks: where they begin, and what they are told."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QTabWidget

from ofrenda.i18n import tr
from ofrenda_editor.docks.dock import Dock, PageDock
from ofrenda_editor.docks.filesystem import FileSystem
from ofrenda_editor.docks.inspector import Inspector
from ofrenda_editor.docks.node_commands import NodeCommands
from ofrenda_editor.docks.palette import Palette
from ofrenda_editor.docks.problems import ProblemList
from ofrenda_editor.docks.scene_tree import scene_panel
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.panels import playtest, replay  # noqa: F401 - each registers its panel
from ofrenda_editor.panels.panel import PANELS, PanelDock

_Area = Qt.DockWidgetArea


class Docks(QObject):
    def __init__(self, window: QMainWindow, tabs: SceneTabs, nodes: NodeCommands, new_scene: QAction) -> None:
        super().__init__(window)
        self._window = window
        self.files, self.problem_list = FileSystem(new_scene), ProblemList()
        self.files.open_elsewhere = self.open_in_panel
        self.scene = PageDock("scene", tr("Scene"), partial(scene_panel, nodes))
        self.filesystem = Dock("filesystem", tr("FileSystem"), self.files)
        self.inspector = PageDock("inspector", tr("Inspector"), Inspector)
        self.palette = PageDock("palette", tr("Palette"), Palette)
        self.problems = Dock("problems", tr("Problems"), self.problem_list)
        self.panels = {name: PanelDock(kind, tabs, window) for name, kind in PANELS.items()}
        self.all = (self.scene, self.filesystem, self.inspector, self.palette, self.problems, *self.panels.values())
        for dock in (self.scene, self.inspector, self.palette):
            tabs.page_changed.connect(dock.show_page)
            tabs.page_closed.connect(dock.forget_page)
        tabs.workspace_changed.connect(self.files.show_workspace)
        tabs.workspace_changed.connect(self.problem_list.show_workspace)
        self.files.scene_chosen.connect(tabs.open_scene)
        self.problem_list.chosen.connect(tabs.open_scene)
        self.problem_list.counted.connect(self._show_count)
        nodes.rename_requested.connect(self._reveal_scene)
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.LeftDockWidgetArea | _Area.RightDockWidgetArea, QTabWidget.TabPosition.North)
        window.setDockNestingEnabled(True)
        self.reset()

    def reset(self) -> None:
        window = self._window
        left, right, bottom = _Area.LeftDockWidgetArea, _Area.RightDockWidgetArea, _Area.BottomDockWidgetArea
        for dock, area in zip(self.all, (left, left, right, *[bottom] * (2 + len(self.panels))), strict=True):
            window.addDockWidget(area, dock)
            dock.setFloating(False)
            dock.show()
        for dock in (self.problems, *self.panels.values()):
            window.tabifyDockWidget(self.palette, dock)
        self.palette.raise_()
        window.resizeDocks([self.scene, self.inspector], [220, 290], Qt.Orientation.Horizontal)
        window.resizeDocks([self.scene, self.filesystem, self.palette], [400, 400, 178], Qt.Orientation.Vertical)

    def open_in_panel(self, file: Path) -> bool:
        """False if the file is no panel's."""
        dock = next((dock for dock in self.panels.values() if dock.kind.opens(file)), None)
        if dock:
            dock.bring_up().open_file(file)
        return dock is not None

    def shut_down(self) -> None:
        for dock in self.panels.values():
            if dock.built:
                dock.built.shut_down()

    def raise_floating(self) -> None:
        """Docks that were restored as floating are shown before their window, and so end up behind it."""
        for dock in self.all:
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()

    def _reveal_scene(self) -> None:
        self.scene.show()
        self.scene.raise_()

    def _show_count(self, count: int) -> None:
        self.problems.setWindowTitle(f"{tr('Problems')} ({count})" if count else tr("Problems"))
