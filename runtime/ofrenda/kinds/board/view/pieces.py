"""Drawing a board's cells and pieces."""

from collections import Counter, defaultdict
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
from ofrenda.kinds.board.view.blocker_art import OUTLINE, blocker_image
from ofrenda.kinds.board.view.blocker_look import BlockerLooks, blocker_looks
from ofrenda.kinds.board.view.blocker_tokens import blockers_on, is_blocker, parse_blocker
from ofrenda.kinds.board.view.fixtures import DEGREES, Fixture, FixtureLook, fixtures_of, floor_of
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, MARIGOLD, PIECE_COLORS
from ofrenda.theme.skin import skin
from ofrenda.view.hud import outlined_text
from ofrenda.view.presenter import Drawing

CELL = 64
"""The side of a cell in the scene."""

_ANY_SPECIAL = "specials/any"
_UNDEALT = "#a99bbd"
"""The colour of a special that is still to be dealt its own."""
_LARGEST_BLOCKER_IMAGE = 1536
"""In pixels. Zoomed in on, a larger one would fill the cache of images alone."""
_IN_THE_FLOOR, _SHOWING_THROUGH = 0.55, 0.36
"""The opacity of a buried object below its underlay, and again above it. Any more, and pieces are lost on it."""

Rows = Sequence[Sequence[str]]


class Sprite(NamedTuple):
    """A piece or a blocker on screen. `x` and `y` count cells; a large blocker's are those of its top left cell."""

    token: str
    x: float
    y: float
    scale: float = 1
    opacity: float = 1
    angle: float = 0


class BlockerStack(NamedTuple):
    """Blockers in the order in which they are drawn: under the pieces, among them, and over them."""

    floor: list[Sprite]
    standing: list[Sprite]
    over: list[Sprite]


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


def pieces_on(board: Board) -> dict[Cell, str]:
    """The token of all that can move: the pieces, and the blockers that fall."""
    rows = enumerate(board.tokens())
    pieces = {(x, y): token for y, row in rows for x, token in enumerate(row) if parse_piece(token)}
    return pieces | {cell: blocker.token for blocker, cell in blockers_on(board, falling=True)}


def fixed_blockers_on(board: Board) -> list[Sprite]:
    return [Sprite(blocker.token, *cell) for blocker, cell in blockers_on(board, falling=False)]


def stack_blockers(blockers: Iterable[Sprite], looks: BlockerLooks) -> BlockerStack:
    """A second underlay on a cell is drawn smaller, and what is buried shows faintly through, within an outline."""
    by_id: dict[str, list[Sprite]] = defaultdict(list)
    for sprite in sorted(blockers):
        by_id[parse_blocker(sprite.token).id].append(sprite)
    by_place: dict[str, list[Sprite]] = defaultdict(list)
    for id, look in looks.items():
        by_place[look.sits] += by_id[id]
    buried = by_place["buried"]
    floor = [sprite._replace(opacity=sprite.opacity * _IN_THE_FLOOR) for sprite in buried]
    depth: Counter[tuple[float, float]] = Counter()
    for sprite in by_place["under"]:
        beneath = min(depth[sprite.x, sprite.y], 2)
        floor.append(sprite._replace(scale=sprite.scale * (1 - 0.13 * beneath)) if beneath else sprite)
        depth[sprite.x, sprite.y] += 1
    floor += [sprite._replace(opacity=sprite.opacity * _SHOWING_THROUGH) for sprite in buried]
    floor += [sprite._replace(token=parse_blocker(sprite.token)._replace(layers=OUTLINE).token) for sprite in buried]
    return BlockerStack(floor, by_place["cell"] + by_place["piece"], by_place["over"])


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
    blockers: Iterable[Sprite],
    looks: BlockerLooks,
    floor: Iterable[Fixture],
) -> None:
    """The cells of `rows`, which matter only for their holes, and `sprites` among the `blockers`."""
    with SpriteBatch(canvas, CELL) as batch:
        cells = (cell_image(art, batch.side, False), cell_image(art, batch.side, True))
        for y, row in enumerate(rows):
            for x, token in enumerate(row):
                if token != HOLE:
                    batch.draw(cells[(x + y) % 2], (x + 0.5) * CELL, (y + 0.5) * CELL)
    paint_fixtures(canvas, art, floor)
    stack = stack_blockers(blockers, looks)
    paint_sprites(canvas, art, [*stack.floor, *stack.standing, *sprites, *stack.over], looks)


@cached_image
def look_image(art: Art, look: FixtureLook, side: int) -> Image:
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


def paint_sprites(canvas: Canvas, art: Art, sprites: Iterable[Sprite], looks: BlockerLooks) -> None:
    with SpriteBatch(canvas, CELL) as batch:
        for token, x, y, scale, opacity, angle in sprites:
            if scale <= 0 or opacity <= 0:
                continue
            if is_blocker(token):
                id, layers, countdown = parse_blocker(token)
                look = looks[id]
                side = min(batch.side, _LARGEST_BLOCKER_IMAGE // max(look.size))
                image = blocker_image(art, look, layers, countdown, side)
                (x, y), scale = look.middle((x, y)), scale * (batch.side / side)
            else:
                image = piece_image(art, token, batch.side)
            batch.draw(image, (x + 0.5) * CELL, (y + 0.5) * CELL, scale, opacity, angle)


def paint_plate(canvas: Canvas, rows: Rows) -> None:
    """A gold-rimmed plate in the shape of the board, to set it off from a backdrop."""
    cells = [(x, y) for y, row in enumerate(rows) for x, token in enumerate(row) if token != HOLE]
    for color, margin in ((skin().frame, 7.5), ("#170b28", 5)):
        for cell in cells:
            canvas.draw_rect(square(cell).grown(margin), color, radius=margin)


def board_drawing(node: MatchBoard, project: Project) -> Drawing:
    """Random cells show the deal of the board's seed, or of seed 0."""
    art = Art.of(project)
    rules = node.rules(project)
    board = rules.deal(rules.rng(0))
    rows, looks = board.tokens(), blocker_looks(project)

    def paint(canvas: Canvas, visible: Rect) -> None:
        pieces = [Sprite(token, *cell) for cell, token in pieces_on(board).items()]
        paint_board(canvas, art, rows, pieces, fixed_blockers_on(board), looks, floor_of(rules))
        paint_fixtures(canvas, art, fixtures_of(rules))

    return Drawing(paint, board_area(rows))
