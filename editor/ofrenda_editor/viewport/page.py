"""One tab: the toolbar, the viewport, and a line that says what is there."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QActionGroup, QHideEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from ofrenda.scene.storage import Folder
from ofrenda_editor.document.document import Document
from ofrenda_editor.viewport.cell_commands import CellCommands
from ofrenda_editor.viewport.goal_strip import GoalStrip
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.viewport.minimap import Minimap
from ofrenda_editor.viewport.pan_zoom import ZOOM_STEP
from ofrenda_editor.viewport.stamp_commands import StampCommands
from ofrenda_editor.viewport.status_line import StatusLine
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.viewport.view import Viewport
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import label, toolbar

_MESSAGE_MS = 5000


class ScenePage(QWidget):
    """The tab of one open scene: its toolbar, viewport and status line."""

    def __init__(self, document: Document, make_editor: Callable[[Document, QObject], LevelEditor]) -> None:
        super().__init__()
        self.document = document
        self.level_editor = make_editor(document, self)
        self.toolbox = Toolbox(self.level_editor)
        self.view = Viewport(self.toolbox)
        self.stamps = StampCommands(self.toolbox) if self.level_editor.stamp_source else None
        selection = self.view.cell_selection
        self.cells = CellCommands(self.toolbox, self.view, selection) if selection else None
        goal_source = self.level_editor.goal_source
        self.goal_strip = GoalStrip(document, goal_source) if goal_source else None
        self._status = StatusLine()
        self.pointed, self.summary = self._status.pointed, self._status.summary
        self.notice = label(style="notice")
        self._message = ""
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(self.say)
        over = QGridLayout(self.view)
        over.addWidget(self.notice, 0, 0, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.minimap = Minimap(self.view)
        over.addWidget(self.minimap, 0, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        if self.cells:
            over.addWidget(self.cells.bar, 0, 0, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        over.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        over.setContentsMargins(6, 2, 6, 6)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        middle = QHBoxLayout()
        for widget in filter(None, (self.view, self.level_editor.side_panel)):
            middle.addWidget(widget)
        column.addWidget(self._toolbar())
        if self.goal_strip:
            column.addWidget(self.goal_strip)
            self.goal_strip.left.connect(self.view.setFocus)
            self.goal_strip.refused.connect(self.toolbox.refused)
        column.addLayout(middle, stretch=1)
        for widget in filter(None, (self.level_editor.footer, self._status)):
            column.addWidget(widget)
        self.setFocusProxy(self.view)

        self.view.pointed.connect(self.pointed.setText)
        self.toolbox.refused.connect(self.pointed.setText)
        self.toolbox.refused.connect(self.say)
        for signal in (self.level_editor.status_changed, self.toolbox.changed, self.view.moved):
            signal.connect(self._show_status)
        self._show_status()

    def hideEvent(self, event: QHideEvent) -> None:
        self.level_editor.pause()

    def interrupt(self) -> bool:
        """Call before acting on the whole scene. It takes in half-typed values, and ends a gesture; True if it did."""
        if typing := QApplication.focusWidget():
            typing.clearFocus()
            if typing.isVisible():
                typing.setFocus()
        return self.view.cancel_gesture()

    def _toolbar(self) -> QWidget:
        use = self.toolbox.use_tool
        self._tools = {
            name: make_action(f"tool.{name}", self, partial(use, name), checked=False) for name in self.view.tools
        }
        group = QActionGroup(self)
        for action in self._tools.values():
            group.addAction(action)
        self._mirrors = [
            make_action(f"mirror.{axis}", self, self._mirror, checked=False)
            for axis in ("columns", "rows")
            if self.level_editor.paints_cells
        ]
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        zooms = [
            make_action("view.fit", self, self.view.fit),  # first, as a narrow toolbar folds away its last buttons
            make_action("view.zoom_out", self, partial(self.view.zoom_by, 1 / ZOOM_STEP)),
            make_action("view.zoom_in", self, partial(self.view.zoom_by, ZOOM_STEP)),
        ]
        self.view_actions = [*zooms, make_action("view.frame", self, self.frame_selection)]
        """For the View menu."""
        snap_button = []
        if "select" in self._tools:
            self._snap = make_action("view.snap", self, self._set_snapping, checked=self.level_editor.snaps)
            snap_button = [self._snap]
            self.view_actions += [self._snap, self.minimap.switch]
        self.addActions([*self.view_actions, *(self.cells.actions if self.cells else [])])
        if self.stamps:
            self.addActions(self.stamps.actions)
        bar = toolbar(
            *self._tools.values(),
            *([self.stamps.size_box] if self.stamps else []),
            None,
            *self._mirrors,
            *snap_button,
            None,
            *self.level_editor.controls(),
            gap,
            *zooms,
        )
        self.addActions([action for action in bar.actions() if action.shortcuts()])  # also when they overflow
        return bar

    def show_changes(self, folder: Folder | None) -> None:
        """Mark what differs from the last commit of the project in `folder`; with None, stop."""
        if bool(folder) == bool(self.view.changes):
            return
        if self.view.changes:
            self.view.changes.deleteLater()
            self.view.changes = None
        elif folder:
            from ofrenda_editor.viewport.versions.overlay import ChangesOverlay

            self.view.changes = ChangesOverlay(self.level_editor, folder, self)
            self.view.changes.changed.connect(self._follow_changes)
        self._follow_changes()

    def _follow_changes(self) -> None:
        self.view.viewport().update()
        self._show_status()

    def frame_selection(self) -> None:
        area = self.level_editor.area_of(self.document.selection)
        margin = 2 * self.level_editor.lattice.size
        if area.isNull() or self.document.root in self.document.selection:
            self.view.fit()
        else:
            self.view.frame(area.adjusted(-margin, -margin, margin, margin))

    def _set_snapping(self) -> None:
        self.level_editor.snaps = self._snap.isChecked()

    def _mirror(self) -> None:
        self.toolbox.set_mirrors(*(action.isChecked() for action in self._mirrors))

    def say(self, text: str = "") -> None:
        """For a while over the level, since the status line changes with the next move of the pointer."""
        self._message = text
        if text:
            self._message_timer.start()
        self._show_status()

    def _show_status(self) -> None:
        notice = self._message or self.level_editor.notice()
        if notice != self.notice.text():
            self.notice.setWordWrap(self.notice.fontMetrics().horizontalAdvance(notice) > self.view.width() * 0.85)
            self.notice.setText(notice)
        self.notice.setVisible(bool(notice))
        changes = self.view.changes.summary if self.view.changes else ""
        self.summary.setText("   ".join(filter(None, (changes, self.level_editor.summary()))))
        self._status.zoom.setText(f"{self.view.zoom:.0%}")
        for name, action in self._tools.items():
            action.setChecked(name == self.toolbox.tool and not self.level_editor.takeover)
        if self.level_editor.footer:
            self.level_editor.footer.setVisible(self.level_editor.takeover is not None)
