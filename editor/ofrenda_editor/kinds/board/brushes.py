"""The palette of a board. A brush decides which grid it paints."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.board.model.directions import DOWN, Direction
from ofrenda.kinds.board.model.tokens import (
    CELL_NAMES,
    COLORS,
    HOLE,
    HOLES,
    OFFERING,
    RANDOM,
    SOLID_HOLE,
    parse_piece,
)
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.nodes.layers import NO_MARK, BoardLayer, MarkArt
from ofrenda.kinds.board.nodes.portals import PORTAL_COLORS, PortalLayer
from ofrenda.kinds.board.tables import SPECIALS, token_title
from ofrenda.kinds.board.view.fixtures import FixtureLook
from ofrenda.kinds.board.view.pieces import cell_image, look_image, piece_image
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import NODE_TYPES, Change
from ofrenda.scene.tables import Row
from ofrenda.theme.art import Art
from ofrenda.view.hud import outlined_text
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.board.blocker_brushes import blocker_brushes, with_large_marks
from ofrenda_editor.kinds.board.flow_brushes import FLOW_LAYERS, flow_brushes
from ofrenda_editor.kinds.board.portal_tool import PortalTool
from ofrenda_editor.viewport.brush_patterns import SolidPattern
from ofrenda_editor.viewport.level_editor import Brush, is_hidden_or_locked
from ofrenda_editor.widgets import theme


@cached_image
def cell_picture(art: Art, token: str, side: int) -> Image:
    """What stands for a random cell, a hole or an empty cell."""
    if token == SOLID_HOLE:
        return art.image("flow/solid_hole", side)
    picture = new_image(side, side) if token == HOLE else cell_image(art, side, False).copy()
    with picture.canvas() as canvas:
        if token == RANDOM:
            canvas.blit(theme.icon_image("dice-5", theme.MUTED, side * 3 // 4), side // 8, side // 8)
        elif token == HOLE:
            stroke = Stroke(theme.HOVER, max(1, side / 40), "dashed")
            canvas.draw_rect(Rect(0.1, 0.1, 0.8, 0.8).scaled(side), None, stroke, radius=side / 8)
    return picture


def token_picture(art: Art, token: str, side: int) -> Image:
    return piece_image(art, token, side) if parse_piece(token) else cell_picture(art, token, side)


@cached_image
def mark_picture(art: Art, mark: MarkArt, side: int, direction: Direction = DOWN) -> Image:
    if not mark.picture:
        return _highlight(mark.icon, side)
    picture = look_image(art, FixtureLook(mark.picture, direction, mark.tint, mark.emblem), side)
    if mark.label:
        picture = picture.copy()
        along, across = Vec2(*direction), Vec2(abs(direction[1]), abs(direction[0]))
        inside_cell = Vec2(0.5, 0.5) + along * (-0.22 if mark.y > 0.5 else 0.22) - across * 0.3
        with picture.canvas() as canvas:
            outlined_text(canvas, inside_cell * side, mark.label, side * 0.3, mark.tint or theme.TEXT)
    return picture


def _highlight(icon: str, side: int) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        area, stroke = Rect(0.06, 0.06, 0.88, 0.88).scaled(side), Stroke(theme.NODE, max(1, side / 20))
        canvas.draw_rect(area, with_opacity(theme.NODE, 0.2), stroke, radius=side / 8)
        if icon:
            canvas.blit(theme.icon_image(icon, "white", side // 2), side * 9 // 20, side * 9 // 20)
    return picture


def _layer_types() -> list[type[BoardLayer]]:
    """Those whose marks are fixed. The brushes of the others come from the blockers table."""
    kinds = [kind for kind in NODE_TYPES.values() if issubclass(kind, BoardLayer) and not issubclass(kind, CoverLayer)]
    return sorted(kinds, key=lambda kind: kind.palette_order)


def mark_value(kind: type[BoardLayer], mark: str) -> str:
    """What tells the brush for a layer's mark from the others. One brush makes all portals."""
    return kind.__name__ if kind is PortalLayer else f"{kind.__name__}:{mark}"


