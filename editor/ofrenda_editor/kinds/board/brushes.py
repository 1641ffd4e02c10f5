"""The palette of a board."""

from functools import lru_cache, partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from ofrenda.board.tables import SPECIALS, token_title
from ofrenda.board.tokens import CELL_NAMES, COLORS, COPAL, COPAL_ID, HOLE, RANDOM, Piece, piece_of
from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.board.pieces import cell_pixmap, piece_pixmap
from ofrenda_editor.viewport.stage import Brush
from ofrenda_editor.widgets import theme


@lru_cache(maxsize=64)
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


def board_brushes(project: Project) -> list[Brush]:
    def brush(token: str, group: str) -> Brush:
        picture = piece_pixmap if piece_of(token) else cell_picture
        return Brush(token, group, token_title(token, project), partial(picture, token))

    brushes = [brush(letter, tr("Pieces")) for letter in (*COLORS, COPAL)]
    brushes += [brush(token, tr("Cells")) for token in CELL_NAMES]
    for id, special in project.table(SPECIALS).items():
        if id != COPAL_ID:
            brushes += [brush(Piece(color, id).token, special.title) for color in range(len(COLORS))]
    return brushes
