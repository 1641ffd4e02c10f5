"""The graphics of the platform that this process runs on."""

from ofrenda.graphics.canvas import GraphicsBackend, Image, Svg
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Color

_backend: GraphicsBackend | None = None


def use_backend(chosen: GraphicsBackend) -> None:
    """A platform calls this once, before anything is drawn: cached images belong to the backend that made them."""
    global _backend
    _backend = chosen


def backend() -> GraphicsBackend:
    if _backend is None:
        raise RuntimeError("No platform has been started, so nothing can be drawn.")
    return _backend


def new_image(width: int, height: int, background: Color | None = None) -> Image:
    return backend().new_image(max(1, width), max(1, height), background)


def rasterize(svg: Svg, width: int, height: int) -> Image:
    image = new_image(width, height)
    with image.canvas() as canvas:
        canvas.draw_svg(svg, Rect(0, 0, width, height), smooth=False)
    return image
