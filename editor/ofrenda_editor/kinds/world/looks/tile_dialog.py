"""Choosing one tile of any tileset, as a look."""

from typing import ClassVar

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.geometry import Vec2
from ofrenda.i18n import tr
from ofrenda.kinds.world.looks.look import OwnLook
from ofrenda.kinds.world.root import DEFAULT_TILESETS
from ofrenda.kinds.world.tiles.tilesets import open_tileset, tileset_paths, tileset_title
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda_editor.kinds.world.looks.picture_grid import PictureGrid
from ofrenda_editor.kinds.world.tile_kit import sheet_of
from ofrenda_editor.widgets.plain import label


class TileDialog(QDialog):
    """Shows the tilesets of a project. A click on a tile chooses it, and closes the dialog."""

    chosen = Signal(object)
    """An `OwnLook`, whose file is named from the top of the project."""
    _last_tileset: ClassVar[str] = ""

    def __init__(self, parent: QWidget, project: Project, current: OwnLook | None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Choose a Tile"))
        self.resize(680, 710)
        self._project, self._current = project, current
        self._numbers: Grid = np.zeros((0, 0), np.uint32)
        self.chooser, self.grid, self._hint = QComboBox(), PictureGrid(), label(style="muted", wrap=True)
        for path in tileset_paths(project):
            self.chooser.addItem(tileset_title(path), path)
        for name in DEFAULT_TILESETS:
            self.chooser.addItem(tr("Built in: {name}", name=name.removeprefix(BUILTIN)), name)
        self.chooser.setCurrentIndex(max(self.chooser.findData(current.file if current else self._last_tileset), 0))
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        column = QVBoxLayout(self)
        for widget in (self.chooser, self.grid.scrolled(), self._hint, buttons):
            column.addWidget(widget)
        buttons.rejected.connect(self.reject)
        self.chooser.currentIndexChanged.connect(self._show_tileset)
        self.grid.picked.connect(self._pick)
        self._show_tileset()

    def _show_tileset(self) -> None:
        path, current = self.chooser.currentData(), self._current
        try:
            opened = open_tileset(path, "", self._project)
        except OfrendaError as error:
            self.grid.show_pictures((0, 0), Vec2(1, 1), None)
            self._hint.setText(error.summary)
            return
        self._hint.setText(tr("Click a tile. The Tileset panel cuts a picture of your own into tiles."))
        self._numbers = numbers = sheet_of(opened)
        tiles = TileArt([opened], "#ffffff", self._project)
        self.grid.show_pictures(
            (numbers.shape[1], numbers.shape[0]),
            Vec2(*opened.tileset.tile_size),
            lambda cell, width, height: tiles.image(int(numbers[cell[::-1]]), width, height),
        )
        places = np.argwhere(numbers == current.tile).tolist() if current and current.file == path else []
        self.grid.mark({(column, row): "" for row, column in places})

    def _pick(self, cells: list[Cell], is_secondary: bool) -> None:
        column, row = cells[-1]
        if not is_secondary and (number := int(self._numbers[row, column])):
            TileDialog._last_tileset = self.chooser.currentData()
            self.accept()
            self.chosen.emit(OwnLook(self._last_tileset, tile=number))
