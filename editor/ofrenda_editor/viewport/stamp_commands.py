"""The commands for blocks of cells. They act on the selected block, or else on the stamp in hand."""

from functools import partial

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication

from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.viewport.level_editor import StampSource
from ofrenda_editor.viewport.region_tool import RegionTool
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets.actions import make_action

_MIME = "application/x-ofrenda-cells"


class StampCommands(QObject):
    """The commands that turn, flip, scatter, copy and paste blocks of cells."""

    def __init__(self, toolbox: Toolbox, stamp_source: StampSource, region: RegionTool) -> None:
        super().__init__(toolbox)
        self._toolbox = toolbox
        self._stamping = stamp_source
        self._region = region
        self.share = 30
        """The percentage of cells that scattering fills."""
        self.turns = [
            make_action(f"stamp.{how}", self, partial(self._turn, how)) for how in ("left", "right", "across", "down")
        ]
        self.scatter = make_action("stamp.scatter", self, self._set_scatter, checked=False)

    @property
    def selected(self) -> Grid | None:
        return self._region.block() if self._toolbox.tools[self._toolbox.tool] is self._region else None

    def set_share(self, percent: int) -> None:
        self.share = percent
        self._set_scatter()

    def copy(self, block: Grid) -> None:
        data = QMimeData()
        data.setData(_MIME, self._stamping.pack(block))
        QGuiApplication.clipboard().setMimeData(data)

    def erase(self) -> None:
        self._region.replace(None, tr("Erase"))

    def paste(self) -> bool:
        """Take the clipboard's cells in hand, if it has any."""
        data = QGuiApplication.clipboard().mimeData()
        block = self._stamping.unpack(bytes(data.data(_MIME).data())) if data and data.hasFormat(_MIME) else None
        if block is not None:
            self.scatter.setChecked(False)
            self._set_scatter()
            self._toolbox.use_stamp(block)
            self._toolbox.use_tool("pencil")
        return block is not None

    def _set_scatter(self) -> None:
        self._toolbox.scatter = self.share / 100 if self.scatter.isChecked() else None
        self._toolbox.changed.emit()

    def _turn(self, how: str) -> None:
        try:
            if (block := self.selected) is not None:
                self._region.replace(self._stamping.turned(block, how), tr("Turn or flip cells"))
            elif (stamp := self._toolbox.stamp) is not None:
                self._toolbox.use_stamp(self._stamping.turned(stamp, how))
        except Refused as refusal:
            self._toolbox.refused.emit(str(refusal))
        self._toolbox.changed.emit()
