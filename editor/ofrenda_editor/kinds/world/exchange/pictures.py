"""Bringing pictures and tilesets into the project. Every picture becomes a PNG."""

import io
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX, Tile, Tileset, write_tileset
from ofrenda.scene.images import check_image_size, png_size
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.storage import read_bytes
from ofrenda_editor.exchange.importing.draft import ART, Draft
from ofrenda_editor.exchange.importing.sources import locate
from ofrenda_editor.kinds.world.exchange.aseprite.drawing import FrameDrawer
from ofrenda_editor.kinds.world.exchange.aseprite.reader import is_aseprite, read_aseprite
from ofrenda_editor.kinds.world.exchange.formats import ASEPRITE_SUFFIXES

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga", *ASEPRITE_SUFFIXES)

_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TGA")
_CHECKS = 8
_FLAT_SIZE = (256, 256)

Size = tuple[int, int]


def art_path(file: str) -> str:
    """How a scene in a folder of the project refers to a file from `Draft.add_art`."""
    return f"../{ART}/{file}"


def to_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def swatches(colors: Sequence[str], side: int) -> Image.Image:
    """One row of flat tiles."""
    image = Image.fromarray(np.array([[ImageColor.getrgb(color) for color in colors]], np.uint8))
    return image.resize((len(colors) * side, side), Image.Resampling.NEAREST)


@dataclass
class Picture:
    """A PNG on its way into the project."""

    name: str
    data: bytes
    size: Size
    file: str = ""
    """Among the project's art, once it has been added."""

    @classmethod
    def of(cls, name: str, image: Image.Image) -> "Picture":
        return cls(name, to_png(image), image.size)

    @classmethod
    def missing(cls, name: str, size: Size) -> "Picture":
        width, height = (min(max(side, 1), LARGEST_IMAGE) for side in size)
        across, down = ((np.arange(side) // _CHECKS % 2).astype(np.uint8) for side in (width, height))
        image = Image.fromarray(down[:, None] ^ across).convert("P")
        image.putpalette([90, 60, 110, 190, 90, 170])
        return cls.of(f"missing_{name}", image)

    @cached_property
    def image(self) -> Image.Image:
        return Image.open(io.BytesIO(self.data)).convert("RGBA")

    def at_least(self, size: Size) -> "Picture":
        """Filled out with clear pixels, on the right and below."""
        width, height = map(max, self.size, size)
        return self if (width, height) == self.size else self.of(self.name, self.image.crop((0, 0, width, height)))


class PictureImporter:
    """Copies pictures and tilesets into the draft of an import."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known: dict[object, Picture] = {}

    def bring(self, referrer: Path, reference: str, expected: Size, color_key: str = "") -> tuple[str, Size]:
        """The picture's file among the project's art, and its size. A missing one gets a stand-in."""
        picture = self.load(referrer, reference, expected, color_key)
        return self.add(picture), picture.size

    def load(self, referrer: Path, reference: str, expected: Size, color_key: str = "") -> Picture:
        """As `bring`, for a picture that is to be changed first."""
        key = (referrer.parent, reference, color_key)
        if key not in self._known:
            try:
                if not (path := locate(referrer, reference, IMAGE_SUFFIXES)):
                    raise OfrendaError.at(reference, tr("There is no such file, or it is no picture."))
                self._known[key] = Picture(path.stem, *_as_png(path, self._read(path), color_key))
            except OfrendaError as error:
                message = tr(
                    "The image `{file}` is replaced by a placeholder. {cause}",
                    file=excerpt(reference, 120),
                    cause=error.problems[0].message,
                )
                self._draft.note(referrer, message)
                self._known[key] = Picture.missing(Path(reference.replace("\\", "/")).stem, expected)
        return self._known[key]

    def _read(self, path: Path) -> bytes:
        """Of an Aseprite file, the first frame, which is what Tiled and LDtk show."""
        if not is_aseprite(data := read_bytes(path)):
            return data
        sprite = read_aseprite(data, path)
        for message in sprite.notes:
            self._draft.note(path, message)
        if len(sprite.frames) > 1:
            self._draft.note(path, tr("Only its first frame is used."))
        return to_png(FrameDrawer(sprite).frame(0))

    def add(self, picture: Picture) -> str:
        """Its file among the project's art."""
        picture.file = picture.file or self._draft.add_art(picture.name, ".png", picture.data)
        return picture.file

    def placeholder(self, name: str, size: Size) -> tuple[str, Size]:
        picture = Picture.missing(name, size)
        return self.add(picture), picture.size

    def flat_color(self, color: tuple[int, ...]) -> str:
        """The reference by which a scene names a picture of one colour."""
        return art_path(self.add(Picture.of(f"color_{bytes(color).hex()}", Image.new("RGBA", _FLAT_SIZE, color))))

    def add_tileset(self, name: str, tileset: Tileset, tiles: Mapping[int, Tile]) -> str:
        """The reference by which a scene names it."""
        return art_path(self._draft.add_art(name, TILESET_SUFFIX, write_tileset(tileset, tiles)))


def _as_png(path: Path, data: bytes, color_key: str) -> tuple[bytes, Size]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is higher than the one below
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        check_image_size(image.size, path)
        pixels = np.array(image.convert("RGBA"))
        if color_key:
            pixels[(pixels[:, :, :3] == ImageColor.getrgb("#" + color_key.lstrip("#")[-6:])).all(axis=2)] = 0
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise OfrendaError.at(path, tr("The image is damaged or cut off.")) from None
    # A colour profile would make Qt's PNG reader complain on the terminal.
    if image.format != "PNG" or color_key or b"iCCP" in data[:4096]:
        data = to_png(Image.fromarray(pixels))
    return data, png_size(data, str(path))


def tiles_across(size: Size, tile: Size, margin: int, spacing: int) -> Size:
    """Whole tiles only: a strip that is left over at the right or the bottom is ignored."""
    columns, rows = ((side - margin + spacing) // (step + spacing) for side, step in zip(size, tile, strict=True))
    return min(max(columns, 0), Tileset.size.high), min(max(rows, 0), Tileset.size.high)
