"""Drawing how a board's pieces move: its walls, arrows and conveyors, and the flow overlay."""

import math
from collections.abc import Sequence

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Bezier, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.nodes.flow_layers import ConveyorLayer, GravityLayer, WallLayer
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.nodes.portals import PORTAL_COLORS
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view import fixtures
from ofrenda.kinds.board.view.fixtures import Fixture, FixtureLook
from ofrenda.kinds.board.view.pieces import CELL, centre, square
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import INK
from ofrenda_editor.kinds.board.flow import Flow, Jump
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, screen_stroke
from ofrenda_editor.widgets import theme

_BELT_COLOR = "#ff8ad8"


def shown_floor(rules: BoardRules, layers: Sequence[BoardLayer]) -> dict[Cell, FixtureLook]:
    """The belt in each cell that has one in `layers`."""
    cells = {cell for layer in layers if isinstance(layer, ConveyorLayer) for cell in layer.marked()}
    return {fixture.cell: fixture.look for fixture in fixtures.floor_of(rules) if fixture.cell in cells}


def shown_fixtures(rules: BoardRules, layers: Sequence[BoardLayer]) -> list[Fixture]:
    """The walls and arrows of `layers`, as the player sees them; and arrows that agree with the board's gravity too."""
    geometry = rules.painted.geometry
    found = list(fixtures.edge_marks(rules))
    for layer in layers:
        if isinstance(layer, GravityLayer):
            found += fixtures.gravity_arrows(layer.directions(geometry), geometry)
        elif isinstance(layer, WallLayer | ConveyorLayer):
            marked = layer.marked()
            found += [fixture for fixture in _all_of_type(layer, rules) if fixture.cell in marked]
    return found


def _all_of_type(layer: WallLayer | ConveyorLayer, rules: BoardRules) -> list[Fixture]:
    geometry = rules.painted.geometry
    if isinstance(layer, WallLayer):
        return fixtures.walls(geometry)
    return fixtures.belt_marks(rules.conveyors, geometry) if rules.conveyors else []


def hatch(canvas: Canvas, cells: Sequence[Cell], color: str) -> None:
    with SpriteBatch(canvas, CELL) as batch:
        for cell in cells:
            batch.draw(_hatching(color, batch.side), *centre(cell))


@cached_image
def _hatching(color: str, side: int) -> Image:
    picture = new_image(side, side, with_opacity(color, 0.25))
    steps = [side * n / 8 for n in range(16)]
    with picture.canvas() as canvas:
        canvas.draw_lines([(Vec2(0, step), Vec2(step, 0)) for step in steps], Stroke(color, 1))
    return picture


def paint_faults(canvas: Canvas, rules: BoardRules, unreachable: Sequence[Cell], tags: CaptionPainter) -> None:
    """Mark the cells that never fill, loops of gravity, and conveyors that lead nowhere."""
    cells_of = rules.painted.geometry.cells_of
    faults = [(tr("Gravity loops"), cells_of(loop)) for loop in rules.gravity.loops]
    if rules.conveyors and rules.conveyors.dead_ends:
        faults.append((tr("Leads nowhere"), cells_of(rules.conveyors.dead_ends)))
    ringed = {cell for _, cells in faults for cell in cells}
    hatch(canvas, unreachable, theme.ERROR)
    for cell in ringed:
        canvas.draw_rect(square(cell).grown(-2), None, screen_stroke(theme.ERROR, 2))
    for text, cells in faults:
        tags.add(text, theme.ERROR, (centre(cells[0]) - Vec2(0, CELL / 2), ABOVE))
    if unreachable:
        places = [(centre(cell), ABOVE) for cell in sorted(unreachable, key=ringed.__contains__)]
        tags.add(tr("Never fills"), theme.ERROR, *places)


def paint_flow(canvas: Canvas, flow: Flow, tags: CaptionPainter) -> None:
    hatch(canvas, flow.waiting, theme.WARNING)
    hatch(canvas, flow.jammed, _BELT_COLOR)
    for index, jump in enumerate(flow.portals):
        _paint_jump(canvas, jump, PORTAL_COLORS[index % len(PORTAL_COLORS)])
    groups = [
        (flow.falls, 0.5, theme.NODE),
        (flow.joins, 0.5, theme.WARNING),
        (flow.sources, -0.5, theme.GOOD),
        (flow.slides, 0.5, theme.WARNING),
        (flow.carried, 0, _BELT_COLOR),
    ]
    with SpriteBatch(canvas, CELL * 0.45) as batch:
        for arrows, ahead, color in groups:
            for cell, direction in arrows:
                batch.draw(_arrow(batch.side, color, direction), *(centre(cell) + Vec2(*direction) * CELL * ahead))
    if flow.waiting:
        tags.add(tr("Fills once a blocker or a lock is gone"), theme.WARNING, (centre(flow.waiting[0]), ABOVE))
    if flow.jammed:
        tags.add(tr("Runs once a blocker or a lock is gone"), _BELT_COLOR, (centre(flow.jammed[0]), ABOVE))


def _paint_jump(canvas: Canvas, jump: Jump, color: str) -> None:
    leaving, arriving = Vec2(*jump.leaving), Vec2(*jump.arriving)
    start, end = centre(jump.start) + leaving * CELL / 2, centre(jump.end) - arriving * CELL / 2
    pull = CELL * min(1.5, 0.3 * math.dist(jump.start, jump.end) + 0.4)
    curve = Bezier(start, start + leaving * pull, end - arriving * pull, end).points()
    canvas.draw_polyline(curve, Stroke(with_opacity(INK, 0.8), 6))
    canvas.draw_polyline(curve, Stroke(color, 3, "dashed"))


@cached_image
def _arrow(side: int, color: str, direction: Direction) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        canvas.translate(side / 2, side / 2)
        canvas.scale(side / 36)
        canvas.rotate(math.degrees(math.atan2(-direction[0], direction[1])))
        half = [(3.5, -13), (3.5, 1), (10, 1)]
        corners = [*half, (0, 14), *((-x, y) for x, y in reversed(half))]
        canvas.draw_polygon([Vec2(*corner) for corner in corners], color, Stroke(INK, 2.5))
    return picture
