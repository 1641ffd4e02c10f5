"""The palette of a board. A brush decides which grid it paints."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from ofrenda.board import layers
from ofrenda.board.layers import BARE, PORTALS, SWAP, Layer
from ofrenda.board.tables import SPECIALS, token_title
from ofrenda.board.tokens import CELL_NAMES, COLORS, COPAL, COPAL_ID, HOLE, OFFERING, RANDOM, Piece, piece_of
from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Change
from ofrenda.view import art
from ofrenda.view.board.pieces import PORTAL_COLORS, cell_pixmap, piece_pixmap, spawner_pixmap
from ofrenda.view.drawing import outlined_text, shade
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.inks import Plain
from ofrenda_editor.viewport.stage import Brush, is_out_of_reach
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


@art.cached(64)
def cell_picture(token: str, side: int) -> QPixmap:
    """What stands for a random cell, a hole or an empty cell."""
    picture = art.blank(side, side) if token == HOLE else cell_pixmap(side, False).copy()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if token == RANDOM:
            theme.icon("dice-5", theme.MUTED).paint(painter, QRect(side // 8, side // 8, side * 3 // 4, side * 3 // 4))
        elif token == HOLE:
            painter.setPen(QPen(QColor(theme.HOVER), max(1, side / 40), Qt.PenStyle.DashLine))
            painter.drawRoundedRect(QRectF(side * 0.1, side * 0.1, side * 0.8, side * 0.8), side / 8, side / 8)
    return picture


def token_picture(token: str, side: int) -> QPixmap:
    return piece_pixmap(token, side) if piece_of(token) else cell_picture(token, side)


@art.cached(128)
def mark_picture(kind: type[Layer], mark: str, side: int) -> QPixmap:
    if kind is layers.PortalLayer:
        color = PORTAL_COLORS[PORTALS.index(mark.upper())]
        picture = art.pixmap("cover/portal_in" if mark.isupper() else "cover/portal_out", side, color).copy()
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outlined_text(painter, QPointF(0.2, 0.28 if mark.isupper() else 0.72) * side, mark, side * 0.3, color)
        return picture
    if kind is layers.TutorialStep:
        picture = art.blank(side, side)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.NODE), max(1, side / 20)))
            painter.setBrush(shade(theme.NODE, 0.2))
            painter.drawRoundedRect(QRectF(side * 0.06, side * 0.06, side * 0.88, side * 0.88), side / 8, side / 8)
            if mark == SWAP:
                theme.icon("hand-pointing-up", "white").paint(painter, QRect(*[side * 9 // 20] * 2, *[side // 2] * 2))
        return picture
    if kind is layers.Spawner:
        return spawner_pixmap(OFFERING, side)
    blocker = "web1" if mark == "w" else f"stone{mark[1:]}" if mark[0] == "s" else f"clay{mark}"
    names = {layers.LockLayer: "lock1", layers.UnderlayLayer: f"underlay{mark}", layers.ExitLayer: "exit"}
    return art.pixmap(f"cover/{names.get(kind, blocker)}", side)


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
    project = document.project

    def piece(token: str, group: str) -> Brush:
        picture, surface = partial(token_picture, token), partial(_pieces, document, token)
        return Brush(token, group, token_title(token, project), picture, surface=surface)

    def mark(kind: type[Layer], mark: str) -> Brush:
        picture: Callable[[int], QPixmap] = partial(mark_picture, kind, mark)
        title, surface = tr(kind.mark_names[mark], letter=mark.upper()), partial(_layer, document, kind)
        return Brush(mark_value(kind, mark), tr(_LAYERS[kind][0]), title, picture, ink=Plain(mark), surface=surface)

    brushes = [piece(token, tr("Pieces")) for token in (*COLORS, COPAL, OFFERING)]
    brushes += [piece(token, tr("Cells")) for token in CELL_NAMES]
    brushes += [mark(kind, token) for kind in _LAYERS for token in kind.mark_names]
    for id, special in project.table(SPECIALS).items():
        if id != COPAL_ID:
            brushes += [piece(Piece(color, id).token, special.title) for color in range(len(COLORS))]
    return brushes
