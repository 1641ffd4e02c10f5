"""The fields of a row of the blockers table: what harms it, and its pictures."""

from collections.abc import Iterable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QBoxLayout, QCheckBox

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.blocker_table import HARMS, BlockerRow, HarmList, LayerPictures
from ofrenda.kinds.board.model.blocker_kind import IN_PLACE_OF_PIECES
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import relative
from ofrenda.theme.art import Art
from ofrenda.theme.palette import MARIGOLD
from ofrenda.theme.table import PicturePath
from ofrenda_editor.fields.choices import FileField, Option
from ofrenda_editor.fields.field import Field, FieldContext
from ofrenda_editor.fields.lists import ListField
from ofrenda_editor.widgets.plain import label, tooltip

_ICON = 32


class HarmsField(Field):
    """A check box for each thing that can harm a blocker. No match is ever on one that takes a piece's place."""

    def __init__(self, declared: HarmList, context: FieldContext) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._context = context
        self.boxes = {harm: QCheckBox(tr(words)) for harm, words in HARMS.items()}
        self.row.setContentsMargins(0, 4, 0, 4)
        for box in self.boxes.values():
            box.clicked.connect(self._emit)
            self.row.addWidget(box)

    def _emit(self) -> None:
        self.edited.emit(tuple(harm for harm, box in self.boxes.items() if box.isChecked()))

    def show_value(self, value: tuple[str, ...]) -> None:
        for harm, box in self.boxes.items():
            box.setChecked(harm in value)
        row = self._context.record
        is_pointless = isinstance(row, BlockerRow) and row.sits in IN_PLACE_OF_PIECES
        self.boxes["on"].setHidden(is_pointless and "on" not in value)

    def words(self, value: tuple[str, ...]) -> str:
        return ", ".join(tr(HARMS[harm]) for harm in value)


class PictureField(FileField):
    """A picker for one picture: the project's files, and then the built-in ones. Icons are drawn once it is opened."""

    def __init__(self, declared: PicturePath, context: FieldContext) -> None:
        self._picture = declared
        self._value = ""
        super().__init__(declared, context)

    def _offer(self, paths: Iterable[str]) -> None:
        builtins = [BUILTIN + name for name in self._picture.offered()] if self._is_listed else []
        if self._value.startswith(BUILTIN) and self._value not in builtins:
            builtins.append(self._value)
        self.offer(map(self._option, [*(relative(self._context.referrer, path) for path in paths), *builtins]))
        self.box.setCurrentIndex(-1)

    def _option(self, value: str) -> Option:
        art, name = Art.of(self._context.project), PicturePath.art_name(value, self._context.referrer)
        icon = new_image(_ICON, _ICON)
        if name in art.names:
            with icon.canvas() as canvas:
                art.draw(canvas, name, Rect(0, 0, _ICON, _ICON).fit(art.size(name)), MARIGOLD)
        return value, name, QIcon(to_qpixmap(icon))

    def show_value(self, value: str) -> None:
        self._value = value
        super().show_value(value)

    def show_mixed(self) -> None:
        """With nothing chosen, it is the picker that adds a picture."""
        self.box.setCurrentIndex(-1)

    def words(self, value: str) -> str:
        return PicturePath.art_name(value, self._context.referrer).rpartition("/")[2]


class LayerPicturesField(ListField):
    """A list of pictures, each beside the number of layers that it shows."""

    is_wide = True

    def __init__(self, declared: LayerPictures, context: FieldContext) -> None:
        super().__init__(declared, lambda: PictureField(declared.picture, context))
        assert isinstance(self.adder, PictureField)
        self.adder.box.setPlaceholderText(tr("Add a picture…"))

    def _entry(self, index: int) -> Field:
        entry = super()._entry(index)
        number = label(str(index + 1), "muted")
        number.setToolTip(tooltip(trn("{n} layer is left", "{n} layers are left", index + 1)))
        entry.row.insertWidget(0, number)
        return entry
