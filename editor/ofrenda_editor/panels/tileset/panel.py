"""The sheet on the left; on the right, how it is cut and what the chosen tile does."""

import copy
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QComboBox, QFileDialog, QHBoxLayout, QLabel, QLineEdit, QScrollArea, QTabBar

from ofrenda.i18n import N_, localize, tr
from ofrenda.problems import OfrendaError, printable
from ofrenda.scene.images import IMAGE_SUFFIXES, image_size, is_drawing
from ofrenda.view.pictures import project_image
from ofrenda.world.tilesets import TILESET_SUFFIX, Tile, Tileset, tileset_title
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.document.files import bring_in
from ofrenda_editor.document.tileset_file import TilesetFile, create_tileset
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.fields.field import Context
from ofrenda_editor.fields.form import Edit, RecordForm
from ofrenda_editor.panels.panel import Panel, register_panel
from ofrenda_editor.panels.tileset.modes import Animations, Spot, Terrains, Walls
from ofrenda_editor.panels.tileset.sheet import SheetCanvas
from ofrenda_editor.widgets.actions import Command, declare_commands, make_action
from ofrenda_editor.widgets.dialogs import may_drop_comments, tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import Scroller, label, panel, toolbar

declare_commands(
    {
        "tileset.new": Command(N_("New Tileset from a Picture…"), "image-plus"),
        "tileset.use": Command(N_("Add the Tileset to the Layer"), "layers-plus"),
        "terrain.add": Command(N_("Add a Terrain…"), "plus"),
        "terrain.delete": Command(N_("Delete the Terrain"), "trash-can-outline"),
    }
)
_CUTTING = (Tileset.image, Tileset.tile_size, Tileset.margin, Tileset.spacing, Tileset.fit, Tileset.offset)


