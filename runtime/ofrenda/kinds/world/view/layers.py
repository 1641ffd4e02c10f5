"""Drawing a world's scenery: tile layers, image layers, and the pictures of markers."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.backend import backend, new_image
from ofrenda.graphics.canvas import Canvas, Image, Pixels
from ofrenda.graphics.chunks import CellWindow, ChunkedGrid, mosaic
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import LARGEST_SPRITE, SpriteBatch
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import DEPTHS, ImageLayer, Scenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.coats import Coat
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK, PICTURE_MASK, tile_code
from ofrenda.kinds.world.view.tile_art import TileArt, tinted
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.project import Project
from ofrenda.scene.storage import resolve
from ofrenda.theme.art import UNKNOWN, Art
from ofrenda.theme.pictures import project_image

_LARGEST_PICTURE = 4096


def world_area(size: Cell, tile: int) -> Rect:
    return Rect(0, 0, size[0] * tile, size[1] * tile)


class Upright(NamedTuple):
    """Something that is drawn in the order of its depth: the y at which it meets the ground."""

    depth: float
    draw: Callable[[SpriteBatch], None]


class SceneryView:
    """Draws one node of scenery where it stands, at its opacity."""

    def __init__(self, node: Scenery, area: Rect) -> None:
        self.node = node
        self.area = area
        """What it covers, counted from the node's own place."""
        self.is_animated = False

    def show_time(self, seconds: float) -> Callable[[CellWindow], bool] | None:
        """Move animated tiles on. If any has changed, returns a test of whether a window of its cells shows one."""
        return None

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        x, y = self.node.drawn_at
        own_part = visible.translated((-x, -y)).intersection(self.area)
        if self.node.visible and not own_part.is_empty:
            with canvas.saved():
                canvas.translate(x, y)
                canvas.set_opacity(self.node.opacity)
                self._paint_own(canvas, own_part)

    def uprights(self, visible: Rect, most: int | None) -> list[Upright]:
        """Its pieces, for when it is sorted with the actors."""
        area = self.area.translated(self.node.drawn_at)
        return [Upright(self._foot(area), partial(self._draw_whole, visible))] if area.intersects(visible) else []

    def _foot(self, area: Rect) -> float:
        return area.bottom

    def _draw_whole(self, visible: Rect, batch: SpriteBatch) -> None:
        with batch.canvas.saved():
            batch.canvas.transform(batch.to_pixels)
            self.paint(batch.canvas, visible)

    def painted_area(self) -> Rect | None:
        """The part of the world that a layer fills."""
        box = self.node.painted_box()
        return Rect.from_edges(*box) if box else None

    def _paint_own(self, canvas: Canvas, visible: Rect) -> None:
        raise NotImplementedError


