"""What an Aseprite file holds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr

Size = tuple[int, int]


@dataclass(eq=False)
class Layer:
    """A layer of images or of tiles, or a group."""

    name: str
    group: "Layer | None"
    is_group: bool
    is_shown: bool
    """Whether it and its groups are visible, and it is no reference."""
    is_background: bool
    blend_mode: int
    opacity: float
    tileset: int | None


class Packed(NamedTuple):
    """A rectangle of pixels or of tiles, as the file stores it."""

    size: Size
    data: memoryview
    is_compressed: bool = True


class TileBits(NamedTuple):
    """The masks of the parts of a tile's code."""

    number: int
    flip_x: int
    flip_y: int
    flip_diagonal: int


class Cel(NamedTuple):
    """What one layer shows in one frame."""

    position: tuple[int, int]
    opacity: float
    z_index: int
    content: Packed
    tile_bits: TileBits | None = None
    """If its content is tiles."""


class Frame(NamedTuple):
    """One picture of the animation."""

    milliseconds: int
    cels: dict[int, Cel]
    """By the index of their layers."""
    palette: bytearray
    """256 colours, as RGBA."""


class Tag(NamedTuple):
    """A named run of frames."""

    name: str
    first: int
    last: int
    is_reversed: bool
    is_ping_pong: bool
    repeats: int
    """0 for ever."""

    @property
    def frames(self) -> list[int]:
        """Of one loop."""
        frames = list(range(self.first, self.last + 1))[:: -1 if self.is_reversed else 1]
        return frames + frames[-2:0:-1] if self.is_ping_pong else frames


class Tiles(NamedTuple):
    """The tileset of a layer of tiles: a column of pictures."""

    tile_size: Size
    strip: Packed


@dataclass
class Sprite:
    """A whole file. Its pixels are still packed."""

    path: Path
    size: Size
    bytes_per_pixel: int
    """4 for RGBA, 2 for grey with alpha, and 1 for an index into the palette."""
    clear_index: int
    blends_groups: bool
    """Whether a group is drawn on its own first, and then blended as a layer is."""
    grid: tuple[int, int, int, int]
    """Left, top, width and height."""
    layers: list[Layer] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    tilesets: dict[int, Tiles] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What the file has that is not carried over."""


def damaged(path: Path, cause: str) -> OfrendaError:
    return OfrendaError.at(path, tr("The Aseprite file is damaged or cut off: {cause}.", cause=cause))
