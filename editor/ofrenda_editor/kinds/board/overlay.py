"""Drawing a board as it is painted, with its matches, its legal swaps and the reach of a special."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ofrenda.graphics.backend import backend, new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Segment, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.kinds.board.model.tokens import EMPTY, HOLES, RANDOM, parse_piece
from ofrenda.kinds.board.view.blocker_look import BlockerLook
from ofrenda.kinds.board.view.blocker_tokens import ShownBlocker
from ofrenda.kinds.board.view.fixtures import FixtureLook
from ofrenda.kinds.board.view.pieces import CELL, Sprite, cell_image, centre, look_image, paint_sprites, piece_image
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, PIECE_COLORS
from ofrenda.view.hud import outlined_text
from ofrenda_editor.kinds.board.analysis import BoardPreview, MatchPreview, Reach
from ofrenda_editor.kinds.board.brushes import cell_picture
from ofrenda_editor.viewport.marks import ABOVE, BELOW, CaptionPainter
from ofrenda_editor.widgets import theme

_WAVE_COLORS = ("#ffb238", "#ff5c9a", "#4fd6ff")
_MAX_LONG_TAGS = 4
_SIDES = {(-1, 0): (0, 0, 0, 1), (1, 0): (1, 0, 1, 1), (0, -1): (0, 0, 1, 0), (0, 1): (0, 1, 1, 1)}
"""The corners of a cell's side, by the step to the neighbour beyond it."""


class FloorPart(NamedTuple):
    """What one cell shows of an underlay or a buried object. The sprite's place is counted from that cell."""

    look: BlockerLook
    sprite: Sprite


def picture_part(name: str) -> FloorPart:
    """A plain picture that lies under a piece, such as the mark of a plug-in's layer."""
    return FloorPart(BlockerLook("", "", "under", pictures=(name,)), Sprite(ShownBlocker("", 1).token, 0, 0))


