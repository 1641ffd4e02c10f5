"""The field for a blocker's pictures: one for each number of layers left."""

from collections.abc import Iterable

from PySide6.QtGui import QIcon

from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.blocker_table import LayerPictures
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
        icon = QIcon(to_qpixmap(art.image(name, _ICON, MARIGOLD))) if name in art.names else QIcon()
        return value, name, icon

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
