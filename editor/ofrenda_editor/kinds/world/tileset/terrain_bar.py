"""Choosing, adding and deleting a tileset's terrains."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QToolBar

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, localize, tr
from ofrenda_editor.kinds.world.tileset.file import TilesetFile
from ofrenda_editor.kinds.world.tileset.modes import TerrainMode
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.form import FormDialog


class TerrainBar(QToolBar):
    """The controls that choose, add and delete a tileset's terrains."""

    chosen = Signal()
    edited = Signal(object, str)
    """A function that changes the `TilesetFile`, and the name of the step."""

    def __init__(self) -> None:
        super().__init__(iconSize=QSize(20, 20))
        self.mode = TerrainMode()
        self._file: TilesetFile | None = None
        self.chooser = QComboBox(minimumContentsLength=10)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.activated.connect(self._choose)
        self._delete = make_action("terrain.delete", self, self._remove)
        self.addWidget(self.chooser)
        self.addActions([make_action("terrain.add", self, self.ask_for_one), self._delete])

    def show_file(self, file: TilesetFile) -> None:
        self._file = file
        self.chooser.clear()
        for id in file.terrains():
            self.chooser.addItem(localize(file.tileset.terrains.get(id, id)), id)
        self.chooser.setCurrentIndex(max(self.chooser.findData(self.mode.terrain), 0))
        self._choose()

    def _choose(self) -> None:
        self.mode.terrain = self.chooser.currentData() or ""
        enable_if(self._delete, Need(self.mode.terrain, N_("Add a terrain first.")))
        self.chosen.emit()

    def ask_for_one(self) -> None:
        name = QLineEdit(placeholderText=tr("Water, path, wall…"))

        def add() -> None:
            if not (id := name.text().strip()) or not self._file or id in self._file.terrains():
                raise OfrendaError.at(tr("Name"), tr("Give a name that no other terrain here has."))
            self.mode.terrain = id
            self.edited.emit(partial(self._file.add_terrain, id), tr("Add {type}", type=id))

        FormDialog(self, tr("New Terrain"), [(tr("Name"), name)], tr("Add"), add).open()

    def _remove(self) -> None:
        if self._file:
            self.edited.emit(partial(self._file.remove_terrain, self.mode.terrain), tr("Delete Terrain"))
