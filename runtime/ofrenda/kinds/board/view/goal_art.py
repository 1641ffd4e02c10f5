"""The icon of a goal."""

from ofrenda.graphics.canvas import Image
from ofrenda.kinds.board.view.pieces import special_art
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PINK


def goal_image(art: Art, project: Project, picture: str, side: int) -> Image:
    """A goal's `picture` as a square image."""
    folder, _, id = picture.partition("/")
    return art.image(special_art(art, id) if folder == "specials" else picture, side, PINK)
