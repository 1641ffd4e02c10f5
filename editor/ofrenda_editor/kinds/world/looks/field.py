"""The picker of a look."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.looks.look import LOOK_SUFFIXES, Look, OwnLook, picture_of
from ofrenda.kinds.world.looks.sheets import SHEET_SUFFIX, open_sheet
from ofrenda.kinds.world.tiles.tilesets import tileset_title
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import relative, resolve
from ofrenda.theme.art import Art
from ofrenda.theme.library import PICTURES, PLAIN
from ofrenda_editor.document.files import copy_picture_into_project, split_name
from ofrenda_editor.fields.choices import ChoiceField, Option
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.kinds.world.exchange.formats import ASEPRITE_SUFFIXES
from ofrenda_editor.kinds.world.looks.sheet_file import sheet_from_file
from ofrenda_editor.kinds.world.looks.tile_dialog import TileDialog
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import choose_picture, tell_error
from ofrenda_editor.widgets.dragging import accept_files, dragged_paths, dropped_files
from ofrenda_editor.widgets.plain import icon_button

_FROM_FILE, _FROM_TILE, _FROM_SHEET = "\0file", "\0tile", "\0sheet"


class LookField(ChoiceField):
    """Offers a file, a tile, the project's sprite sheets and the named pictures. It also takes a dropped picture."""

    def __init__(self, declared: Look, context: FieldContext) -> None:
        super().__init__([], Art.of(context.project))
        self._declared, self._context = declared, context
        self._value: str | None = None
        """None while the records' values differ."""
        self.edit_sheet = icon_button("pencil-outline", tr("Edit the sprite sheet"), self._edit_sheet)
        self.row.addWidget(self.edit_sheet)
        self.edit_sheet.hide()
        self.box.wanted.connect(self._offer_all)
        self.box.setAcceptDrops(True)
        self.offer(self._standing_options())

    def _standing_options(self) -> Iterator[Option]:
        declared, project = self._declared, self._context.project
        yield _FROM_TILE, tr("From a tile…"), theme.icon("view-grid-outline", theme.ACCENT)
        if self._context.workspace:
            yield _FROM_FILE, tr("From a file…"), theme.icon("file-image-outline", theme.ACCENT)
            yield _FROM_SHEET, tr("From a sprite sheet…"), theme.icon("animation-outline", theme.ACCENT)
        yield "", tr("None") if declared.default else tr("Automatic"), ""
        for name in declared.names(project):
            if not project.shows_only_own_art or name not in PICTURES or PLAIN + name in PICTURES:
                yield self._option(name)

    def _option(self, value: str) -> Option:
        return value, self.words(value) or value, picture_of(value, self._context.referrer, self._context.project)

    def _sheets(self) -> Iterator[OwnLook]:
        """Each whole, and then each of its animations if it has several."""
        project = self._context.project
        if project.lone_scene:
            return
        for path in project.files.paths():
            if path.lower().endswith(SHEET_SUFFIX):
                yield (sheet := OwnLook(relative(self._context.referrer, path)))
                with suppress(OfrendaError):
                    if len(names := open_sheet(path, project).animations) > 1:
                        yield from (sheet._replace(animation=name) for name in names)

    def _offer_all(self) -> None:
        """The sheets are listed only when they are wanted."""
        self.offer([*self._standing_options(), *(self._option(str(sheet)) for sheet in self._sheets())])
        self._show_again()

    def _show_again(self) -> None:
        if self._value is None:
            self.show_mixed()
        else:
            self.show_value(self._value)

    def show_value(self, value: str) -> None:
        self._value, own, (project, referrer, *_) = value, OwnLook.parse(value), self._context
        if self.box.findData(value) < 0 and not any(self._declared.broken_references(value, project, referrer)):
            self.offer([*self._standing_options(), self._option(value)])
        super().show_value(value)
        self.edit_sheet.setVisible(bool(own and own.is_sheet and self._context.workspace))

    def show_mixed(self) -> None:
        self._value = None
        super().show_mixed()
        self.edit_sheet.hide()

    def words(self, value: str) -> str | None:
        if not (own := OwnLook.parse(value)):
            return None
        if own.tile:
            return f"{tileset_title(own.file)} · {own.tile}"
        name = own.file.rpartition("/")[2]
        return " · ".join(filter(None, (split_name(name)[0], own.animation))) if own.is_sheet else name

    def _emit(self) -> None:
        ways = {_FROM_TILE: self._choose_tile, _FROM_FILE: self._choose_file, _FROM_SHEET: self._choose_sheet}
        if choose := ways.get(self.box.currentData()):
            self._show_again()
            choose()
        else:
            super()._emit()

    def _take(self, look: OwnLook) -> None:
        """`look` names its file from the top of the project."""
        file = look.file if look.file.startswith(BUILTIN) else relative(self._context.referrer, look.file)
        self.edited.emit(str(look._replace(file=file)))

    def _own_look(self) -> OwnLook | None:
        """The present one, with its file named from the top of the project."""
        own = OwnLook.parse(self._value or "")
        return own and own._replace(file=resolve(self._context.referrer, own.file) or own.file)

    def _choose_tile(self) -> None:
        own = self._own_look()
        dialog = TileDialog(self.window(), self._context.project, own if own and own.tile else None)
        dialog.chosen.connect(self._take)
        dialog.open()

    def _choose_file(self, *, as_sheet: bool = False) -> None:
        workspace = self._context.workspace
        if workspace and (file := choose_picture(self.window(), workspace.folder.root, ASEPRITE_SUFFIXES)):
            self._take_file(file, as_sheet=as_sheet or file.suffix.lower() in ASEPRITE_SUFFIXES)

    def _choose_sheet(self) -> None:
        self._choose_file(as_sheet=True)

    def _take_file(self, file: Path, *, as_sheet: bool = False) -> None:
        workspace = self._context.workspace
        assert workspace
        try:
            with workspace.refreshing_once():  # or this field would be replaced before it has reported
                if as_sheet:
                    path = sheet_from_file(self.window(), workspace, file)
                else:
                    path = copy_picture_into_project(workspace.folder, file)
                workspace.refresh()
                self._take(OwnLook(path))
        except OfrendaError as error:
            tell_error(self, tr("The look was not changed"), error)
            return
        if as_sheet:
            workspace.file_wanted.emit(path)

    def _edit_sheet(self) -> None:
        if (workspace := self._context.workspace) and (own := self._own_look()):
            workspace.file_wanted.emit(own.file)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and (workspace := self._context.workspace)):
            return super().eventFilter(watched, event)
        data = event.mimeData()
        files = [*(workspace.folder.root / path for path in dragged_paths(data)), *dropped_files(data)]
        fitting = [file for file in files if file.name.lower().endswith(LOOK_SUFFIXES)]
        accept_files(self, event, bool(fitting), LOOK_SUFFIXES)
        if fitting and event.type() == QEvent.Type.Drop:
            self._take_file(fitting[0])
        return True
