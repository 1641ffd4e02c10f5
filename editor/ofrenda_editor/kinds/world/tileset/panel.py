"""The Tileset panel, which opens a tileset and saves what the sheet, the terrain bar and the forms do to it."""

import copy
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QTabBar

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX, Area, Tile
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.images import image_size, is_drawing
from ofrenda.theme.pictures import project_image
from ofrenda_editor.document.file_references import FileReferences
from ofrenda_editor.document.files import copy_into_project
from ofrenda_editor.kinds.world.exchange.formats import ASEPRITE_SUFFIXES
from ofrenda_editor.kinds.world.new_world import adopt_tileset, has_only_builtin_tilesets, has_only_own_tilesets
from ofrenda_editor.kinds.world.tileset.collection import contact_sheet, has_tile, layout_of
from ofrenda_editor.kinds.world.tileset.file import TilesetFile, create_tileset
from ofrenda_editor.kinds.world.tileset.forms import TilesetForms
from ofrenda_editor.kinds.world.tileset.modes import AnimationMode, ShapeMode, SheetSpot, TallMode, WallMode
from ofrenda_editor.kinds.world.tileset.shape_editor import ShapeEditor
from ofrenda_editor.kinds.world.tileset.sheet import SheetCanvas
from ofrenda_editor.kinds.world.tileset.terrain_bar import TerrainBar
from ofrenda_editor.panels.file_panel import FilePanel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import ask, choose_picture, may_drop_comments, tell_error
from ofrenda_editor.widgets.plain import centred, label, labelled_button, panel, toolbar

_NO_TILESET = N_("Create a tileset first.")


