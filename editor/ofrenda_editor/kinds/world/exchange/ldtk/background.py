"""The colour and the picture behind an LDtk level."""

from collections.abc import Iterator

from PIL import Image, ImageColor

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.scenery import ImageLayer
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import read_color
from ofrenda_editor.kinds.world.exchange.pictures import Picture, PictureImporter, art_path


def background_layers(level: SourceObject, picture: Picture | None, pictures: PictureImporter) -> Iterator[ImageLayer]:
    """From the back."""
    if color := read_color(level, "__bgColor", ""):
        yield ImageLayer(
            name=tr("Background"), image=pictures.flat_color(ImageColor.getrgb(color)), repeat_x=True, repeat_y=True
        )
    if not picture:
        return
    placing, layer = level.child("__bgPos"), ImageLayer(name=tr("Background picture"))
    picture = _cropped_and_scaled(picture, placing)
    layer.image, layer.offset = art_path(pictures.add(picture)), placing.pair("topLeftPx")
    if level.text("bgPos") == "Repeat":
        layer.repeat_x = layer.repeat_y = True
        spare = level.whole("pxWid") - picture.size[0], level.whole("pxHei") - picture.size[1]
        layer.offset = (round(level.number("bgPivotX") * spare[0]), round(level.number("bgPivotY") * spare[1]))
    yield layer


def _cropped_and_scaled(picture: Picture, placing: SourceObject) -> Picture:
    """An image layer is drawn 1:1, so the picture itself is changed."""
    crop = SourceObject(dict(zip("xywh", placing.items("cropRect"), strict=False)), placing.path, placing.where)
    left, top = crop.number("x", 0, 0), crop.number("y", 0, 0)
    width, height = crop.number("w", picture.size[0], 0), crop.number("h", picture.size[1], 0)
    scale = placing.pair("scale") if "scale" in placing else (1, 1)
    across, down = (min(max(round(n), 1), LARGEST_IMAGE) for n in (width * scale[0], height * scale[1]))
    if (left, top, width, height, across, down) == (0, 0, *picture.size, *picture.size):
        return picture
    area = left, top, left + width, top + height
    return Picture.of(picture.name, picture.image.transform((across, down), Image.Transform.EXTENT, area))
