"""A project's pictures, built in or its theme's own, rasterised at whatever size the screen needs."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.backend import backend, new_image
from ofrenda.graphics.canvas import Canvas, Image, Svg
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import opaque_area
from ofrenda.graphics.style import Color, brightened, halfway_to_white
from ofrenda.scene.project import Project
from ofrenda.theme.library import PICTURES, PLAIN, builtin_svg
from ofrenda.theme.palette import MARIGOLD
from ofrenda.theme.sprite import Picture, PictureFile, Sprite
from ofrenda.theme.table import THEME, row_picture_files

UNKNOWN = "props/unknown"
"""The picture that stands in for one that is missing."""

_FRAME = 32
"""The side of one frame of a built-in sprite sheet, in the sheet's own units."""
_MOST_FRAMES = 16
"""Along a side of a sheet."""
_LARGEST_SPRITE = 2048
_PIXEL_ART_COLORS = 256


class Art:
    """The pictures that a project knows by name, such as `pieces/r`.

    A `color` takes the place of magenta, and of its two shades, in a drawing.
    """

    def __init__(self, own: tuple[PictureFile, ...], is_plain: bool = False) -> None:
        """If it `is_plain`, plain pictures stand in for the sample's."""
        stand_ins = _plain_pictures() if is_plain else []
        self._own = {picture.name: picture for picture in (*stand_ins, *own)}
        self.has_logo = not is_plain or "logo" in self._own
        self.names = frozenset([*PICTURES, *self._own])
        self._sheet = cached_image(self._draw_sheet)
        self.image = cached_image(self._draw_image)
        """(name, side, color): the whole picture, as a square image."""
        self.frame = cached_image(self._cut_frame)
        """(picture, side, column, row, mirrored): one frame, as a square image. A square picture is a sheet of one."""
        self.stretched = cached_image(self._draw_stretched)
        """(picture, width, height, mirrored): the first frame, at that size."""

    @staticmethod
    def of(project: Project) -> "Art":
        """Projects whose themes have the same pictures share one, and so share what it has drawn."""
        return project.remember(
            Art, lambda: _shared_art(_theme_pictures(project), project.shows_only_own_art), stable=True
        )

    @staticmethod
    def builtin() -> "Art":
        return _shared_art((), False)

    def has(self, picture: Picture) -> bool:
        return isinstance(picture, Sprite) or picture in self.names

    def standing(self, picture: Picture, tile: int, mirrored: bool = False) -> Image:
        """At the size that it has in a world whose tiles are `tile` pixels wide."""
        if isinstance(picture, Sprite):
            size = picture.size * tile
            return self.stretched(picture, *(size * min(1, _LARGEST_SPRITE / max(size))).rounded(), mirrored)
        return self.frame(picture, tile, 0, 0, mirrored)

    def is_replaced(self, name: str) -> bool:
        return name in self._own

    def size(self, name: str) -> Vec2:
        """In the picture's own units."""
        source = self._source(name, "")
        return source.view_box().size if isinstance(source, Svg) else source.size

    def element(self, name: str, id: str) -> Rect | None:
        """Where the element `id` is in a drawing, in hundredths of its sides."""
        source = self._source(name, "")
        if not (isinstance(source, Svg) and (bounds := source.element_bounds(id))):
            return None
        box = source.view_box()
        across, down = 100 / box.width, 100 / box.height
        return Rect((bounds.x - box.x) * across, (bounds.y - box.y) * down, bounds.width * across, bounds.height * down)

    def paint(self, canvas: Canvas, name: str, area: Rect) -> None:
        """Draw a picture in a square `area`, quickly, from an image that is kept."""
        pixels = area.width * canvas.to_pixels().zoom
        side = min(1024, 2 ** math.ceil(math.log2(max(pixels, 8))))  # few sizes, so that few images are kept
        canvas.draw_image(self.image(name, side), area)

    def draw(self, canvas: Canvas, name: str, area: Rect, color: Color = "", *, smooth: bool = True) -> None:
        """Slow, as nothing is cached. A theme's picture keeps its shape where the built-in one is square."""
        source = self._source(name, color)
        if name in self._own and _is_square(_builtin_size(name)):
            area = area.fit(self.size(name))
        if isinstance(source, Svg):
            canvas.draw_svg(source, area, smooth=smooth)
            return
        width, height = (area.size * canvas.to_pixels().zoom).rounded()
        if 0 < width < source.width / 2 and height:  # a canvas would skip pixels, where this averages them
            source = source.scaled(width, height)
        elif width > source.width and _is_pixel_art(source):
            smooth = False
        canvas.draw_image(source, area, smooth=smooth)

    def backdrop(self, name: str, width: int, height: int) -> Image:
        """The picture, cropped to fill that size."""
        return _backdrop(self, name, width, height)

    def _source(self, name: str, color: Color) -> Svg | Image:
        return _load(name, self._own.get(name), color)

    def _draw_image(self, name: str, side: int, color: Color = "") -> Image:
        image = new_image(side, side)
        with image.canvas() as canvas:
            self.draw(canvas, name, Rect(0, 0, side, side), color)
        return image

    def _frames_in(self, name: str) -> Vec2:
        """How many frames a sheet has, across and down."""
        size = self.size(name)
        if _is_square(size):
            return Vec2(1, 1)
        if name in PICTURES:  # a theme's sheet has the same frames, at any resolution
            size = _builtin_size(name)
            return Vec2(1, 1) if _is_square(size) else size / _FRAME
        is_actor = size.x * 3 == size.y * 4
        return Vec2(4, 3) if is_actor else size / size.y

    def _draw_sheet(self, name: str, side: int) -> Image:
        """With frames of that `side`. Drawing one frame takes as long as drawing them all."""
        frames = self._frames_in(name)
        columns, rows = (min(max(1, count), _MOST_FRAMES) for count in frames.rounded())
        sheet = new_image(side * columns, side * rows)
        with sheet.canvas() as canvas:
            self.draw(canvas, name, Rect(0, 0, *frames * side), MARIGOLD, smooth=False)
        return sheet

    def _cut_frame(self, picture: Picture, side: int, column: int = 0, row: int = 0, mirrored: bool = False) -> Image:
        if isinstance(picture, Sprite):
            picture = self._without_padding(picture)
            place = Rect(0, 0, side, side).fit(picture.area.size)
            whole = self.stretched(picture, *place.size.rounded(), mirrored)
            return whole.cropped(-round(place.x), -round(place.y), side, side)
        if picture not in self.names:
            return self.image(UNKNOWN, side)
        sheet = self._sheet(picture, side)
        frame = sheet.cropped(column * side % sheet.width, row * side % sheet.height, side, side)
        return _mirrored(frame) if mirrored else frame

    def _without_padding(self, sprite: Sprite) -> Sprite:
        """A sheet whose frames reach beyond a tile often leaves room for a swing, which would make its icon small."""
        if not sprite.animations or sprite.size.x <= 1:
            return sprite
        drawn = Rect(*opaque_area(self.stretched(sprite, *sprite.area.size.rounded()).pixels()))
        return replace(sprite, area=drawn.translated(sprite.area.top_left))

    def _draw_stretched(self, picture: Picture, width: int, height: int, mirrored: bool = False) -> Image:
        width, height = max(width, 1), max(height, 1)
        if isinstance(picture, Sprite):
            image = self._draw_sprite(picture, width, height)
        else:
            image = self.frame(picture, max(width, height)).scaled(width, height)
        return _mirrored(image) if mirrored else image

    def _draw_sprite(self, sprite: Sprite, width: int, height: int) -> Image:
        """A bitmap is cut before it is scaled, so that nothing of its neighbours shows."""
        file, area = sprite.source, sprite.area
        source = self._source(file, "") if isinstance(file, str) else _load(file.name, file, "")
        if isinstance(source, Image):
            cut = source.cropped(*map(round, area.scaled(source.width / sprite.source_size.x)))
            return cut.scaled(width, height, smooth=width < cut.width or not _is_pixel_art(cut))
        image, across, down = new_image(width, height), width / area.width, height / area.height
        whole = Rect(-area.x * across, -area.y * down, sprite.source_size.x * across, sprite.source_size.y * down)
        with image.canvas() as canvas:
            canvas.draw_svg(source, whole, smooth=False)
        return image


