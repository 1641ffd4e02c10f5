"""Where a tutorial's hand points on a board."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.tutorial import booster_lesson, forced_move
from ofrenda.kinds.board.view.controls import BoardControls
from ofrenda.kinds.board.view.pieces import CELL, centre
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.view.lessons import paint_hand


def taught_gesture(engine: BoardEngine, controls: BoardControls) -> tuple[Vec2, Vec2] | None:
    """Where the present step has the player press, and let go. One that forces nothing shows a move in its light."""
    step, geometry = engine.tutorial_hint, engine.board.geometry
    if engine.outcome != "playing" or not step:
        return None
    if lesson := booster_lesson(engine):
        if controls.chosen is lesson.booster:
            cells = [geometry.cell(target) for target in lesson.example]
            return centre(cells[0]), centre(cells[-1])
        button = controls.bar.buttons[controls.bar.boosters.index(lesson.booster)].center
        return button, button
    move = _move_within(engine, forced_move(engine) or step.cells)
    return move and (centre(move[0]), centre(move[1]))


def _move_within(engine: BoardEngine, cells: Bits) -> tuple[Cell, Cell] | None:
    """A swap begins at the piece that it brings into a match. A tap names its cell twice."""
    geometry = engine.board.geometry
    for swap in engine.swaps.cells(geometry):
        start, end = map(geometry.bit, swap)
        if start & cells and end & cells:
            board = engine.board.copy()
            board.swap(start, end)
            ends_in_match = any(match.cells & end for match in engine.rules.matcher.matches(board, start | end))
            return swap if ends_in_match else (swap[1], swap[0])
    return next(((cell, cell) for cell in geometry.cells_of(engine.taps & cells)), None)


def paint_pointing(canvas: Canvas, art: Art, engine: BoardEngine, controls: BoardControls, seconds: float) -> None:
    """Over a board that has been at rest for that many `seconds`."""
    if gesture := taught_gesture(engine, controls):
        paint_hand(canvas, art, *gesture, CELL * 1.25, seconds)
