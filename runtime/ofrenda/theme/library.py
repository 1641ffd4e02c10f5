"""The built-in pictures, by the names that themes and tables know them by."""

from glob import glob
from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.registry import Registry
from ofrenda.scene.images import drawable_svg

SHARED_ART = Path(__file__).with_name("shared_art")
"""The pictures that belong to no one kind of level."""

PLAIN = "plain/"
"""In a project that shows only its own art, `plain/NAME` takes the place of the picture `NAME`."""

PICTURES: Registry[str, tuple[Path, str] | bytes] = Registry(N_("Pictures"))
"""The folder of each, and its file within that; or the drawing itself."""


def add_pictures(folder: Path) -> None:
    """Each SVG file in `folder` becomes a picture, named by its path without the suffix."""
    files = glob("**/*.svg", root_dir=folder, recursive=True)  # noqa: PTH207 - paths would take four times as long
    PICTURES.add_all({file.removesuffix(".svg").replace("\\", "/"): (folder, file) for file in sorted(files)})


def add_picture(name: str, svg: str) -> None:
    """Add a picture from the text of an SVG drawing. Raises `OfrendaError` if it cannot be drawn."""
    PICTURES.add(name, drawable_svg(svg.encode(), name))


def builtin_svg(name: str) -> bytes:
    source = PICTURES[name]
    return source if isinstance(source, bytes) else Path(*source).read_bytes()