_shared_art = lru_cache(maxsize=4)(Art)


@lru_cache(maxsize=768)
def _load(name: str, own: PictureFile | None, color: Color) -> Svg | Image:
    """Shared by all themes, since each edit of one makes a new `Art`, and parsed drawings are large."""
    if own and not own.is_svg and (image := backend().load_png(own.data)):
        return image
    svg = backend().load_svg(_recolored(own.data if own and own.is_svg else _builtin_or_unknown(name), color))
    return backend().load_svg(_builtin_or_unknown(UNKNOWN)) if svg.view_box().is_empty else svg


@lru_cache(maxsize=3)
def _backdrop(art: Art, name: str, width: int, height: int) -> Image:
    image = new_image(width, height, "#000000")
    with image.canvas() as canvas:
        art.draw(canvas, name, Rect(0, 0, width, height).cover(art.size(name)))
    return image


def _theme_pictures(project: Project) -> tuple[PictureFile, ...]:
    """A file that cannot be used leaves the built-in picture in place."""
    files = [(row.subject, row.path) for row in project.table(THEME).values() if row.path and not row.is_sound]
    files += [(path, path) for path in row_picture_files(project)]
    pictures = []
    for name, path in files:
        with suppress(OfrendaError):  # the checks report it
            pictures.append(PictureFile.read(path, project)._replace(name=name))
    return tuple(pictures)


def _plain_pictures() -> list[PictureFile]:
    return [
        PictureFile(name.removeprefix(PLAIN), builtin_svg(name), True) for name in PICTURES if name.startswith(PLAIN)
    ]


def _mirrored(image: Image) -> Image:
    return backend().image_from_pixels(image.pixels()[:, ::-1])


@lru_cache(maxsize=16)
def _is_pixel_art(image: Image) -> bool:
    """It has few colours. A painting or a photograph, which is better smoothed as it grows, has many."""
    return len(np.unique(image.pixels())) <= _PIXEL_ART_COLORS


def _is_square(size: Vec2) -> bool:
    return size.x == size.y


def _builtin_or_unknown(name: str) -> bytes:
    return builtin_svg(name if name in PICTURES else UNKNOWN)


@lru_cache(maxsize=256)
def _builtin_size(name: str) -> Vec2:
    return backend().load_svg(_builtin_or_unknown(name)).view_box().size


def _recolored(svg: bytes, color: Color) -> bytes:
    if color:
        shades = {b"#800080": brightened(color, 1 / 1.8), b"#ff80ff": halfway_to_white(color), b"#ff00ff": color}
        for magenta, shade in shades.items():
            svg = svg.replace(magenta, shade.encode())
    return svg
