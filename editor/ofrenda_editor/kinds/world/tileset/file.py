"""A tileset while it is edited. Each finished edit is saved at once, as one step of the project's history."""

from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX, Area, Tile, Tileset, read_tileset, write_tileset
from ofrenda.scene.images import image_size
from ofrenda.scene.project import Project
from ofrenda.scene.storage import relative, resolve
from ofrenda.theme.pictures import project_image
from ofrenda_editor.document.files import free_path, split_name
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.grid_guess import guess_grid
from ofrenda_editor.kinds.world.tileset.renumbering import Renumbering
from ofrenda_editor.kinds.world.tileset.users import renumbered_files
from ofrenda_editor.toml_edits import edit_toml


class TilesetFile:
    """A tileset file that is open for editing.

    Raises `OfrendaError` if the file cannot be read.
    """

    def __init__(self, workspace: Workspace, path: str) -> None:
        self._workspace, self.path = workspace, path
        self.tileset, self.tiles = read_tileset(Project(workspace.folder).toml(path))
        self._original, self._before = workspace.folder.read(path), write_tileset(self.tileset, self.tiles)

    @property
    def image(self) -> str:
        return (self.tileset.image and resolve(self.path, self.tileset.image)) or ""

    def tile(self, number: int) -> Tile:
        return self.tiles.setdefault(number, Tile())

    @property
    def is_miscounted(self) -> bool:
        """Whether the picture has grown or shrunk since it was cut."""
        return self.tileset.size != _fitting(self.tileset, self.image, self._workspace.project)

    def set(self, key: str, value: Any) -> None:
        self.tileset.put(key, value)
        if self.image and key in ("image", "tile_size", "margin", "spacing"):
            self.count_tiles()

    def count_tiles(self) -> None:
        """Their number follows from the picture and how it is cut."""
        _count_tiles(self.tileset, self.image, self._workspace.project)

    def follow_picture(self) -> dict[str, bytes]:
        """Count the tiles again, each staying what it was. Returns the scenes that must be saved with the tileset."""
        old = self.tileset.size
        self.count_tiles()
        if self.tileset.size[0] == old[0]:
            return {}
        renumbering = Renumbering(old, self.tileset.size)
        self.tiles = renumbering.move_marks(self.tileset, self.tiles)
        return renumbered_files(renumbering, self._workspace, self.path)

    def set_of_tile(self, number: int, key: str, value: Any) -> None:
        tile = self.tile(number)
        tile.put(key, value)
        # A duration that is added or removed takes a frame with it.
        tile.frames = (tile.frames + tile.frames[-1:] * len(tile.durations))[: len(tile.durations)]

    def set_collision(self, number: int, rectangles: tuple[Area, ...] = (), *, is_solid: bool = False) -> None:
        """A tile blocks its whole cell, or only some rectangles, or nothing. Tiled's shapes for it no longer hold."""
        tile, solid = self.tile(number), set(self.tileset.solid)
        if (rectangles, is_solid) != (tile.collision, number in solid):
            tile.collision = rectangles
            tile.tiled = {key: value for key, value in tile.tiled.items() if key != "shapes"}
            self.tileset.solid = tuple(sorted(solid | {number} if is_solid else solid - {number}))

    def picture_size(self, number: int) -> tuple[int, int]:
        """In the pixels in which its collision shape counts."""
        tile = self.tiles.get(number)
        if not (tile and tile.image):
            return self.tileset.tile_size
        if len(tile.area) == 4:
            return max(tile.area[2], 1), max(tile.area[3], 1)
        try:
            return image_size(resolve(self.path, tile.image) or "", self._workspace.project)
        except OfrendaError:  # the tileset's checks report it
            return self.tileset.tile_size

    def terrains(self) -> list[str]:
        return list(dict.fromkeys([*self.tileset.terrains, *(t.terrain for t in self.tiles.values() if t.terrain)]))

    def add_terrain(self, name: str) -> None:
        self.tileset.terrains = self.tileset.terrains | {name: name}

    def remove_terrain(self, name: str) -> None:
        self.tileset.terrains = {id: words for id, words in self.tileset.terrains.items() if id != name}
        for tile in self.tiles.values():
            if tile.terrain == name:
                tile.terrain, tile.joins = "", 0

    def to_bytes(self) -> bytes:
        after = write_tileset(self.tileset, self.tiles)
        return edit_toml(self._original, self._before, after, self._workspace.folder.label(self.path))


def _fitting(tileset: Tileset, image: str, project: Project) -> tuple[int, int]:
    room = zip(image_size(image, project), tileset.tile_size, strict=True)
    columns, rows = ((length - tileset.margin + tileset.spacing) // (side + tileset.spacing) for length, side in room)
    return columns, rows


def _count_tiles(tileset: Tileset, image: str, project: Project) -> None:
    columns, rows = _fitting(tileset, image, project)
    if not 1 <= min(columns, rows) <= max(columns, rows) <= Tileset.size.high:
        message = tr(
            "That would make {columns}×{rows} tiles of the picture.", columns=max(columns, 0), rows=max(rows, 0)
        )
        raise OfrendaError.at(project.files.label(image), message)
    tileset.size = (columns, rows)


def create_tileset(workspace: Workspace, image: str) -> str:
    """A tileset beside `image`, with a guess at how it is cut. Returns its path."""
    path = free_path(workspace.folder, split_name(image)[0] + TILESET_SUFFIX)
    size, margin, spacing = guess_grid(project_image(image, workspace.project).pixels())
    tileset = Tileset(image=relative(path, image), tile_size=size, margin=margin, spacing=spacing)
    _count_tiles(tileset, image, workspace.project)
    workspace.edits.rewrite(path, write_tileset(tileset, {}), tr("New Tileset"))
    return path
