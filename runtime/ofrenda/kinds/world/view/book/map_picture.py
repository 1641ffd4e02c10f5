"""A world's scenery as one picture, for its map."""

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.world.nodes.scenery import DEPTHS
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.view.layers import overview, scenery_views
from ofrenda.kinds.world.view.objects import rect_of
from ofrenda.scene.project import Project

LARGEST_PICTURE = 2048

_MOST_TILES_PAINTED = 128 * 128
"""A larger world is only sketched, from a sample of its tiles."""


class WorldMapPicture:
    """A world's scenery, drawn on demand and kept at the last two sizes: the whole map's, and the closer look's."""

    def __init__(self, world: World, project: Project) -> None:
        self._world, self._project = world, project
        self._images: dict[tuple[int, int], Image] = {}

    def image(self, pixels: Vec2) -> Image:
        size = pixels * min(1, LARGEST_PICTURE / max(pixels))
        width, height = (max(1, side) for side in size.rounded())
        if (width, height) not in self._images:
            self._images = dict(list(self._images.items())[-1:]) | {(width, height): self._draw(width, height)}
        return self._images[width, height]

    def _draw(self, width: int, height: int) -> Image:
        views, area = scenery_views(self._world, self._project).values(), rect_of(self._world.box)
        if self._world.size[0] * self._world.size[1] > _MOST_TILES_PAINTED:
            return overview(views, area, width, height)
        image = new_image(width, height)
        with image.canvas() as canvas:
            canvas.scale(width / area.width)
            for view in sorted(views, key=lambda view: list(DEPTHS).index(view.node.depth)):
                view.paint(canvas, area)
        return image