@cached_image
def _cell(
    art: Art, token: str, dealt: str, parts: tuple[FloorPart, ...], floor: FixtureLook | None, side: int, is_dark: bool
) -> Image:
    """A cell and what is in it, as one opaque picture. A dealt piece is faint, and wears a die.

    Over a buried object it is also small, so that both can be made out.
    """
    picture = new_image(side, side, theme.CANVAS)
    with picture.canvas() as canvas:
        canvas.blit(cell_picture(art, token, side) if token in HOLES else cell_image(art, side, is_dark), 0, 0)
        if floor:
            canvas.blit(look_image(art, floor, side), 0, 0)
        with canvas.saved():
            canvas.scale(side / CELL)
            for look, sprite in parts:
                paint_sprites(canvas, art, [sprite], {look.id: look})
        if token == RANDOM and dealt != EMPTY:
            inset = side // 4 if any(part.look.sits == "buried" for part in parts) else 0
            piece = piece_image(art, dealt, side - 2 * inset)
            if parts or floor:  # or what lies there would show through the piece, and tint it
                canvas.blit(_silhouette(piece), inset, inset)
            canvas.set_opacity(0.55 if parts or floor else 0.3)
            canvas.blit(piece, inset, inset)
            canvas.set_opacity(0.7)
            canvas.blit(theme.icon_image("dice-5", theme.MUTED, side // 4), side // 20, side // 20)
        elif parse_piece(dealt):
            canvas.blit(piece_image(art, token, side), 0, 0)
    return picture


def _silhouette(image: Image) -> Image:
    """Its shape, in black."""
    return backend().image_from_pixels(image.pixels() & np.uint32(0xFF000000))


@cached_image
def _ghost(art: Art, token: str, side: int) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        rim = Stroke(CREAM, max(1, side / 36), "dotted")
        canvas.draw_circle(Vec2(side / 2, side / 2), side * 0.47, with_opacity(INK, 0.9), rim)
        canvas.set_opacity(0.85)
        canvas.blit(piece_image(art, token, side * 3 // 4), side // 8, side // 8)
    return picture


def paint_cells(
    canvas: Canvas,
    art: Art,
    preview: BoardPreview,
    underlay: Mapping[Cell, tuple[FloorPart, ...]] | None = None,
    floor: Mapping[Cell, FixtureLook] | None = None,
) -> None:
    """`underlay` is what lies under the piece, and `floor` the belt under that, in each cell that has one."""
    underlay, floor = underlay or {}, floor or {}
    with SpriteBatch(canvas, CELL) as batch:
        for (x, y), token, dealt in preview.cells:
            picture = _cell(
                art, token, dealt, underlay.get((x, y), ()), floor.get((x, y)), batch.side, (x + y) % 2 == 1
            )
            batch.draw(picture, (x + 0.5) * CELL, (y + 0.5) * CELL)


@lru_cache(maxsize=256)
def _border(inside: frozenset[Cell]) -> list[Segment]:
    """Most of a board's matches outlast a stroke."""
    return [
        (Vec2((x + x1) * CELL, (y + y1) * CELL), Vec2((x + x2) * CELL, (y + y2) * CELL))
        for x, y in inside
        for (dx, dy), (x1, y1, x2, y2) in _SIDES.items()
        if (x + dx, y + dy) not in inside
    ]


def _outline(canvas: Canvas, cells: Iterable[Cell], color: str) -> None:
    lines = _border(frozenset(cells))
    canvas.set_antialiasing(False)  # the lines are all upright or level
    canvas.draw_lines(lines, Stroke(color, 5))
    canvas.draw_lines(lines, Stroke(CREAM, 1.5))
    canvas.set_antialiasing(True)


def _edge(cells: Iterable[Cell], side: int) -> tuple[Vec2, set[Cell]]:
    """The middle of the top (ABOVE) or the bottom (BELOW) of `cells`, and the cells that a tag there covers."""
    row = max(y * side for _, y in cells) * side
    columns = [x for x, y in cells if y == row]
    middle = (min(columns) + max(columns)) / 2
    return centre((middle, row + side / 2)), {(int(middle) + n, row + side) for n in (-1, 0, 1)}


def paint_matches(canvas: Canvas, art: Art, matches: list[MatchPreview]) -> None:
    for found in matches:
        _outline(canvas, found.match.cells, PIECE_COLORS[found.match.color])
    with SpriteBatch(canvas, CELL) as batch:
        for found in matches:
            if found.ghost and found.match.at:
                batch.draw(_ghost(art, found.ghost, batch.side), *((n + 0.5) * CELL for n in found.match.at))


def name_matches(matches: list[MatchPreview], tags: CaptionPainter) -> None:
    """A name stands outside its match where it covers no other, and else inside."""
    taken = {cell for found in matches for cell in found.match.cells}
    for found in matches:
        edges = {side: _edge(found.match.cells, side) for side in (ABOVE, BELOW)}
        outside = [(point, side) for side, (point, covered) in edges.items() if not covered & taken]
        inside = [(point, -side) for side, (point, _) in edges.items()]
        long = found.ghost_name and len(matches) <= _MAX_LONG_TAGS
        text = f"{found.name} → {found.ghost_name}" if long else found.name
        tags.add(text, PIECE_COLORS[found.match.color], *outside, *inside)


@cached_image
def _arrow(side: int, upright: bool) -> Image:
    picture = new_image(side, side)
    half = [(-15, 0), (-5, -9), (-5, -3.5), (5, -3.5), (5, -9)]
    with picture.canvas() as canvas:
        canvas.translate(side / 2, side / 2)
        canvas.scale(side / 36)
        canvas.rotate(90 if upright else 0)
        canvas.draw_polygon([Vec2(x, y) * sign for sign in (1, -1) for x, y in half], theme.GOOD, Stroke(INK, 2))
    return picture


def paint_swaps(canvas: Canvas, swaps: Iterable[tuple[Cell, Cell]]) -> None:
    with SpriteBatch(canvas, CELL * 0.56) as batch:
        level, upright = _arrow(batch.side, False), _arrow(batch.side, True)
        for (x1, y1), (x2, y2) in swaps:
            batch.draw(upright if x1 == x2 else level, (x1 + x2 + 1) * CELL / 2, (y1 + y2 + 1) * CELL / 2)


@cached_image
def _shading(wave: int, numbered: bool, side: int) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        canvas.draw_rect(Rect(0, 0, side, side), with_opacity(_WAVE_COLORS[wave % len(_WAVE_COLORS)], 0.36))
        if numbered:
            outlined_text(canvas, Vec2(side * 0.22, side * 0.22), str(wave + 1), side * 0.3, CREAM)
    return picture


def shade_reach(canvas: Canvas, reach: Reach) -> None:
    """Each wave has a colour, and each special in a chain the number of the wave in which it fires."""
    with SpriteBatch(canvas, CELL) as batch:
        for (x, y), wave in reach.waves.items():
            numbered = len(reach.fired) > 1 and (x, y) in reach.fired
            batch.draw(_shading(wave, numbered, batch.side), (x + 0.5) * CELL, (y + 0.5) * CELL)
    _outline(canvas, reach.waves, _WAVE_COLORS[0])


def paint_reach(canvas: Canvas, reach: Reach, tags: CaptionPainter) -> None:
    shade_reach(canvas, reach)
    tags.add(reach.caption, _WAVE_COLORS[0], (_edge(reach.waves, ABOVE)[0], ABOVE))
