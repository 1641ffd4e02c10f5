"""Beside the sheet: how it is cut, and what the chosen tile does."""

import time
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from ofrenda.i18n import N_
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Property
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import FormEdit, RecordForm
from ofrenda_editor.kinds.world.tileset.file import TilesetFile
from ofrenda_editor.kinds.world.tileset.sheet import SheetCanvas
from ofrenda_editor.widgets.plain import ScrollPane, panel

_CUTTING = (Tileset.image, Tileset.tile_size, Tileset.margin, Tileset.spacing, Tileset.fit, Tileset.offset)


class TilesetForms(QWidget):
    """The forms of the sheet and of the chosen tile, under a preview of its animation."""

    edited = Signal(object, object)
    """A function that changes the `TilesetFile`, and the gesture that it is part of."""

    def __init__(self, canvas: SheetCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.cut: RecordForm | None = None
        self.tile: RecordForm | None = None
        self._is_editing = False
        self._preview, self._frame_timer = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), QTimer(self, interval=30)
        self._frame_timer.timeout.connect(self._show_frame)
        self._holder = ScrollPane(270)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(panel(self._preview, self._holder))

    def show_file(self, file: TilesetFile, project: Project) -> None:
        tile = file.tiles.get(self._canvas.chosen, Tile())
        if self._is_editing and self.cut and self.tile:  # the field that is in use keeps the focus
            self.cut.show_records([file.tileset])
            self.tile.show_records([tile])
        else:
            context = FieldContext(project, file.path)
            self.cut, self.tile = RecordForm([file.tileset], context), RecordForm([tile], context)
            own: list[Property[Any]] = []
            if tile.terrain:
                own.append(Tile.rarity)
            if tile.foot:
                own.append(Tile.foot)
            if tile.frames:
                own.append(Tile.durations)
            shown = _CUTTING if file.image else (Tileset.image, Tileset.fit, Tileset.offset)
            self.cut.add_properties(shown, {declared.name: N_("The sheet") for declared in shown if own})
            self.tile.add_properties(own, {declared.name: N_("The chosen tile") for declared in own})
            for form in (self.cut, self.tile):
                form.edited.connect(partial(self._apply_edit, form))
                form.revert_by_editing()
            both = panel(self.tile, self.cut, spacing=8)  # an empty form too: with no parent it is never deleted
            self.tile.setVisible(bool(own))
            self._holder.show_widget(both, keep_place=True)
        self._file = file
        self._show_frame()

    def _apply_edit(self, form: RecordForm, edit: FormEdit) -> None:
        if not edit.is_changing:
            change = self._file.set if form is self.cut else partial(self._file.set_of_tile, self._canvas.chosen)
            self._is_editing = True
            self.edited.emit(partial(change, edit.key, *edit.values.values()), edit.gesture)
            self._is_editing = False

    def _show_frame(self) -> None:
        tile = self._canvas.file.tiles.get(self._canvas.chosen) if self._canvas.file else None
        is_animated = bool(tile and tile.frames and len(tile.frames) == len(tile.durations))
        self._preview.setVisible(is_animated)
        if tile and is_animated and self.isVisible():
            picture = QPixmap.fromImage(self._canvas.picture(tile.frame_at(round(time.monotonic() * 1000))))
            self._preview.setPixmap(picture.scaled(QSize(64, 64), Qt.AspectRatioMode.KeepAspectRatio))
            self._frame_timer.start()
        else:
            self._frame_timer.stop()
