"""Pickers: for a word, a row of a table, a file or a node."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QFileDialog

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene import properties as kinds
from ofrenda.scene.links import NodeRef
from ofrenda.scene.node import Node
from ofrenda.scene.plugin_names import PluginName, installed_plugins
from ofrenda.scene.references import BUILTIN, FilePath, Registered
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.storage import Folder, relative, resolve
from ofrenda.scene.tables import RowId
from ofrenda.theme.art import Art
from ofrenda.theme.palette import MARIGOLD
from ofrenda.theme.sprite import Picture
from ofrenda.theme.table import MediaName
from ofrenda_editor.document.files import copy_into_project
from ofrenda_editor.fields.field import MIXED, Field, FieldContext, FieldMaker
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.dragging import accept_files, dragged_paths
from ofrenda_editor.widgets.plain import ElidedComboBox, icon_button

Option = tuple[str, str, Picture | QIcon]
"""A value, its words, and an icon or its picture."""
_MOST_NODES = 2000
_IS_UNKNOWN = Qt.ItemDataRole.UserRole + 1


class _LazyComboBox(ElidedComboBox):
    wanted = Signal()
    """Its options are about to be seen, or stepped through."""

    def showPopup(self) -> None:
        self.wanted.emit()
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.wanted.emit()
        super().keyPressEvent(event)


class ChoiceField(Field):
    """A drop-down list of values."""

    def __init__(self, options: Iterable[Option], art: Art | None = None) -> None:
        super().__init__()
        self._art = art or Art.builtin()
        self._empty_words = ""
        self.box = _LazyComboBox(maxVisibleItems=16)
        self.offer(options)
        self.box.activated.connect(self._emit)
        self.hold(self.box)

    def offer(self, options: Iterable[Option]) -> None:
        self.box.clear()
        for value, words, picture in options:
            if not isinstance(picture, QIcon):
                picture = theme.art_icon(self._art, picture)
            self.box.addItem(picture, words if value else self._empty_words or words, value)
        self.box.view().setMinimumWidth(min(self.box.view().sizeHintForColumn(0) + 24, 520))

    def name_empty(self, words: str) -> None:
        self._empty_words = words
        self.box.setItemText(self.box.findData(""), words)

    def show_value(self, value: str) -> None:
        """One that is not on offer is listed, as an error, for as long as it is the value."""
        if (unknown := self.box.findData(True, _IS_UNKNOWN)) >= 0 and self.box.itemData(unknown) != value:
            self.box.removeItem(unknown)
        if self.box.findData(value) < 0:
            self.box.addItem(theme.severity_icon(True), value, value)
            self.box.setItemData(self.box.count() - 1, True, _IS_UNKNOWN)
        self.box.setCurrentIndex(self.box.findData(value))

    def show_mixed(self) -> None:
        self.box.setPlaceholderText(MIXED)
        self.box.setCurrentIndex(-1)

    def words(self, value: str) -> str | None:
        return self.box.itemText(self.box.findData(value)) if value and self.box.findData(value) >= 0 else None

    def _emit(self) -> None:
        self.edited.emit(self.box.currentData())


class FileField(ChoiceField):
    """A picker for a file of the project. They may be thousands, so they are listed only when they are wanted.

    It also takes a file that is dragged from FileSystem, or one from elsewhere, which is copied in.
    """

    def __init__(self, declared: FilePath, context: FieldContext) -> None:
        project = context.project
        super().__init__([])
        self._declared = declared
        self._context = context
        self._is_listed = False
        self._offer([])
        self.box.wanted.connect(self._offer_all)
        self.box.setAcceptDrops(True)
        if isinstance(project.files, Folder) and not declared.suffix[0].endswith(".toml"):  # those name other files
            self.browse = icon_button(
                "folder-open-outline", tr("Choose a file, and copy it into the project"), self._browse
            )
            self.row.addWidget(self.browse)
        if context.go_to_scene and SCENE_SUFFIX in declared.suffix:
            self.go = icon_button("open-in-new", tr("Open this scene"), self._go)
            self.box.currentIndexChanged.connect(self._enable_going)
            self._enable_going()
            self.row.addWidget(self.go)

    def _offer(self, paths: Iterable[str]) -> None:
        builtins = [(n, tr("Built in: {name}", name=n.removeprefix(BUILTIN)), "") for n in self._declared.builtins]
        files = ((relative(self._context.referrer, path), path, "") for path in paths)
        self.offer([("", tr("None"), ""), *builtins, *files])

    def _choices(self) -> list[str]:
        project = self._context.project
        suffix = self._declared.suffix
        if project.lone_scene:
            return []
        return project.remember(
            (FileField, suffix), lambda: [path for path in project.files.paths() if path.lower().endswith(suffix)]
        )

    def show_value(self, value: str) -> None:
        if not self._is_listed:
            choices = self._choices()
            path = resolve(self._context.referrer, value)
            self._offer([path] if path in choices else [])
        super().show_value(value)

    def words(self, value: str) -> str | None:
        path = resolve(self._context.referrer, value)
        return path if path in self._choices() else super().words(value)

    def _offer_all(self) -> None:
        if self._is_listed:
            return
        self._is_listed, value = True, self.box.currentData()
        self._offer(self._choices())
        if value is None:
            self.show_mixed()
        else:
            super().show_value(value)

    def _enable_going(self) -> None:
        enable_if(self.go, Need(self.box.currentData(), N_("Choose a scene first.")))

    def _go(self) -> None:
        if self._context.go_to_scene and (path := resolve(self._context.referrer, self.box.currentData())):
            self._context.go_to_scene(path)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return super().eventFilter(watched, event)
        fitting = [path for path in dragged_paths(event.mimeData()) if path.lower().endswith(self._declared.suffix)]
        accept_files(self, event, bool(fitting), self._declared.suffix)
        if fitting and event.type() == QEvent.Type.Drop:
            self.edited.emit(relative(self._context.referrer, fitting[0]))
        return True

    def _browse(self) -> None:
        folder = self._context.project.files
        kinds = " ".join(f"*{suffix}" for suffix in self._declared.suffix)
        assert isinstance(folder, Folder)
        if chosen := QFileDialog.getOpenFileName(self.window(), tr("Choose a File"), str(folder.root), kinds)[0]:
            try:
                self.edited.emit(relative(self._context.referrer, copy_into_project(folder, Path(chosen), "assets")))
            except OfrendaError as error:
                tell_error(self, tr("The file was not copied"), error)


def node_options(nodes: Iterable[Node]) -> list[Option]:
    def words(node: Node) -> str:
        above = [each.name for each in node.ancestors() if each.parent][:2]
        return " / ".join([*reversed(above), node.name])

    return [(node.id, words(node), theme.icon(node.icon, theme.NODE)) for node in nodes]


class NodeField(ChoiceField):
    """A picker for a node of the same scene.

    The scene's nodes are listed only when they are wanted: they may be many, and they come and go.
    """

    def __init__(self, declared: NodeRef, context: FieldContext) -> None:
        super().__init__([])
        self._declared = declared
        self._context = context
        self.box.wanted.connect(self._offer_all)

    def _nodes(self) -> Iterator[Node]:
        node = self._context.record
        assert isinstance(node, Node)
        return (other for other in node.root.walk() if other.parent and other is not node)

    def _offer(self, nodes: Iterable[Node]) -> None:
        self.offer([("", tr("None"), ""), *node_options(nodes)])

    def show_value(self, value: str) -> None:
        named = (node for node in self._nodes() if node.id == value and self._declared.offered(node))
        self._offer(islice(named, 1 if value else 0))
        super().show_value(value)

    def _offer_all(self) -> None:
        value = self.box.currentData()
        offered = list(filter(self._declared.offered, self._nodes()))
        self._offer([*offered[:_MOST_NODES], *(node for node in offered[_MOST_NODES:] if node.id == value)])
        if value is None:
            self.show_mixed()
        else:
            super().show_value(value)


def _row_field(declared: RowId, context: FieldContext) -> Field:
    project = context.project
    rows = [(row.id, row.title, row_icon(declared.table, row, project)) for row in declared.choices(project)]
    return ChoiceField(rows if declared.default else [("", tr("None"), ""), *rows])


def _options(options: Callable[[Any], Iterable[Option]]) -> Callable[[Any, FieldContext], Field]:
    return lambda declared, context: ChoiceField(options(declared), Art.of(context.project))


def _media_field(declared: MediaName, context: FieldContext) -> Field:
    art = Art.of(context.project)

    def icon(name: str) -> QIcon:
        return (
            QIcon(to_qpixmap(art.image(name, 48, MARIGOLD)))
            if name in art.names
            else theme.icon("music-note", theme.MUTED)
        )

    return ChoiceField([("", tr("None"), ""), *((name, name, icon(name)) for name in declared.names(context.project))])


CHOICE_FIELDS: dict[type, FieldMaker] = {
    kinds.Choice: _options(lambda d: [(value, tr(words), f"{d.art}/{value}") for value, words in d.options.items()]),
    Registered: _options(lambda d: [(name, name or tr("None"), "") for name in dict.fromkeys([d.default, *d.options])]),
    PluginName: _options(lambda d: [(name, name, "") for name in sorted(installed_plugins())]),
    MediaName: _media_field,
    RowId: _row_field,
    FilePath: FileField,
    NodeRef: lambda declared, context: NodeField(declared, context) if isinstance(context.record, Node) else None,
}
