"""The commands for blocks of cells. They act on the selected block, or else on the stamp in hand."""

import json
from functools import partial

from PySide6.QtCore import QMimeData, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import N_, tr
from ofrenda.scene.properties import BadValue
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.viewport.cell_selection import CellSelection
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.viewport.view import Viewport
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import toolbar

CELLS_MIME = "application/x-ofrenda-cells"


class CellCommands(QObject):
    """The commands that select, turn, flip, copy and paste blocks of cells."""

    def __init__(self, toolbox: Toolbox, view: Viewport, selection: CellSelection) -> None:
        super().__init__(toolbox)
        self._toolbox = toolbox
        self._view = view
        self._level_editor = toolbox.level_editor
        self.selection = selection
        self.turns = [make_action(f"stamp.{turn}", self, partial(self._turn, turn)) for turn in Turn]
        self._select_all = make_action("cells.select_all", self, self._select_everything)
        self._all_layers = make_action("cells.all_layers", self, self._choose_layers, checked=True)
        self._stamps = [make_action("cells.stamp", self, self._use_as_stamp)] if self._level_editor.stamp_source else []
        self.actions = [*self.turns, self._select_all, self._all_layers, *self._stamps]
        self.bar = self._make_bar()
        """Floats over the viewport while the tool that selects cells is in hand."""
        toolbox.changed.connect(self._follow_tool)
        self._level_editor.status_changed.connect(self._follow_tool)

    @property
    def is_in_hand(self) -> bool:
        return self._toolbox.tool == "region" and not self._level_editor.takeover

    def copy(self) -> None:
        area, block = self.selection.area, self.selection.lift().block
        packed = {
            "kind": self._level_editor.document.root.type_name,
            "corner": [area.left(), area.top()],
            "block": self.selection.kit.pack(block),
        }
        data = QMimeData()
        data.setData(CELLS_MIME, json.dumps(packed).encode())
        QGuiApplication.clipboard().setMimeData(data)

    def paste(self, data: bytes, pointer: QPointF | None) -> None:
        """At the pointer; or else on the selection; or else where the cells were copied."""
        kit = self.selection.kit
        try:
            packed = json.loads(data)
            if packed["kind"] != self._level_editor.document.root.type_name:
                raise Refused(tr("The copied cells come from another kind of level."))
            block, corner = kit.unpack(packed["block"]), QPoint(*map(int, packed["corner"]))
        except (BadValue, ValueError, LookupError, TypeError, OverflowError) as error:
            raise Refused(tr("The copied cells cannot be read. Copy them again.")) from error
        if (stamp := kit.as_stamp(block)) is not None:
            self._toolbox.set_scatter(None)
            self._toolbox.use_stamp(stamp)
            self._toolbox.use_tool("pencil")
            return
        if pointer is not None:
            corner = QPoint(*self._level_editor.lattice.cell_at(pointer))
        elif self._view.selected_cells:
            corner = self.selection.area.topLeft()
        self.selection.paste(block, corner)
        self._toolbox.use_tool("region")
        self._view.setFocus()

    def _make_bar(self) -> QWidget:
        bar = toolbar(*self.turns, None, self._select_all, self._all_layers, *self._stamps)
        bar.setObjectName("floating")
        bar.setOrientation(Qt.Orientation.Vertical)
        bar.hide()
        return bar

    def _follow_tool(self) -> None:
        """A game that is being tried may need the same keys."""
        self.bar.setVisible(self.is_in_hand)
        for action in self.turns:
            enable_if(action, Need(not self._level_editor.takeover, N_("Leave Try mode first.")))

    def _select_everything(self) -> None:
        self._view.cancel_gesture()
        self._toolbox.use_tool("region")
        self.selection.select_all()
        self._view.setFocus()  # so that Del means the cells, and not a node

    def _choose_layers(self) -> None:
        self._view.cancel_gesture()
        self.selection.set_all_layers(self._all_layers.isChecked())

    def _use_as_stamp(self) -> None:
        self._view.cancel_gesture()
        if not self._view.selected_cells:
            self._toolbox.refused.emit(tr("Select some cells first, with Select and Move Cells."))
        elif not self._toolbox.pick_stamp(self.selection.area, self.selection.layers):
            self._toolbox.refused.emit(tr("The selected cells are empty."))

    def _turn(self, turn: Turn) -> None:
        stamp_source, stamp = self._level_editor.stamp_source, self._toolbox.stamp
        try:
            if self.is_in_hand:
                self._view.cancel_gesture()
            if self._view.selected_cells:
                self.selection.turn(turn)
            elif layered := self._toolbox.layered_stamp:
                self._toolbox.use_layered_stamp(layered.turned(turn))
            elif stamp_source and stamp is not None:
                self._toolbox.use_stamp(stamp_source.turned(stamp, turn))
            else:
                raise Refused(tr("Select some cells first, with Select and Move Cells."))
        except Refused as refusal:
            self._toolbox.refused.emit(str(refusal))
