"""The icon of a goal."""

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds
from ofrenda.kinds.board.view.blocker_art import blocker_icon
from ofrenda.kinds.board.view.blocker_look import blocker_looks
from ofrenda.kinds.board.view.pieces import special_art
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PINK


def goal_image(project: Project, picture: str, side: int) -> Image:
    """A goal's `picture` as a square image. `blockers/ID` and `specials/ID` stand for rows, which may have no art."""
    art = Art.of(project)
    folder, _, id = picture.partition("/")
    if folder == BLOCKERS.name and (look := blocker_looks(project).get(id)):
        whole = look._replace(pictures=(look.picture(look.layers),))  # its whole picture, without the pips
        return blocker_icon(art, whole, 1, None, side)
    return art.image(special_art(art, id) if folder == "specials" else picture, side, PINK)


def counted_image(id: str, project: Project, side: int) -> Image:
    """The icon of anything that a goal can count by its id: a blocker, a family of them, a colour or offerings."""
    art, kinds = Art.of(project), blocker_kinds(project)
    if member := id if id in kinds else next((kind.id for kind in kinds.values() if kind.family == id), ""):
        return goal_image(project, f"{BLOCKERS.name}/{member}", side)
    return art.image(f"pieces/{id}", side) if f"pieces/{id}" in art.names else new_image(side, side)
