"""The main window. It only wires the parts together."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from ofrenda.i18n import LANGUAGES, tr
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.editor_kind import EDITOR_KINDS, PANELS
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.panels.node_commands import NodeCommands
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.autosave import Autosave
from ofrenda_editor.shell.crash_handler import CrashHandler
from ofrenda_editor.shell.docking import DockManager
from ofrenda_editor.shell.exchange_commands import ExchangeCommands
from ofrenda_editor.shell.file_commands import FileCommands
from ofrenda_editor.shell.game_commands import GameCommands
from ofrenda_editor.shell.git.commands import GitCommands
from ofrenda_editor.shell.help import show_about
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.project_commands import ProjectCommands
from ofrenda_editor.shell.scene_commands import SceneCommands
from ofrenda_editor.shell.scene_reloader import SceneReloader
from ofrenda_editor.shell.shortcuts import ShortcutDialog, show_palette
from ofrenda_editor.shell.undo_commands import UndoCommands
from ofrenda_editor.shell.welcome import EmptyPage
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import BINDINGS, fill_menu, make_action
from ofrenda_editor.widgets.availability import ExplainingMenu, refusal
from ofrenda_editor.widgets.dialogs import tell
from ofrenda_editor.widgets.dragging import dropped_files
from ofrenda_editor.widgets.plain import toolbar

_FRAME = QSize(4, 32)
"""Room for the title bar and borders, whose real size is unknown until the window shows."""


class MainWindow(QMainWindow):
    """The editor's window."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        load_editor_plugins()
        self._preferences = preferences
        self.resize(QSize(1560, 940).boundedTo(self.screen().availableSize() - _FRAME))
        BINDINGS.clear()
        BINDINGS.update(preferences.bindings)
        self.tabs = tabs = SceneTabs()
        self.history = UndoCommands(tabs)
        self.scene_reloader = SceneReloader(tabs)
        self.autosave = Autosave(tabs, self.scene_reloader)
        self.crash_handler = CrashHandler(tabs, self.autosave)
        self.nodes = NodeCommands(tabs)
        self.scenes = SceneCommands(tabs)
        self.projects = ProjectCommands(tabs, self.scenes, preferences)
        self.exchange = ExchangeCommands(tabs, self.projects.open)
        self.games = games = GameCommands(tabs)
        self.git = GitCommands(self, tabs)
        self.setAcceptDrops(True)
        tabs.addWidget(EmptyPage([self.scenes.new, self.projects.open_file, self.projects.choose]))
        tabs.setCurrentIndex(1)
        self.setCentralWidget(tabs)
        self.docks = DockManager(self, tabs, self.nodes, games)
        self.exchange.file_imported.connect(self.docks.open_in_panel)
        self.files = FileCommands(tabs, self.docks)
        self.files.new_scene_wanted.connect(self.scenes.new_in)
        self.files.main_scene_chosen.connect(self.projects.make_main_scene)
        self.files.settings_chosen.connect(self.projects.settings.trigger)
        self.files.game_chosen.connect(games.runner.play_file)
        self.projects.switched.connect(self.autosave.offer_recovery)
        tabs.menu_wanted.connect(lambda at: self.nodes.show_menu(at, games.play_here, games.play_here_with, None))
        for signal in (self.tabs.page_changed, self.tabs.workspace_changed, self.tabs.modified_changed):
            signal.connect(self._show_title)
        self._build_menus()
        self._show_title()
        self.restoreGeometry(preferences.layout("window"))
        self.restoreState(preferences.layout("docks"))
        self.docks.show_applicable()
        self.git.bar.hide()  # whatever it was when the layout was saved
        self.docks.brush_labels.setChecked(preferences.brush_labels)

    def open(self, path: Path) -> None:
        """A project or a scene; or a panel's file, with the project that holds it."""
        if not any(kind.opens(path) for kind in PANELS.values()):
            self.projects.open(path)
            return
        if project := next((folder for folder in path.absolute().parents if (folder / PROJECT_FILE).is_file()), None):
            self.projects.open(project)
        self.docks.open_in_panel(path.absolute())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.scenes.confirm_leaving():
            event.ignore()
            return
        self.games.runner.stop()
        self.docks.shut_down()
        self.projects.remember()
        self._preferences.remember_layout("window", self.saveGeometry())
        self._preferences.remember_layout("docks", self.saveState())
        self._preferences.brush_labels = self.docks.brush_labels.isChecked()
        self.tabs.set_workspace(None)
        self.autosave.shut_down()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        # Later, so that the program that the files came from is not kept waiting on a dialog.
        QTimer.singleShot(0, self, partial(self._take_drop, dropped_files(event.mimeData())))

    def _take_drop(self, files: list[Path]) -> None:
        if not (files and self.docks.open_in_panel(files[0])):
            self.exchange.take_drop(files)

    def _build_menus(self) -> None:
        scenes = self.scenes
        projects = self.projects
        games = self.games
        leave = make_action("editor.quit", self, self.close)
        run = [games.play_project, games.play_scene, games.pause, games.stop]
        opening = [scenes.new, projects.open_file, self.files.quick_open]
        saving = [scenes.save, scenes.save_as, scenes.save_all]
        exchanging = [self.exchange.import_files, self.exchange.paste, self.exchange.export_scene]
        of_kinds = [
            make_action(name, self, partial(command, self.tabs))
            for kind in EDITOR_KINDS.values()
            for name, command in kind.project_commands.items()
        ]
        self._menu(tr("&Scene"), [*opening, None, *saving, None, *of_kinds, *exchanging, None, scenes.close, leave])
        self._menu(tr("&Edit"), [self.history.undo, self.history.redo, None, *self.nodes.menu()])
        self._view_menu = self._menu(tr("&View"), scenes.turning)
        self.tabs.page_changed.connect(self._fill_view_menu)
        running = [*run[:2], games.play_here, games.play_here_with, games.play_in_browser, None]
        running += [*games.phones.actions(), None, games.pause, games.step, games.stop]
        git = [self.git.set_up, self.git.resolve]
        self._menu(tr("&Project"), [*running, None, games.export, projects.settings, None, *git, None, projects.choose])
        docks = [dock.toggleViewAction() for dock in self.docks.all]
        palette = make_action("editor.palette", self, self._show_palette)
        reset = make_action("layout.reset", self, self.docks.reset)
        bottom = [self.docks.enlarge, self.docks.hide_bottom]
        self._add_languages(self._menu(tr("E&ditor"), [palette, None, *docks, reset, *bottom, None]))
        keys = make_action("help.keys", self, lambda: ShortcutDialog(self, self._preferences).open())
        self._menu(
            tr("&Help"),
            [
                make_action("help.manual", self, self._show_manual),
                keys,
                make_action("help.about", self, partial(show_about, self)),
            ],
        )
        games.play_project.setIcon(theme.icon("play", theme.GOOD))
        self._run_buttons = toolbar(*run, None, games.export)
        self._run_buttons.setObjectName("top")
        self.menuBar().setNativeMenuBar(False)  # a native one has no corner for the buttons
        self.menuBar().setCornerWidget(self._run_buttons, Qt.Corner.TopRightCorner)

    def _menu(self, title: str, actions: Iterable[QAction | None]) -> QMenu:
        menu = fill_menu(ExplainingMenu(title, self), actions)
        self.menuBar().addMenu(menu)
        return menu

    def _fill_view_menu(self, page: ScenePage | None) -> None:
        for action in self._view_menu.actions():
            self._view_menu.removeAction(action)
            if action.isSeparator():
                action.deleteLater()
        brushes = [self.docks.brush_search, self.docks.brush_labels] if page else []
        of_page = [*page.view_actions, self.git.show_changes] if page else []
        fill_menu(self._view_menu, [*of_page, None, *brushes, None, *self.scenes.turning])

    def _show_manual(self) -> None:
        from ofrenda_editor.shell.manual import ManualWindow

        manual = self.findChild(ManualWindow) or ManualWindow(self)
        manual.show()
        manual.activateWindow()

    def _show_palette(self) -> None:
        """The commands of the menus, of the tab in front and of FileSystem, and one that brings up each dock."""
        page = self.tabs.page
        toggles = {dock.toggleViewAction() for dock in self.docks.all}
        in_menus = [action for menu in self.findChildren(QMenu) for action in menu.actions() if action not in toggles]
        explained = set(filter(refusal, in_menus))
        actions = [*in_menus, *(page.findChildren(QAction) if page else []), *self.files.actions.values()]
        wanted = [action for action in dict.fromkeys(actions) if action.isEnabled() or action in explained]
        named = [action for action in wanted if action.objectName() in COMMANDS]
        show_palette(self, [*named, *(dock.reveal_action for dock in self.docks.all)])

    def _add_languages(self, parent: QMenu) -> None:
        menu = QMenu(tr("Language"), parent)
        group = QActionGroup(self)
        menu.setIcon(theme.icon("translate"))
        parent.addMenu(menu)
        for code, name in {"": tr("As the System"), **LANGUAGES}.items():
            action = QAction(name, group, checkable=True, checked=code == self._preferences.language)
            action.setObjectName(f"language.{code}")
            action.triggered.connect(lambda checked, code=code: self._choose_language(code))
            menu.addAction(action)

    def _choose_language(self, code: str) -> None:
        self._preferences.language = code
        tell(self, tr("Language"), tr("The language changes when you next start Ofrenda."), "translate")

    def _show_title(self) -> None:
        page = self.tabs.page
        workspace = self.tabs.workspace
        scene = scene_stem(page.document.path) if page else ""
        if page and page.document.is_modified:
            scene = f"(*) {scene}"
        self.setWindowTitle(" – ".join(filter(None, (scene, workspace.name if workspace else "", "Ofrenda"))))
