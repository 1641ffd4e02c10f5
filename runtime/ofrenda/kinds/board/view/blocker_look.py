"""All that decides how a row of the blockers table is drawn."""

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from ofrenda.graphics.style import Color
from ofrenda.i18n import language
from ofrenda.kinds.board.blocker_table import BLOCKERS, BlockerRow, blocker_kinds
from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.tokens import COLORS
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda.theme.table import PicturePath

_OWN_COLORS = ("#c98f5a", "#4fb3a9", "#9aa3b8", "#8c9bd9", "#a9b858", "#c9a0dc", "#d9b25c", "#7fb2c9")
"""For rows that are bound to no colour. They are duller than any piece."""


class BlockerLook(NamedTuple):
    """The appearance of one row of the blockers table. Equal looks share their cached images."""

    id: str
    title: str
    sits: str
    size: tuple[int, int] = (1, 1)
    layers: int = 1
    color: str = ""
    """The letter of the only colour that harms it, if there is one."""
    pictures: tuple[str, ...] = ()
    """Their names in `Art`: for one layer left, for two, and so on."""
    stated_tint: str = ""

    @property
    def tint(self) -> Color:
        """What takes the place of magenta in its pictures, and the colour of its stand-in and its particles."""
        by_id = _OWN_COLORS[crc32(self.id.encode(errors="replace")) % len(_OWN_COLORS)]
        return self.stated_tint or PIECE_COLORS.get(self.color) or by_id

    def picture(self, layers: int) -> str:
        """The last picture serves for any more layers. Empty if the row has none."""
        return self.pictures[min(layers, len(self.pictures)) - 1] if self.pictures else ""

    def cells(self, corner: Cell) -> list[Cell]:
        return [(corner[0] + x, corner[1] + y) for y in range(self.size[1]) for x in range(self.size[0])]

    def middle(self, corner: tuple[float, float]) -> tuple[float, float]:
        """Where a piece would stand, in cells, to be in the middle of it."""
        return corner[0] + (self.size[0] - 1) / 2, corner[1] + (self.size[1] - 1) / 2


BlockerLooks = Mapping[str, BlockerLook]


def blocker_looks(project: Project) -> BlockerLooks:
    """The look of each row, by its id, in the order of the table."""

    def make() -> BlockerLooks:
        kinds = blocker_kinds(project)
        return {id: _look_of(row, kinds[id]) for id, row in project.table(BLOCKERS).items()}

    return project.remember((BlockerLook, language()), make)


def _look_of(row: BlockerRow, kind: BlockerKind) -> BlockerLook:
    color = COLORS[kind.color] if kind.color is not None and (kind.harmed_on or kind.harmed_beside) else ""
    pictures = tuple(PicturePath.art_name(picture, BLOCKERS.path) for picture in row.pictures)
    return BlockerLook(row.id, row.title, kind.sits, kind.size, kind.layers, color, pictures, row.tint)
