"""The one picture of a Tiled tileset, and how it is cut."""

import io
import math

from PIL import Image

from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.tilesets import Tileset
from ofrenda.scene.images import check_image_size
from ofrenda_editor.exchange.importing.draft import ART, Draft
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, Size, tiles_across, to_png


def add_sheet(tileset: Tileset, source: SourceObject, count: int, pictures: PictureImporter, draft: Draft) -> None:
    """Give `tileset` its image and its size. A missing image gets a stand-in with `count` tiles."""
    name = source.text("name") or source.path.stem
    columns = source.whole("columns") or math.isqrt(count - 1) + 1
    tileset.size = (columns, -(-count // columns))
    expected = source.whole("imagewidth") or tileset.sheet_size[0], source.whole("imageheight") or tileset.sheet_size[1]
    if "image" in source:
        found = pictures.bring(source.path, source.text("image"), expected, source.text("transparentcolor"))
    else:
        found = pictures.placeholder(name, expected)
    tileset.image, size = found
    tileset.size = columns, rows = _tiles_in(size, tileset)
    if not (columns and rows):
        raise source.error(tr("The image is smaller than one tile."))

    # Tiles are numbered row by row, so all but the first row would shift in a sheet of another width.
    counted = _tiles_in(expected, tileset)[0] if source.whole("imagewidth") or source.whole("columns") else columns
    if counted not in (0, columns):
        tileset.size = counted, rows
        if counted > columns:
            tileset.image = _padded(tileset.image, tileset.sheet_size, draft)
        message = tr(
            "{name}: its image now has {columns} columns of tiles, and had {counted}. Each tile keeps its picture. "
            "To use the image as it is now, let Tiled adjust the tiles, save, and import again.",
            name=name,
            columns=columns,
            counted=counted,
        )
        draft.note(source.path, message)


def _tiles_in(size: Size, tileset: Tileset) -> Size:
    return tiles_across(size, tileset.tile_size, tileset.margin, tileset.spacing)


def _padded(file: str, size: Size, draft: Draft) -> str:
    check_image_size(size, file)
    image = Image.open(io.BytesIO(draft.as_project().files.read(f"{ART}/{file}"))).convert("RGBA")
    return draft.add_art(f"{file.removesuffix('.png')}_padded", ".png", to_png(image.crop((0, 0, *size))))