@register_panel
class TilesetPanel(Panel):
    name, title, icon = "tileset", N_("Tileset"), "view-grid-outline"

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._terrains = Terrains()
        self._modes = [Walls(), self._terrains, Animations()]
        self.file: TilesetFile | None = None
        self.form: RecordForm | None = None
        self.tile_form: RecordForm | None = None
        self._is_editing = False
        self.chooser, self.terrain_chooser, self.modes = QComboBox(), QComboBox(), QTabBar()
        for box in (self.chooser, self.terrain_chooser):
            box.setMinimumContentsLength(10)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for mode in self._modes:
            self.modes.addTab(tr(mode.title))
        self.canvas, self.hint = SheetCanvas(self._modes[0]), label(style="muted", wrap=True)
        self._film, self._reel = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), QTimer(self, interval=30)
        self._form_holder = Scroller(270)
        self._lay_out()
        self.chooser.activated.connect(self._load)
        self.modes.currentChanged.connect(self._show_mode)
        self.terrain_chooser.activated.connect(self._show_mode)
        self.canvas.dragged.connect(self._drag)
        self.canvas.released.connect(self._release)
        self._reel.timeout.connect(self._show_frame)
        tabs.workspace_changed.connect(self._follow)
        self._follow(tabs.workspace)

    def _lay_out(self) -> None:
        self._new, self._use = (
            make_action("tileset.new", self, self._browse),
            make_action("tileset.use", self, self._add_to_layer),
        )
        bar = toolbar(self.chooser, self._new, self._use, None, self.modes)
        self._remove_terrain = make_action("terrain.delete", self, self._delete_terrain)
        self._terrain_bar = toolbar(
            self.terrain_chooser, make_action("terrain.add", self, self._ask_terrain), self._remove_terrain
        )
        scroll = QScrollArea()
        scroll.setObjectName("canvas")
        scroll.setWidget(self.canvas)
        self.hint.setMargin(5)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(panel(bar, scroll, self.hint), stretch=1)
        row.addWidget(panel(self._terrain_bar, self._film, self._form_holder))

    @classmethod
    def opens(cls, file: Path) -> bool:
        return file.name.lower().endswith(TILESET_SUFFIX)

    def open_file(self, file: Path) -> None:
        if (workspace := self.tabs.workspace) and file.is_relative_to(workspace.folder.root):
            self._list(file.relative_to(workspace.folder.root).as_posix())

    def cut_up(self, picture: Path) -> None:
        """Begin a tileset, with the picture copied into the project if it lies outside."""
        workspace = self.tabs.workspace
        assert workspace
        try:
            image = bring_in(workspace.folder, picture, "tilesets")
            workspace.refresh()
            self._list(create_tileset(workspace, image))
        except OfrendaError as error:
            tell_error(self, tr("The tileset was not made"), error)

    def _browse(self) -> None:
        assert self.tabs.workspace
        kinds, start = " ".join(f"*{suffix}" for suffix in IMAGE_SUFFIXES), str(self.tabs.workspace.folder.root)
        if chosen := QFileDialog.getOpenFileName(self, tr("Choose a Picture"), start, f"{tr('Pictures')} ({kinds})")[0]:
            self.cut_up(Path(chosen))

    def _add_to_layer(self) -> None:
        if (page := self.tabs.page) and self.file:
            page.view.drop_paths([self.file.path], page.view.middle)

    def _follow(self, workspace: Workspace | None) -> None:
        if workspace:
            workspace.refreshed.connect(self._refresh)
        self._list("")

    def _refresh(self) -> None:
        self._list(self.chooser.currentData() or "")

    def _list(self, chosen: str) -> None:
        workspace = self.tabs.workspace
        self._new.setEnabled(workspace is not None and not workspace.is_lone_scene)
        self.chooser.clear()
        for path in workspace.paths() if workspace else []:
            if path.lower().endswith(TILESET_SUFFIX):
                self.chooser.addItem(tileset_title(path), path)
        self.chooser.setCurrentIndex(max(self.chooser.findData(chosen), 0))
        self._load()

    def _load(self) -> None:
        workspace, path, before = self.tabs.workspace, self.chooser.currentData() or "", self.file
        self.file, image, size = None, QImage(), (0, 0)
        self._complaint = "" if path else tr("Begin a tileset from a PNG or an SVG of your own, with the button above.")
        try:
            if workspace and path:
                self.file = TilesetFile(workspace, path)
                if self.file.image:
                    size = image_size(self.file.image, workspace.project)
                    image = project_image(
                        self.file.image,
                        workspace.project,
                        2 if is_drawing(self.file.image) and max(size) <= 2048 else 1,
                    )
        except OfrendaError as error:
            self._complaint = printable(f"{error.problems[0].place}: {error.problems[0].message}")
        if not (
            before
            and self.file
            and before.path == path
            and self.canvas.chosen <= self.file.tileset.size[0] * self.file.tileset.size[1]
        ):
            self.canvas.chosen = 0
        self.canvas.show_sheet(None if image.isNull() else self.file, image, size)
        for widget in (self.chooser, self.modes, self._use):
            widget.setEnabled(bool(path))
        self._list_terrains(self._terrains.terrain)
        self._show_forms()

    def _list_terrains(self, chosen: str) -> None:
        self.terrain_chooser.clear()
        for id in self.file.terrains() if self.file else ():
            assert self.file
            self.terrain_chooser.addItem(localize(self.file.tileset.terrains.get(id, id)), id)
        self.terrain_chooser.setCurrentIndex(max(self.terrain_chooser.findData(chosen), 0))
        self._show_mode()

    def _show_mode(self) -> None:
        self.canvas.mode = mode = self._modes[self.modes.currentIndex()]
        self._terrains.terrain = self.terrain_chooser.currentData() or ""
        self._terrain_bar.setVisible(mode is self._terrains)
        self._remove_terrain.setEnabled(bool(self._terrains.terrain))
        self.hint.setText(self._complaint or tr(mode.hint))
        self.canvas.update()

    def _show_forms(self) -> None:
        file, number = self.file, self.canvas.chosen
        if not (file and self.tabs.workspace):
            self.form = self.tile_form = None
            self._form_holder.show_widget(panel())
        elif self._is_editing:  # the field that is in use keeps the focus
            for form, record in ((self.form, file.tileset), (self.tile_form, file.tiles.get(number, Tile()))):
                if form:
                    form.records = [record]
                    form.show_values()
        else:
            context, tile = Context(self.tabs.workspace.project, file.path), file.tiles.get(number, Tile())
            self.form, self.tile_form = RecordForm([file.tileset], context), RecordForm([tile], context)
            self.form.add_properties(_CUTTING)
            own = [Tile.rarity] * bool(tile.terrain) + [Tile.durations] * bool(tile.frames)
            self.tile_form.add_properties(own, {declared.name: N_("The chosen tile") for declared in own})
            for form, apply in ((self.form, self._set), (self.tile_form, self._set_of_tile)):
                form.edited.connect(partial(self._take, apply))
                form.reverted.connect(
                    lambda key, f=form, a=apply: self._take(a, Edit(key, {0: f.records[0].fallback(key)}, None, False))
                )
            self._form_holder.show_widget(panel(*[self.tile_form] * bool(own), self.form, spacing=8), keep_place=True)
        self._show_frame()

    def _show_frame(self) -> None:
        tile = self.canvas.file.tiles.get(self.canvas.chosen) if self.canvas.file else None
        is_animated = bool(tile and tile.frames and len(tile.frames) == len(tile.durations))
        self._film.setVisible(is_animated)
        if tile and is_animated and self.isVisible():
            picture = QPixmap.fromImage(self.canvas.picture(tile.frame_at(round(time.monotonic() * 1000))))
            self._film.setPixmap(picture.scaled(QSize(64, 64), Qt.AspectRatioMode.KeepAspectRatio))
            self._reel.start()
        else:
            self._reel.stop()

    def _drag(self, trail: list[Spot], erasing: bool, as_block: bool) -> None:
        if self.file and (self.canvas.mode is not self._terrains or self._terrains.terrain):
            self.canvas.file = draft = copy.copy(self.file)
            draft.tileset, draft.tiles = copy.deepcopy(self.file.tileset), copy.deepcopy(self.file.tiles)
            self.canvas.mode.apply(draft, trail, erasing=erasing, as_block=as_block)

    def _release(self) -> None:
        if self.canvas.mode is self._terrains and not self._terrains.terrain:
            self._ask_terrain()
        elif draft := self.canvas.file:
            self._save(draft, tr(self.canvas.mode.title))

    def _set(self, file: TilesetFile, key: str, value: object) -> None:
        file.set(key, value)

    def _set_of_tile(self, file: TilesetFile, key: str, value: object) -> None:
        tile = file.tile(self.canvas.chosen)
        tile.put(key, value)
        # A duration that is added or removed takes a frame with it.
        tile.frames = (tile.frames + tile.frames[-1:] * len(tile.durations))[: len(tile.durations)]

    def _take(self, apply: Callable[[TilesetFile, str, object], None], edit: Edit) -> None:
        if self.file and not edit.is_changing:
            self._is_editing = True
            change = partial(apply, self.file, edit.key, *edit.values.values())
            self._save(self.file, tr("Edit the tileset"), change, edit.gesture)
            self._is_editing = False

    def _save(self, file: TilesetFile, text: str, change: Callable[[], object] = tuple, gesture: object = None) -> None:
        assert self.tabs.workspace
        try:
            change()
            if may_drop_comments(self, file.path, self.tabs.workspace.folder.peek(file.path)):
                file.save(text, gesture)
        except OfrendaError as error:
            tell_error(self, tr("The tileset was not changed"), error)
        self._load()

    def _ask_terrain(self) -> None:
        name = QLineEdit(placeholderText=tr("Water, path, wall…"))

        def add() -> None:
            if not (id := name.text().strip()) or not self.file or id in self.file.terrains():
                raise OfrendaError.at(tr("Name"), tr("Give a name that no other terrain here has."))
            self.file.tileset.terrains = self.file.tileset.terrains | {id: id}
            self._terrains.terrain = id
            self._save(self.file, tr("Add {type}", type=id))

        FormDialog(self, tr("New Terrain"), [(tr("Name"), name)], tr("Add"), add).open()

    def _delete_terrain(self) -> None:
        if self.file:
            self._save(self.file, tr("Delete the Terrain"), partial(self.file.remove_terrain, self._terrains.terrain))
