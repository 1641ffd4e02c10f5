"""The World Map panel: its tools, its view and its status line."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QActionGroup, QHideEvent, QShowEvent
from PySide6.QtWidgets import QSpinBox, QVBoxLayout, QWidget

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model.edges import Side
from ofrenda.kinds.world.root import World
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.atlas import edits, words
from ofrenda_editor.kinds.world.atlas.add_dialog import ask_for_world
from ofrenda_editor.kinds.world.atlas.state import MapState
from ofrenda_editor.kinds.world.atlas.view import MapView
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.pan_zoom import ZOOM_STEP
from ofrenda_editor.viewport.status_line import StatusLine
from ofrenda_editor.widgets.actions import claim_keys, make_action, popup
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import centred, label, labelled_button, toolbar


class WorldMapPanel(Panel):
    """The panel that holds the map of the project that is open."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self.map: WorldMap | None = None
        self._nothing = centred(label(tr("Open a project to see the map of its worlds."), "muted"))
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._nothing)
        tabs.workspace_changed.connect(self._show_workspace)
        self._show_workspace(tabs.workspace)

    def _show_workspace(self, workspace: Workspace | None) -> None:
        if self.map:
            self.map.hide()
            self.map.deleteLater()
        self.map = WorldMap(workspace, self) if workspace and not workspace.is_lone_scene else None
        self._nothing.setVisible(not self.map)
        if self.map:
            self._column.addWidget(self.map)

    def shut_down(self) -> None:
        self._show_workspace(None)


class WorldMap(QWidget):
    """The map of one project's worlds."""

    def __init__(self, workspace: Workspace, panel: Panel) -> None:
        super().__init__()
        self._panel, self._tabs = panel, panel.tabs
        self.state = state = MapState(workspace, self)
        self.view = view = MapView(state)
        self.status = StatusLine()
        self.floor = QSpinBox(minimum=World.map_floor.low, maximum=World.map_floor.high)
        self.floor.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.floor.setPrefix(tr("Map floor") + " ")
        self.floor.setToolTip(tr("Worlds join only those on their own floor."))
        self._move = make_action("atlas.move", self, self._follow_switches, checked=True)
        self._door = make_action("atlas.door", self, self._follow_switches, checked=False)
        self._snap = make_action("atlas.snap", self, self._follow_switches, checked=True)
        tools = QActionGroup(self)
        for tool in (self._move, self._door):
            tools.addAction(tool)
        self._open = make_action("atlas.open", self, lambda: self._open_world(min(state.selected)))
        self._take_off = make_action("atlas.take_off", self, partial(view.attempt, self._take_selection_off))
        self._add = make_action("atlas.add", self, self._add_world)
        floors = [make_action(f"atlas.{name}", self, partial(self._climb, n)) for name, n in (("up", 1), ("down", -1))]
        viewing = [
            make_action("atlas.zoom_out", self, partial(view.zoom_by, 1 / ZOOM_STEP)),
            make_action("atlas.zoom_in", self, partial(view.zoom_by, ZOOM_STEP)),
            make_action("atlas.fit", self, view.fit),
        ]
        editing = [self._move, self._door, self._snap, self._add, self._open, self._take_off]
        claim_keys(view, [*editing, *floors, *viewing])
        named = map(labelled_button, (self._move, self._door, self._add))
        enlarge = make_action("atlas.enlarge", self, panel.enlarge)
        icons = (self._open, self._take_off, self._snap)
        bar = toolbar(*named, *icons, None, self.floor, *floors, None, *viewing, enlarge)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (bar, view, self.status):
            column.addWidget(widget)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        view.opened.connect(self._open_world)
        view.world_wanted.connect(partial(ask_for_world, self, state))
        view.pointed.connect(self._say)
        view.moved.connect(self._show_zoom)
        self.floor.valueChanged.connect(state.show_floor)
        state.changed.connect(self._follow_state)
        self._tabs.page_changed.connect(self._select_current)
        self._follow_state()
        self._say("")

    def showEvent(self, event: QShowEvent) -> None:
        self.state.chart.set_watched(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.chart.set_watched(False)

    def _follow_switches(self) -> None:
        self.view.makes_doors, self.state.snaps = self._door.isChecked(), self._snap.isChecked()
        self.view.follow_pointer()
        self.view.setFocus()

    def _follow_state(self) -> None:
        state, chart = self.state, self.state.chart
        self.floor.setValue(state.floor)
        is_one = len(state.selected) == 1 and state.selected <= chart.worlds.keys()
        is_placed = any(world.is_placed for world in state.selection())
        enable_if(self._open, Need(is_one, N_("Select one world.")))
        enable_if(self._take_off, Need(is_placed, N_("Select a world that has a place on the map.")))
        self.status.summary.setText(words.summary(chart.worlds, chart.arrows) if chart.is_charted else "")

    def _open_world(self, path: str, node_id: str = "") -> None:
        if self._panel.dock.is_enlarged:
            self._panel.enlarge()
        self._tabs.open_scene(path, node_id)

    def _select_current(self) -> None:
        """The map follows the tab in front."""
        if (page := self._tabs.page) and (world := self.state.chart.worlds.get(page.document.path)):
            self.state.show_floor(self.state.floor if world.floor is None else world.floor)
            self.state.select([world.path])

    def _say(self, text: str) -> None:
        if self._door.isChecked():
            hint = tr("Drag from a tile of one world to a tile of another to make a two-way door.")
        else:
            hint = tr("Drag worlds together to join their edges. Double-click a world to open it, or a gap to add one.")
        self.status.pointed.setText(text or hint)

    def _show_zoom(self) -> None:
        self.status.zoom.setText(f"{self.view.zoom:.0%}")

    def _climb(self, floors: int) -> None:
        self.state.show_floor(self.state.floor + floors)
        self.view.follow_pointer()

    def _show_menu(self, at: QPoint) -> None:
        popup(self, self.view.mapToGlobal(at), [self._open, self._take_off, None, self._add])

    def _add_world(self) -> None:
        """Beside the selected world, or else where the last click was."""
        point = self.view.here
        if selection := self.state.selection():
            box = selection[0].box
            point = QPointF(*Side.right.point(box, box.top + 1, -1))
        ask_for_world(self, self.state, point)

    def _take_selection_off(self) -> None:
        edits.take_off(self.state.workspace, [world.path for world in self.state.selection() if world.is_placed])