class TileLayerView(SceneryView):
    """Draws a layer of tiles, from cached chunks."""

    def __init__(self, layer: TileLayer, project: Project) -> None:
        super().__init__(layer, world_area(layer.extent, layer.world.tile_size))
        self._layer = layer
        self.tile = layer.world.tile_size
        self._source = layer.tile_source(project)
        self._shapes = self._source.shapes
        self._art = TileArt(self._shapes.tilesets, layer.tint, project)
        sets = [(index, opened) for index, opened in enumerate(self._shapes.tilesets) if opened]
        self._animated = {
            tile_code(n, i): tile for i, opened in sets for n, tile in opened.tiles.items() if tile.frames
        }
        self.is_animated = bool(self._animated)
        self._footing, self._box = cache(self._shapes.footing), cache(partial(self._shapes.box, x=0, y=0))
        self._frames: dict[int, int] = {}
        self._reach = math.ceil(self._shapes.overhang / self.tile)
        self._chunks = ChunkedGrid(layer.extent, self.tile, self._draw)
        self._codes_near = lru_cache(maxsize=1024)(self._find_codes_near)
        self.show_time(0)

    def _paint_own(self, canvas: Canvas, visible: Rect) -> None:
        self._chunks.paint(canvas, visible)

    def uprights(self, visible: Rect, most: int | None) -> list[Upright]:
        corner = Vec2(*self.node.drawn_at)
        window = self._around(CellWindow.covering(visible.translated(Vec2() - corner), self.tile))
        coats = self._source.coats(window)
        if most is not None and sum(np.count_nonzero(coat.tiles) for coat in coats) > most:
            return [Upright(-math.inf, partial(self._draw_whole, visible))]
        return [
            Upright(corner.y + y + self._footing(code), partial(self._blit, corner.x + x, corner.y + y, code, opacity))
            for coat in coats
            for x, y, code, opacity in self._standing(coat, window) + self._loose(coat)
        ]

    def _loose(self, coat: Coat) -> list[tuple[float, float, int, float]]:
        return [(x * self.tile, y * self.tile, int(code), opacity) for x, y, code, opacity in coat.loose.tolist()]

    def _blit(self, x: float, y: float, code: int, opacity: float, batch: SpriteBatch) -> None:
        """One tile, on the very pixels that a chunk would put it on."""
        (zoom, dx, dy), code = batch.to_pixels, self._shown(code)
        left, top, right, bottom = (round(n * zoom) for n in self._box(code).moved(x, y))
        width, height = right - left, bottom - top
        batch.set_opacity(opacity * self.node.opacity)
        if 0 < min(width, height) <= max(width, height) <= LARGEST_SPRITE:
            batch.canvas.blit(self._art.image(code, width, height), left + round(dx), top + round(dy))
        elif width and height:
            image = self._art.image(code, min(width, LARGEST_SPRITE), min(height, LARGEST_SPRITE))
            batch.canvas.draw_image(image, Rect(left + round(dx), top + round(dy), width, height), smooth=False)

    def repaint_cells(self, cells: CellWindow) -> None:
        self._chunks.invalidate(self._around(cells.grown(self._source.reach)))
        self._codes_near.cache_clear()
        self._source.forget()

    def sketches(self, side: float) -> Iterator[tuple[Image, float]]:
        """Its grids at about `side` pixels a cell, from a sample of the cells; each with its opacity."""
        for coat in self._source.sample(max(1, int(1 / side))):
            if image := self._art.mosaic(coat.tiles, math.ceil(side)):
                yield image, coat.opacity

    def show_time(self, seconds: float) -> Callable[[CellWindow], bool] | None:
        now = round(seconds * 1000)
        frames = {code: code & ~NUMBER_MASK | tile.frame_at(now) for code, tile in self._animated.items()}
        if not (changed := [code for code, frame in frames.items() if frame != self._frames.get(code)]):
            return None

        def is_stale(window: CellWindow) -> bool:
            return bool(np.isin(self._codes_near(window), changed).any())

        self._frames = frames
        self._chunks.invalidate_where(is_stale)
        return is_stale

    def _around(self, cells: CellWindow) -> CellWindow:
        return cells.grown(self._reach).clamped(self._layer.extent)

    def _find_codes_near(self, window: CellWindow) -> Grid:
        coats = self._source.coats(self._around(window))
        parts = [part for coat in coats for part in (coat.tiles.ravel(), coat.loose[:, 2].astype(np.uint32))]
        return np.unique(np.concatenate([np.zeros(1, np.uint32), *parts]) & PICTURE_MASK)

    def _shown(self, code: int) -> int:
        return code & ~PICTURE_MASK | self._frames.get(code & PICTURE_MASK, code & PICTURE_MASK)

    def _draw(self, window: CellWindow, side: int) -> Image | None:
        image, around = None, self._around(window)
        for coat in self._source.coats(around):
            grid = None if self._reach else mosaic(coat.tiles, side, self._tile_pixels)
            pieces = self._standing(coat, around) if self._reach else []
            pieces += self._loose(coat)
            if not image and coat.opacity == 1:
                image, grid = grid, None
            if grid or pieces:
                image = image or new_image(window.columns * side, window.rows * side)
                with image.canvas() as canvas:
                    if grid:
                        canvas.set_opacity(coat.opacity)
                        canvas.draw_image(grid, Rect(0, 0, *grid.size), smooth=False)
                    canvas.translate(-window.left * side, -window.top * side)
                    for piece in pieces:
                        self._put(canvas, side / self.tile, *piece)
        return image

    def _tile_pixels(self, code: int, side: int) -> Pixels:
        return self._art.pixels(self._shown(code), side, side)

    def _standing(self, coat: Coat, window: CellWindow) -> list[tuple[float, float, int, float]]:
        """Tiles that may overlap their neighbours, as loose ones, in the layer's drawing order."""
        cells = coat.tiles
        rows, columns = np.nonzero(cells)
        across, down = self._layer.order.split("-")
        order = np.lexsort((columns if across == "right" else -columns, rows if down == "down" else -rows))
        places = zip(columns[order].tolist(), rows[order].tolist(), strict=True)
        return [
            ((window.left + x) * self.tile, (window.top + y + 1) * self.tile, int(cells[y, x]), coat.opacity)
            for x, y in places
        ]

    def _put(self, canvas: Canvas, zoom: float, x: float, y: float, code: int, opacity: float) -> None:
        code = self._shown(code)
        left, top, right, bottom = (round(n * zoom) for n in self._shapes.box(code, x, y))
        size = (min(max(n, 1), _LARGEST_PICTURE) for n in (right - left, bottom - top))
        canvas.set_opacity(opacity)
        canvas.draw_image(self._art.image(code, *size), Rect.from_edges(left, top, right, bottom), smooth=False)


