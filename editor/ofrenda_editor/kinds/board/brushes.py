"""The palette of a board. A brush decides which grid it paints."""

from collections.abc import Callable
from functools import lru_cache, partial

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.tokens import (
    CELL_NAMES,
    COLORS,
    COPAL,
    COPAL_ID,
    HOLE,
    OFFERING,
    RANDOM,
    Piece,
    piece_of,
)
from ofrenda.kinds.board.nodes import layers
from ofrenda.kinds.board.nodes.layers import BARE, PORTALS, SWAP, Layer
from ofrenda.kinds.board.tables import SPECIALS, token_title
from ofrenda.kinds.board.view.pieces import PORTAL_COLORS, cell_image, piece_image, spawner_image
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change
from ofrenda.theme.art import Art
from ofrenda.view.hud import outlined_text
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.brush_patterns import SolidPattern
from ofrenda_editor.viewport.level_editor import Brush, is_out_of_reach
from ofrenda_editor.widgets import theme

_LAYERS: dict[type[Layer], tuple[str, str]] = {
    layers.BlockerLayer: (N_("Blockers"), N_("Blockers")),
    layers.LockLayer: (N_("Layers"), N_("Locks")),
    layers.UnderlayLayer: (N_("Layers"), N_("Underlay")),
    layers.ExitLayer: (N_("Layers"), N_("Exits")),
    layers.Spawner: (N_("Layers"), N_("Spawner")),
    layers.TutorialStep: (N_("Tutorial"), N_("Tutorial step")),
    layers.PortalLayer: (N_("Portals"), N_("Portals")),
}
"""The palette's group for each kind of layer, and the name of a new one."""


@lru_cache(maxsize=64)
def cell_picture(art: Art, token: str, side: int) -> Image:
    """What stands for a random cell, a hole or an empty cell."""
    picture = new_image(side, side) if token == HOLE else cell_image(art, side, False).copy()
    with picture.canvas() as canvas:
        if token == RANDOM:
            canvas.blit(theme.icon_image("dice-5", theme.MUTED, side * 3 // 4), side // 8, side // 8)
        elif token == HOLE:
            stroke = Stroke(theme.HOVER, max(1, side / 40), "dashed")
            canvas.draw_rect(Rect(0.1, 0.1, 0.8, 0.8).scaled(side), None, stroke, radius=side / 8)
    return picture


def token_picture(art: Art, token: str, side: int) -> Image:
    return piece_image(art, token, side) if piece_of(token) else cell_picture(art, token, side)


def _draw_mark(art: Art, kind: type[Layer], mark: str, side: int) -> Image:
    if kind is layers.PortalLayer:
        color = PORTAL_COLORS[PORTALS.index(mark.upper())]
        picture = art.image("cover/portal_in" if mark.isupper() else "cover/portal_out", side, color).copy()
        with picture.canvas() as canvas:
            outlined_text(canvas, Vec2(0.2, 0.28 if mark.isupper() else 0.72) * side, mark, side * 0.3, color)
        return picture
    if kind is layers.TutorialStep:
        picture = new_image(side, side)
        with picture.canvas() as canvas:
            area, stroke = Rect(0.06, 0.06, 0.88, 0.88).scaled(side), Stroke(theme.NODE, max(1, side / 20))
            canvas.draw_rect(area, with_opacity(theme.NODE, 0.2), stroke, radius=side / 8)
            if mark == SWAP:
                canvas.blit(theme.icon_image("hand-pointing-up", "white", side // 2), side * 9 // 20, side * 9 // 20)
        return picture
    if kind is layers.Spawner:
        return spawner_image(art, OFFERING, side)
    blocker = "web1" if mark == "w" else f"stone{mark[1:]}" if mark[0] == "s" else f"clay{mark}"
    names = {layers.LockLayer: "lock1", layers.UnderlayLayer: f"underlay{mark}", layers.ExitLayer: "exit"}
    return art.image(f"cover/{names.get(kind, blocker)}", side)


mark_picture: Callable[..., Image] = lru_cache(maxsize=128)(_draw_mark)


def mark_value(kind: type[Layer], mark: str) -> str:
    """What tells the brush for a layer's mark from the others."""
    return f"{kind.__name__}:{mark}"


def _pieces(document: Document, token: str, erasing: bool) -> Surface:
    """A piece takes the place of a blocker. The eraser and a hole leave nothing of any layer."""
    swept = Layer if erasing or token == HOLE else layers.BlockerLayer

    def sweep(cells: Grid) -> list[Change]:
        changes = []
        for layer in document.root.find_all(swept):
            fits = layer.grid.shape[::-1] == document.root.extent
            if fits and not (is_out_of_reach(layer) or layer.inheritance) and (layer.grid.flat[cells] != BARE).any():
                changes.append(Change(layer, "grid", layer.grid.copy()))
                changes[-1].value.flat[cells] = BARE
        return changes

    return Surface(document.root, "grid", RANDOM, sweep)


def _layer(document: Document, kind: type[Layer], erasing: bool) -> Surface | None:
    """The selected layer of that kind; else the last; else a new one."""
    found = document.root.find_all(kind)
    found = [layer for layer in found if layer in document.selection] or found
    if not found and not erasing:
        found = [kind.create(tr(_LAYERS[kind][1]))]
    return Surface(found[-1], "grid", BARE) if found else None


def board_brushes(document: Document) -> list[Brush]:
    project, art = document.project, Art.of(document.project)

    def piece(token: str, group: str) -> Brush:
        picture, surface = partial(token_picture, art, token), partial(_pieces, document, token)
        return Brush(token, group, token_title(token, project), picture, surface=surface)

    def mark(kind: type[Layer], mark: str) -> Brush:
        picture: Callable[[int], Image] = partial(mark_picture, art, kind, mark)
        title, surface = tr(kind.mark_names[mark], letter=mark.upper()), partial(_layer, document, kind)
        return Brush(
            mark_value(kind, mark), tr(_LAYERS[kind][0]), title, picture, pattern=SolidPattern(mark), surface=surface
        )

    brushes = [piece(token, tr("Pieces")) for token in (*COLORS, COPAL, OFFERING)]
    brushes += [piece(token, tr("Cells")) for token in CELL_NAMES]
    brushes += [mark(kind, token) for kind in _LAYERS for token in kind.mark_names]
    for id, special in project.table(SPECIALS).items():
        if id != COPAL_ID:
            brushes += [piece(Piece(color, id).token, special.title) for color in range(len(COLORS))]
    return brushes
