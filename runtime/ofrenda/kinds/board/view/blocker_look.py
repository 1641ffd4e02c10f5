"""All that decides how a row of the blockers table is drawn."""

from typing import NamedTuple
from zlib import crc32

from ofrenda.graphics.style import Color
from ofrenda.theme.palette import PIECE_COLORS

_OWN_COLORS = ("#c98f5a", "#4fb3a9", "#d9709b", "#8c9bd9", "#a9b858", "#c9a0dc", "#d9b25c", "#7fb2c9")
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

    @property
    def tint(self) -> Color:
        """What takes the place of magenta in its pictures, and the colour of its stand-in and its particles."""
        return PIECE_COLORS.get(self.color) or _OWN_COLORS[crc32(self.id.encode(errors="replace")) % len(_OWN_COLORS)]

    def picture(self, layers: int) -> str:
        """The last picture serves for any more layers. Empty if the row has none."""
        return self.pictures[min(layers, len(self.pictures)) - 1] if self.pictures else ""