class ImageLayerView(SceneryView):
    """Draws one picture, perhaps repeated across the world."""

    def __init__(self, layer: ImageLayer, project: Project) -> None:
        tile = layer.world.tile_size
        try:
            pixels = project_image(resolve(layer.scene.path, layer.image) or "", project).pixels()
            self._image = backend().image_from_pixels(tinted(pixels, layer.tint))
        except OfrendaError:  # the layer's checks report it
            self._image = Art.of(project).image(UNKNOWN, tile)
        self._corner = Vec2(*layer.offset)
        area, world = Rect(*self._corner, *self._image.size), world_area(layer.world.size, tile)
        if layer.repeat_x:
            area = area._replace(x=0, width=world.width)
        if layer.repeat_y:
            area = area._replace(y=0, height=world.height)
        super().__init__(layer, area if layer.image else Rect())

    def _paint_own(self, canvas: Canvas, visible: Rect) -> None:
        canvas.draw_tiled(self._image, self.area, self._corner, smooth=canvas.to_pixels().zoom < 1)

    def painted_area(self) -> Rect | None:
        return self.area.translated(self.node.drawn_at)


class MarkerView(SceneryView):
    """Draws the tile that a marker wears."""

    def __init__(self, marker: Marker, project: Project) -> None:
        self._rotation = marker.rotation
        shapes = marker.shapes(project)
        own = shapes.box(marker.tile, 0, 0)
        width, height = (min(max(round(n), 1), _LARGEST_PICTURE) for n in (own.right - own.left, own.bottom - own.top))
        key = (TileArt, marker.scene.path, marker.tilesets, marker.tint)
        tiles = project.remember(key, lambda: TileArt(shapes.tilesets, marker.tint, project))
        self._image_of = partial(tiles.image, width=width, height=height)
        self._code, self._cell = marker.tile, shapes.cell
        self._image = self._image_of(self._code)
        self._upright = Rect.around((0, 0), *marker.size if any(marker.size) else self._image.size)
        super().__init__(marker, Rect.around((0, 0), math.hypot(*self._upright.size)))
        self._tile = shapes.tile(marker.tile)
        self.is_animated = bool(self._tile.frames)
        self.show_time(0)

    def show_time(self, seconds: float) -> Callable[[CellWindow], bool] | None:
        if not self.is_animated:
            return None
        code = self._code & ~NUMBER_MASK | self._tile.frame_at(round(seconds * 1000))
        if code == self._code:
            return None
        self._code, self._image = code, self._image_of(code)
        return lambda window: window.area(self._cell).intersects(self.area)

    def _foot(self, area: Rect) -> float:
        return area.center.y + self._upright.height / 2

    def _paint_own(self, canvas: Canvas, visible: Rect) -> None:
        canvas.set_antialiasing(False)
        canvas.rotate(self._rotation)
        canvas.draw_image(self._image, self._upright, smooth=canvas.to_pixels().zoom < 1)


class _ViewMaker:
    """The `SceneryViews` that makes the views of this module."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def tiles(self, layer: TileLayer) -> SceneryView:
        return TileLayerView(layer, self._project)

    def image(self, layer: ImageLayer) -> SceneryView:
        return ImageLayerView(layer, self._project)

    def single_tile(self, marker: Marker) -> SceneryView:
        return MarkerView(marker, self._project)


def scenery_views(world: World, project: Project) -> dict[Scenery, SceneryView]:
    """From the back to the front."""
    maker = _ViewMaker(project)
    return {node: view for node in world.find_all(Scenery) if (view := node.make_view(maker))}


def overview(views: Iterable[SceneryView], area: Rect, width: int, height: int) -> Image:
    """The tile layers among `views`, quickly and without disturbing what they have cached for the viewport."""
    image, zoom = new_image(width, height), width / area.width
    with image.canvas() as canvas:
        canvas.scale(zoom)
        for view in sorted(views, key=lambda view: list(DEPTHS).index(view.node.depth)):
            if isinstance(view, TileLayerView) and view.node.visible:
                for sketch, opacity in view.sketches(zoom * view.tile):
                    canvas.set_opacity(view.node.opacity * opacity)
                    canvas.draw_image(sketch, view.area.translated(view.node.drawn_at))
    return image