def _pieces(document: Document, token: str, erasing: bool) -> Surface:
    """A piece takes the place of a blocker. The eraser and a hole leave nothing of any layer."""
    clears_all = erasing or token in HOLES

    def sweep(cells: Grid) -> list[Change]:
        changes = []
        for layer in document.root.find_all(BoardLayer):
            if not (clears_all or layer.replaces_pieces):
                continue
            if layer.grid.shape[::-1] != document.root.extent or is_hidden_or_locked(layer) or layer.inheritance:
                continue
            erased = with_large_marks(layer, layer.grid, cells, document.project)
            if (layer.grid.flat[erased] != NO_MARK).any():
                changes.append(Change(layer, "grid", layer.grid.copy()))
                changes[-1].value.flat[erased] = NO_MARK
        return changes

    return Surface(document.root, "grid", RANDOM, sweep)


def _layer(document: Document, kind: type[BoardLayer], erasing: bool) -> Surface | None:
    """The selected layer of that kind; else the last; else a new one."""
    found = document.root.find_all(kind)
    found = [layer for layer in found if layer in document.selection] or found
    if not found and not erasing:
        found = [kind.create(tr(kind.default_name))]
    return Surface(found[-1], "grid", NO_MARK) if found else None


@cached_image
def _portal_picture(art: Art, side: int) -> Image:
    """Both ends: each is drawn on a cell's edge, and so lies across the middle of its own picture."""
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        for name, shift in (("cover/portal_in", -side // 4), ("cover/portal_out", side // 4)):
            canvas.blit(art.image(name, side, PORTAL_COLORS[0]), 0, shift)
    return picture


def _portal_brush(document: Document, art: Art) -> Brush:
    title, surface = tr("Portal: drag from its entrance to its way out"), partial(_layer, document, PortalLayer)
    value, picture = mark_value(PortalLayer, ""), partial(_portal_picture, art)
    return Brush(
        value, tr(PortalLayer.palette_group), title, picture, surface=surface, tool=PortalTool(document, surface)
    )


def board_brushes(document: Document) -> list[Brush]:
    project, art = document.project, Art.of(document.project)

    def piece(token: str, group: str, label: str | None = None) -> Brush:
        picture, surface = partial(token_picture, art, token), partial(_pieces, document, token)
        return Brush(token, group, token_title(token, project), picture, surface=surface, label=label)

    def special(row: Row, token: str, group: str, label: str | None = None) -> Brush:
        return replace(piece(token, group, label), is_own=row.builtin is None, row_id=row.id)

    def mark(kind: type[BoardLayer], mark: str) -> Brush:
        picture: Callable[[int], Image] = partial(mark_picture, art, kind().mark_art(mark))
        title, surface = tr(kind.mark_names[mark], letter=mark.upper()), partial(_layer, document, kind)
        return Brush(
            mark_value(kind, mark), tr(kind.palette_group), title, picture, pattern=SolidPattern(mark), surface=surface
        )

    specials = project.table(SPECIALS).values()
    brushes = [piece(token, tr("Pieces")) for token in COLORS]
    brushes += [special(row, row.tokens[0], tr("Pieces")) for row in specials if row.colorless]
    brushes.append(piece(OFFERING, tr("Pieces")))
    brushes += [piece(token, tr("Cells")) for token in CELL_NAMES]
    brushes += blocker_brushes(document)
    for kind in _layer_types():
        if kind is PortalLayer:
            brushes.append(_portal_brush(document, art))
            continue
        marks = {token: mark(kind, token) for token in kind.mark_names}
        brushes += flow_brushes(document, kind, marks) if kind in FLOW_LAYERS else marks.values()
    brushes += [special(row, token, row.title, "") for row in specials if not row.colorless for token in row.tokens]
    return brushes