class TilesetPanel(FilePanel):
    """The panel in which a tileset is cut and marked."""

    suffix = TILESET_SUFFIX

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs, chooser_letters=7)
        self.file: TilesetFile | None = None
        self.terrains = TerrainBar()
        self._modes = [WallMode(), self.terrains.mode, AnimationMode(), ShapeMode(), TallMode()]
        self.modes = QTabBar()
        for mode in self._modes:
            self.modes.addTab(tr(mode.title))
        self.canvas, self.hint = SheetCanvas(self._modes[0]), label(style="muted", wrap=True)
        self.forms = TilesetForms(self.canvas)
        self.shape_editor = ShapeEditor()
        self._new = make_action("tileset.new", self, self._browse)
        self._use = make_action("tileset.use", self, self._add_to_layer)
        self._adopt = make_action("tileset.adopt", self, self._give_to_world)
        self._own_art = make_action("tileset.own_art", self, self._show_only_own_art)
        self._recount = make_action("tileset.recount", self, self._count_again)
        self._lay_out()
        self.modes.currentChanged.connect(self._show_mode)
        self.terrains.chosen.connect(self.canvas.update)
        self.terrains.edited.connect(self._save)
        self.forms.edited.connect(lambda change, gesture: self._save(change, tr("Edit the tileset"), gesture))
        self.shape_editor.edited.connect(self._save_shape)
        self.canvas.dragged.connect(self._drag)
        self.canvas.released.connect(self._release)
        tabs.page_changed.connect(self._enable_adopting)
        self._follow_workspace()

    def _lay_out(self) -> None:
        scroll = QScrollArea()
        scroll.setObjectName("canvas")
        scroll.setWidget(self.canvas)
        self.hint.setMargin(5)
        self._resized = toolbar(
            label(tr("The picture holds another number of tiles."), "muted"), labelled_button(self._recount)
        )
        self._offer = toolbar(
            label(tr("This world has only the built-in tiles."), "muted"), labelled_button(self._adopt)
        )
        self._art_offer = toolbar(
            label(tr("Gates, chests and menus have the built-in art."), "muted"), labelled_button(self._own_art)
        )
        self._side = panel(self.terrains, self.forms, self.shape_editor)
        self._sheet = panel(
            toolbar(self.chooser, self._new, self._use, self._adopt, None, self.modes),
            self._resized,
            self._offer,
            self._art_offer,
            scroll,
            self.hint,
        )
        words = label(tr("Cut a PNG or an SVG of your own into tiles, and mark its walls and terrains."), "muted")
        self._invitation = centred(words, labelled_button(self._new))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._invitation, stretch=1)
        row.addWidget(self._sheet, stretch=1)
        row.addWidget(self._side)

    def cut_up(self, picture: Path) -> None:
        """Begin a tileset, with the picture copied into the project if it lies outside."""
        workspace = self.tabs.workspace
        assert workspace
        try:
            if picture.suffix.lower() in ASEPRITE_SUFFIXES:
                from ofrenda_editor.kinds.world.aseprite_files import import_tileset  # Pillow is slow to import

                self._list(import_tileset(self, workspace, picture))
            else:
                image = copy_into_project(workspace.folder, picture, "tilesets")
                workspace.refresh()
                self._list(create_tileset(workspace, image))
        except OfrendaError as error:
            tell_error(self, tr("The tileset was not made"), error)

    def _browse(self) -> None:
        assert self.tabs.workspace
        if picture := choose_picture(self, self.tabs.workspace.folder.root, ASEPRITE_SUFFIXES):
            self.cut_up(picture)

    def _add_to_layer(self) -> None:
        if (page := self.tabs.page) and self.file:
            page.view.drop_paths([self.file.path], page.view.middle)

    def _enable_adopting(self) -> None:
        root = self.tabs.page.document.root if self.tabs.page and self.canvas.file else None
        has_file = Need(self.canvas.file, _NO_TILESET)
        enable_if(self._adopt, has_file, Need(isinstance(root, World), N_("Open a world first.")))
        self._offer.setVisible(isinstance(root, World) and has_only_builtin_tilesets(root))
        workspace = self.tabs.workspace
        is_mixed = bool(workspace and not workspace.is_lone_scene and not workspace.project.shows_only_own_art)
        enable_if(
            self._own_art, self.tabs.needs_project, Need(is_mixed, N_("The project shows only its own art already."))
        )
        self._art_offer.setVisible(is_mixed and isinstance(root, World) and has_only_own_tilesets(root))

    def _show_only_own_art(self) -> None:
        assert self.tabs.workspace
        try:
            self.tabs.workspace.edits.change_settings(self._own_art.text(), own_art=True)
        except OfrendaError as error:
            tell_error(self, tr("The file was not changed"), error)

    def _give_to_world(self) -> None:
        if (page := self.tabs.page) and self.file:
            try:
                adopt_tileset(page.document, self.file.path)
            except OfrendaError as error:
                tell_error(self, tr("The tileset was not changed"), error)
            self._enable_adopting()
            page.setFocus()  # painting comes next

    def _load(self) -> None:
        workspace, path, before = self.tabs.workspace, self.chooser.currentData() or "", self.file
        self.file, self._error_text, image, size = None, "", QImage(), (0, 0)
        try:
            if workspace and path:
                self.file = TilesetFile(workspace, path)
                if picture := self.file.image:
                    size = image_size(picture, workspace.project)
                    sharpness = 2 if is_drawing(picture) and max(size) <= 2048 else 1
                    image = to_qpixmap(project_image(picture, workspace.project, sharpness)).toImage()
                else:
                    image = to_qpixmap(contact_sheet(self.file, workspace.project)).toImage()
                    size = image.width(), image.height()
        except OfrendaError as error:
            self._error_text = error.summary
        tile_count = math.prod(layout_of(self.file).size) if self.file else 0
        if not before or before.path != path or self.canvas.chosen > tile_count:
            self.canvas.chosen = 0
        self.canvas.show_sheet(None if image.isNull() else self.file, image, size)
        self._invitation.setVisible(not path)
        self._sheet.setVisible(bool(path))
        self._side.setVisible(self.file is not None)
        self._resized.setVisible(bool(self.canvas.file and self.canvas.file.image and self.canvas.file.is_miscounted))
        enable_if(self._use, Need(path, _NO_TILESET), self.tabs.needs_page)
        self._enable_adopting()
        if self.file and workspace:
            self.terrains.show_file(self.file)
            self.forms.show_file(self.file, workspace.project)
        self._show_mode()

    def _show_mode(self) -> None:
        self.canvas.mode = mode = self._modes[self.modes.currentIndex()]
        self.terrains.setVisible(mode is self.terrains.mode)
        self.hint.setText(self._error_text or tr(mode.hint))
        self.canvas.update()
        file, chosen = self.canvas.file, self.canvas.chosen
        self.shape_editor.setVisible(isinstance(mode, ShapeMode))
        self.forms.setVisible(not isinstance(mode, ShapeMode))
        if file and chosen and has_tile(file, chosen):
            shape = file.tiles.get(chosen, Tile()).collision
            self.shape_editor.show_tile(self.canvas.picture(chosen), file.picture_size(chosen), shape)
        else:
            self.shape_editor.show_tile(QImage(), (1, 1), ())

    def _save_shape(self, rectangles: tuple[Area, ...]) -> None:
        if self.file:
            self._save(partial(self.file.set_collision, self.canvas.chosen, rectangles), tr("Collision shape"))

    @property
    def _lacks_terrain(self) -> bool:
        return self.canvas.mode is self.terrains.mode and not self.terrains.mode.terrain

    def _drag(self, trail: list[SheetSpot], erasing: bool, as_block: bool) -> None:
        trail = [spot for spot in trail if self.file and has_tile(self.file, spot.number)]
        if self.file and trail and not self._lacks_terrain:
            self.canvas.file = draft = copy.copy(self.file)
            draft.tileset, draft.tiles = copy.deepcopy(self.file.tileset), copy.deepcopy(self.file.tiles)
            self.canvas.mode.apply(draft, trail, erasing=erasing, as_block=as_block)

    def _release(self) -> None:
        if self._lacks_terrain:
            self.terrains.ask_for_one()
        else:
            self.file = self.canvas.file
            self._save(lambda: None, tr(self.canvas.mode.title))

    def _count_again(self) -> None:
        self._write(lambda file: file.follow_picture(), tr("Recount Tiles"))

    def _save(self, change: Callable[[], object], text: str, gesture: object = None) -> None:
        def changed(file: TilesetFile) -> dict[str, bytes] | None:
            assert self.tabs.workspace
            columns = file.tileset.size[0]
            change()
            is_safe = file.tileset.size[0] == columns or self._may_renumber(
                FileReferences(self.tabs.workspace.live).users(file.path)
            )
            return {} if is_safe else None

        self._write(changed, text, gesture)

    def _write(
        self, change: Callable[[TilesetFile], dict[str, bytes] | None], text: str, gesture: object = None
    ) -> None:
        """`change` returns the other files that must change with the tileset; or None, to leave all as it was."""
        file, workspace = self.file, self.tabs.workspace
        if not (file and workspace):
            return
        try:
            if (others := change(file)) is not None:
                contents = {file.path: file.to_bytes(), **others}
                if all(may_drop_comments(self, path, workspace.folder.peek(path)) for path in others):
                    workspace.edits.rewrite_all(contents, text, gesture)
        except OfrendaError as error:
            tell_error(self, tr("The tileset was not changed"), error)
        self._load()

    def _may_renumber(self, scenes: list[str]) -> bool:
        text = tr(
            "With another number of columns, the tiles get other numbers, and what is painted with them changes in: "
            "{scenes}",
            scenes=", ".join(scenes[:8]),
        )
        return not scenes or ask(self, tr("Renumber the tiles?"), text, [tr("Renumber"), tr("Cancel")], default=1) == 0
