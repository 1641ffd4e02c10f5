"""Tiles are numbered row by row, so a sheet that gains or loses columns gives most of them other numbers."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX
from ofrenda.kinds.world.looks.look import OwnLook
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK, PICTURE_MASK, SET_SHIFT
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import resolve
from ofrenda.theme.art import UNKNOWN
from ofrenda_editor.document.file_references import FileReferences
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.looks.following import with_looks_changed


class Renumbering(NamedTuple):
    """The new number of each tile, once a sheet has another size.

    Each tile keeps its column and row. One whose column is gone becomes 0.
    """

    old: tuple[int, int]
    new: tuple[int, int]

    def of(self, numbers: Grid) -> Grid:
        rows, columns = np.divmod(numbers.astype(np.int64) - 1, self.old[0])
        in_sheet = np.where(columns < self.new[0], rows * self.new[0] + columns + 1, 0)
        growth = max(0, self.new[0] * self.new[1] - self.old[0] * self.old[1])  # tiles with pictures of their own
        return np.where(rows < self.old[1], in_sheet, numbers + growth).astype(np.uint32)

    def one(self, number: int) -> int:
        return int(self.of(np.array(number)))

    def move_marks(self, tileset: Tileset, tiles: dict[int, Tile]) -> dict[int, Tile]:
        """Walls, names, terrains and animations follow their tiles. Returns what is to replace `tiles`."""
        tileset.solid = tuple(filter(None, map(self.one, tileset.solid)))
        names = {self.one(number): name for number, name in enumerate(tileset.names, 1) if name}
        tileset.names = tuple(names.get(number, "") for number in range(1, max(names, default=0) + 1))
        tileset.tiled = {}  # its terrains go by the old numbers; an export makes them from the marks
        for tile in tiles.values():
            kept = [pair for pair in zip(map(self.one, tile.frames), tile.durations, strict=False) if pair[0]]
            tile.frames, tile.durations = tuple(frame for frame, _ in kept), tuple(time for _, time in kept)
        return {new: tile for number, tile in tiles.items() if (new := self.one(number))}

    def scenes(self, workspace: Workspace, tileset: str) -> dict[str, bytes]:
        """The files that use `tileset`, as they must be to look the same. Raises `OfrendaError` if one is unsaved."""
        project, users = Project(workspace.folder), FileReferences(workspace.live).users(tileset)
        rule_sets = (path for path in users if path.lower().endswith(RULES_SUFFIX))
        rewritten = {path: self._rule_set(RuleSetFile(workspace, path), tileset) for path in rule_sets}
        for path in (path for path in users if path.lower().endswith(SCENE_SUFFIX)):
            if (document := workspace.document(path)) and document.is_modified:
                raise OfrendaError.at(path, tr("Save this scene first: its tiles must be renumbered too."))
            scene = project.load_scene(path)
            before = write_scene(scene)
            for node in scene.root.find_all(TileScenery):
                node.recode_tiles(partial(self._recoded, _places(node.tilesets, path, tileset)))
            if (data := write_scene(scene)) != before:
                rewritten[path] = data
        return with_looks_changed(workspace, tileset, self._renumbered_look, rewritten)

    def _renumbered_look(self, look: OwnLook) -> OwnLook | str:
        return look._replace(tile=number) if (number := self.one(look.tile)) else UNKNOWN

    def _rule_set(self, file: RuleSetFile, tileset: str) -> bytes:
        places = _places(file.rule_set.tilesets, file.path, tileset)
        file.rule_set.recode_tiles(lambda code: int(self._recoded(places, code)))
        return file.to_bytes()

    def _recoded(self, places: list[int], old: Grid | int) -> Grid:
        """`places` are those of the tileset among the ones that the codes count in."""
        codes = np.asarray(old, np.uint32)
        numbers = codes & NUMBER_MASK
        is_in_tileset, new = np.isin((codes & PICTURE_MASK) >> SET_SHIFT, places) & (numbers > 0), self.of(numbers)
        return np.where(is_in_tileset, np.where(new > 0, codes ^ numbers | new, np.uint32(0)), codes)


def _places(references: Sequence[str], referrer: str, tileset: str) -> list[int]:
    return [index for index, reference in enumerate(references) if resolve(referrer, reference) == tileset]
