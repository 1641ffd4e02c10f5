"""A project's picture files, as images."""

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.backend import backend, rasterize
from ofrenda.graphics.canvas import Image
from ofrenda.i18n import tr
from ofrenda.scene.images import drawable_svg, image_size, is_drawing
from ofrenda.scene.project import Project


def project_image(path: str, project: Project, scale: int = 1) -> Image:
    """Only an SVG takes a `scale`. Raises `OfrendaError` if the file cannot be used."""

    def decode() -> Image:
        width, height = image_size(path, project)
        data = project.files.read(path)
        if is_drawing(path):
            return rasterize(
                backend().load_svg(drawable_svg(data, project.files.label(path))), width * scale, height * scale
            )
        if image := backend().load_png(data):
            return image
        raise OfrendaError.at(project.files.label(path), tr("The image is damaged or cut off."))

    return project.remember((Image, path, scale), decode)
