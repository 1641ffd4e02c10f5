"""Drawing a board's cells and pieces."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS, HOLE, parse_piece
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.view.fixtures import DEGREES, Fixture, Look, fixtures_of, floor_of
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, MARIGOLD, PIECE_COLORS
from ofrenda.view.hud import outlined_text
from ofrenda.view.presenter import Drawing

CELL = 64
"""The side of a cell in the scene."""

_ANY_SPECIAL = "specials/any"
_UNDEALT = "#a99bbd"
"""The colour of a special that is still to be dealt its own."""

Rows = Sequence[Sequence[str]]
Layers = dict[tuple[str, Cell], int]
"""How many layers of each kind of blocker, lock or underlay each cell has."""


class Sprite(NamedTuple):
    """A piece on screen; `x` and `y` count cells."""

    token: str
    x: float
    y: float
    scale: float = 1
    opacity: float = 1
    angle: float = 0


def piece_color(token: str) -> str:
    return PIECE_COLORS.get(token[0], MARIGOLD)


def centre(cell: tuple[float, float]) -> Vec2:
    return Vec2((cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL)


def square(cell: Cell) -> Rect:
    return Rect(cell[0] * CELL, cell[1] * CELL, CELL, CELL)


def cell_at(point: Vec2) -> Cell:
    return int(point.x // CELL), int(point.y // CELL)


def board_area(rows: Rows) -> Rect:
    return Rect(0, 0, len(rows[0]) * CELL, len(rows) * CELL)


def pieces_in(rows: Rows) -> dict[Cell, str]:
    return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if parse_piece(token)}


def layers_of(board: Board) -> Layers:
    return (
        {(kind, board.geometry.cell(bit)): count for kind, bit, count in board.cell_layers.entries()}
        if board.cell_layers
        else {}
    )


def special_art(art: Art, id: str) -> str:
    return f"specials/{id}" if f"specials/{id}" in art.names else _ANY_SPECIAL


@cached_image
def piece_image(art: Art, token: str, side: int) -> Image:
    """A special wears its colour's piece in its `emblem` element, or else in a corner."""
    picture = new_image(side, side)
    piece = parse_piece(token)
    if piece is None:
        return picture
    letter = "" if piece.color is None else COLORS[piece.color]
    with picture.canvas() as canvas:
        canvas.scale(side / 100)
        area = Rect(5, 5, 90, 90)
        if piece.special:
            name = special_art(art, piece.special)
            art.draw(
                canvas, name, Rect(0, 0, 100, 100), _UNDEALT if piece.has_random_color else PIECE_COLORS.get(letter, "")
            )
            area = art.element(name, "emblem") or Rect(56, 56, 42, 42)
        if piece.has_random_color:
            art.draw(canvas, "pieces/random", area)
        elif letter or not piece.special:
            art.draw(canvas, f"pieces/{letter or 'offering'}", area)
        if piece.special and special_art(art, piece.special) == _ANY_SPECIAL:  # it tells a project's own specials apart
            outlined_text(canvas, Vec2(80, 80), piece.special[0].upper(), 30, CREAM)
    return picture


def cell_image(art: Art, side: int, is_dark: bool) -> Image:
    return art.image("cover/cell_dark" if is_dark else "cover/cell", side)


def paint_board(
    canvas: Canvas,
    art: Art,
    rows: Rows,
    sprites: Iterable[Sprite],
    layers: Layers | None = None,
    floor: Iterable[Fixture] = (),
) -> None:
    """The cells of `rows`, which matter only for their holes, and `sprites` among the `layers`."""
    with SpriteBatch(canvas, CELL) as batch:
        cells = (cell_image(art, batch.side, False), cell_image(art, batch.side, True))
        for y, row in enumerate(rows):
            for x, token in enumerate(row):
                if token != HOLE:
                    batch.draw(cells[(x + y) % 2], (x + 0.5) * CELL, (y + 0.5) * CELL)
    paint_fixtures(canvas, art, floor)
    paint_layers(canvas, art, layers or {}, under_pieces=True)
    paint_sprites(canvas, art, sprites)
    paint_layers(canvas, art, layers or {}, under_pieces=False)


def paint_layers(canvas: Canvas, art: Art, layers: Layers, *, under_pieces: bool) -> None:
    with SpriteBatch(canvas, CELL) as batch:
        for (kind, (x, y)), count in sorted(layers.items()):
            if (kind == "underlay") == under_pieces:
                batch.draw(art.image(f"cover/{kind}{count}", batch.side), (x + 0.5) * CELL, (y + 0.5) * CELL)


@cached_image
def look_image(art: Art, look: Look, side: int) -> Image:
    picture = new_image(side, side)
    middle, degrees = Vec2(side / 2, side / 2), DEGREES[look.direction]
    with picture.canvas() as canvas:
        canvas.translate(*middle)
        canvas.rotate(degrees)
        art.draw(canvas, look.picture, Rect(-side / 2, -side / 2, side, side), look.tint)
        if look.emblem:
            area = (art.element(look.picture, "emblem") or Rect(37, 25, 26, 26)).scaled(side / 100)
            canvas.translate(*(area.center - middle))
            canvas.rotate(-degrees)
            emblem = piece_image(art, look.emblem, max(1, round(area.width)))
            canvas.draw_image(emblem, Rect(-emblem.width / 2, -emblem.height / 2, emblem.width, emblem.height))
    return picture


def paint_fixtures(canvas: Canvas, art: Art, fixtures: Iterable[Fixture]) -> None:
    with SpriteBatch(canvas, CELL) as batch:
        for fixture in fixtures:
            batch.draw(look_image(art, fixture.look, batch.side), *centre(fixture.position))


def paint_sprites(canvas: Canvas, art: Art, sprites: Iterable[Sprite]) -> None:
    with SpriteBatch(canvas, CELL) as batch:
        for token, x, y, scale, opacity, angle in sprites:
            if scale > 0 and opacity > 0:
                sprite = piece_image(art, token, batch.side)
                batch.draw(sprite, (x + 0.5) * CELL, (y + 0.5) * CELL, scale, opacity, angle)


def paint_plate(canvas: Canvas, rows: Rows) -> None:
    """A gold-rimmed plate in the shape of the board, to set it off from a backdrop."""
    cells = [(x, y) for y, row in enumerate(rows) for x, token in enumerate(row) if token != HOLE]
    for color, margin in (("#b8741f", 7.5), ("#170b28", 5)):
        for cell in cells:
            canvas.draw_rect(square(cell).grown(margin), color, radius=margin)


def board_drawing(node: MatchBoard, project: Project) -> Drawing:
    """Random cells show the deal of the board's seed, or of seed 0."""
    art = Art.of(project)
    rules = node.rules(project)
    board = rules.deal(rules.rng(0))
    rows = board.tokens()

    def paint(canvas: Canvas, visible: Rect) -> None:
        paint_board(
            canvas,
            art,
            rows,
            [Sprite(token, *cell) for cell, token in pieces_in(rows).items()],
            layers_of(board),
            floor_of(rules),
        )
        paint_fixtures(canvas, art, fixtures_of(rules))

    return Drawing(paint, board_area(rows))
