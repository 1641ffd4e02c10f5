"""A sprite sheet while it is edited. Each edit is saved at once, as one step of the project's history."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.sprites import opaque_area
from ofrenda.i18n import tr
from ofrenda.kinds.world.looks.look import OwnLook
from ofrenda.kinds.world.looks.sheets import SHEET_SUFFIX, Clip, SpriteSheet, read_sheet, write_sheet
from ofrenda.scene.grids import Cell
from ofrenda.scene.ids import id_error
from ofrenda.scene.images import image_size
from ofrenda.scene.project import Project
from ofrenda.scene.storage import relative, resolve
from ofrenda.theme.pictures import project_image
from ofrenda.theme.sprite import IDLE
from ofrenda_editor.document.files import copy_picture_into_project, free_path, split_name
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.exchange.formats import ASEPRITE_SUFFIXES
from ofrenda_editor.kinds.world.grid_guess import guess_grid
from ofrenda_editor.kinds.world.looks.following import with_looks_changed
from ofrenda_editor.kinds.world.new_world import sheet_tile_size
from ofrenda_editor.toml_edits import edit_toml


class SheetFile:
    """A sprite sheet's file that is open for editing.

    Raises `OfrendaError` if the file cannot be read.
    """

    def __init__(self, workspace: Workspace, path: str) -> None:
        self._workspace, self.path = workspace, path
        self.sheet, self.clips = read_sheet(Project(workspace.folder).toml(path))
        self._original, self._before = workspace.folder.read(path), write_sheet(self.sheet, self.clips)
        self._others: dict[str, bytes] = {}
        """The files that must be saved with it."""

    @property
    def image(self) -> str:
        return (self.sheet.image and resolve(self.path, self.sheet.image)) or ""

    def frame_count(self) -> Cell:
        """Across and down. Raises `OfrendaError` if the picture cannot be used."""
        return self.sheet.frames_in(image_size(self.image, self._workspace.project)) if self.image else (0, 0)

    def cut(self, key: str, value: object) -> None:
        """Set one of the sheet's own keys. Frames that the picture then no longer has leave their animations."""
        self.sheet.put(key, value)
        columns, rows = self.frame_count()
        if not (columns and rows):
            raise OfrendaError.at(self.path, tr("The picture is smaller than one frame."))
        for clip in self.clips.values():
            clip.keep_frames(lambda frame: frame[0] < columns and frame[1] < rows)

    def _require_free(self, name: str) -> None:
        if message := id_error(name):
            raise OfrendaError.at(name or tr("Name"), message)
        if name in self.clips:
            raise OfrendaError.at(name, tr("There is an animation with this name already."))

    def add(self, name: str) -> None:
        self._require_free(name)
        self.clips[name] = Clip()

    def rename(self, old: str, new: str) -> None:
        """The looks that name it follow."""

        def renamed(look: OwnLook) -> OwnLook:
            return look._replace(animation=new) if look.animation == old else look

        if new != old:
            self._require_free(new)
            self._others = with_looks_changed(self._workspace, self.path, renamed)
            self.clips = {new if name == old else name: each for name, each in self.clips.items()}

    def add_frames(self, name: str, frames: Sequence[Cell]) -> None:
        clip = self.clips.setdefault(name, Clip())
        clip.frames = (*clip.frames, *frames)[: Clip.frames.most]

    def remove_frames(self, name: str, frames: Sequence[Cell]) -> None:
        if clip := self.clips.get(name):
            clip.keep_frames(lambda frame: frame not in frames)

    def save(self, text: str, gesture: object = None) -> None:
        after = write_sheet(self.sheet, self.clips)
        data = edit_toml(self._original, self._before, after, self._workspace.folder.label(self.path))
        self._workspace.edits.rewrite_all({self.path: data, **self._others}, text, gesture)


def sheet_from_file(parent: QWidget, workspace: Workspace, file: Path) -> str:
    """A new sheet from a picture, or from an Aseprite file, wherever that lies. Returns its path."""
    if file.suffix.lower() in ASEPRITE_SUFFIXES:
        from ofrenda_editor.kinds.world.aseprite_files import import_sprite_sheet  # Pillow is slow to import

        return import_sprite_sheet(parent, workspace, file)
    return _create_sheet(workspace, copy_picture_into_project(workspace.folder, file))


def _create_sheet(workspace: Workspace, image: str) -> str:
    """A sheet beside `image`, with a guess at its frames, at its scale and at where its feet are. Returns its path."""
    project, path = workspace.project, free_path(workspace.folder, split_name(image)[0] + SHEET_SUFFIX)
    picture = project_image(image, Project(workspace.folder))
    size, margin, spacing = guess_grid(picture.pixels())
    sheet = SpriteSheet(image=relative(path, image), frame_size=size, margin=margin, spacing=spacing)
    sheet.tile_size = sheet_tile_size(size, project)
    first = picture.cropped(margin, margin, *size).pixels()
    if first.any():
        _, top, _, height = opaque_area(first)
        sheet.offset = (0.0, float(size[1] - top - height))
    workspace.edits.rewrite(path, write_sheet(sheet, {IDLE: Clip()}), tr("New Sprite Sheet"))
    return path
