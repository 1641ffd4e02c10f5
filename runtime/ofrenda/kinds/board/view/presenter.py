"""A board as the player sees it."""

from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.rules.level import BoardLevel, Swap
from ofrenda.kinds.board.sounds import SOUNDS
from ofrenda.kinds.board.view import calaveras
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.gesture import SwapGesture, mark_cell
from ofrenda.kinds.board.view.guidance import Hint, best_swap, paint_guided, tutorial_height
from ofrenda.kinds.board.view.panel import StatusPanel
from ofrenda.kinds.board.view.pieces import CELL, board_area, cell_at, paint_plate
from ofrenda.kinds.board.view.queue import AnimationQueue
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.hud import hud_scale
from ofrenda.view.presenter import Presenter

_TOP, _BOTTOM = 82, 58
_CALAVERA = 132
_HURRY = 4
"""How many times faster the end of a level plays once the player has clicked through it."""
_LONG_CASCADE = 8
"""With more steps than this to come, a move plays faster."""
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class BoardPresenter(Presenter):
    """Shows a board to the player, and turns input into swaps."""

    def __init__(self, node: MatchBoard, level: BoardLevel, project: Project) -> None:
        engine = level.engine
        self._rows = engine.board.tokens()
        super().__init__(project, board_area(self._rows), node.music)
        self._panel = StatusPanel(node.display_title, engine.rules, self.art)
        self._plate = CachedDrawing()
        self._hint_seconds = node.hint_seconds
        self._level = level
        self._headroom = max(0, tutorial_height(engine.rules) - CELL / 2)  # the rest hangs among the bunting
        self.animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project)
        self.time = 0.0
        self.hint: Hint | None = None
        self._last_input = 0.0
        self._pace = 1
        self._queue = AnimationQueue(self.animation)
        self._gesture = SwapGesture()
        self._cursor: Cell | None = None
        self._unmade_sounds = list(SOUNDS)

    @property
    def is_settled(self) -> bool:
        return self.time >= self.animation.rest and not self._queue and not self.inputs

    def controls(self) -> str:
        return tr("Drag a piece onto its neighbour, or use the arrows and {key}", key=key_name("attack"))

    def summary(self) -> str:
        return tr("Score: {score}", score=self._level.score)

    def stars(self) -> int | None:
        level = self._level
        return level.stars if level.outcome == "won" and any(level.engine.rules.star_scores) else None

    def show(self, events: Sequence[Event]) -> None:
        self.hint = None
        self._queue.add(events, self.time)
        self._queue.lay_out(self.time)

    def advance(self, seconds: float) -> None:
        before, self.time = self.time, self.time + seconds * max(self._pace, len(self._queue) / _LONG_CASCADE)
        self.animation.forget(before)
        self._queue.lay_out(self.time)
        self.animation.play_sounds(before, self.time)
        if self._unmade_sounds:  # one a frame, so that none is made in the middle of a blast
            self.sounds.get(self._unmade_sounds.pop())
        waited = self.time - max(self._last_input, self.animation.rest)
        is_due = self._hint_seconds > 0 and waited > self._hint_seconds and self._level.outcome == "playing"
        if is_due and not self.hint and (swap := best_swap(self._level.engine)):
            self.hint = Hint(swap, self.time)

    def _choose(self, cell: Cell) -> None:
        self._last_input = self.time
        if self._level.outcome != "playing":
            self._pace = _HURRY
        elif self.is_settled:
            self._send(self._gesture.choose(cell, self._level.engine.board))

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        self._cursor = None
        if not secondary:
            self._choose(cell_at(point))

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        if dragging:
            self._send(self._gesture.drag(point, self._level.engine.board))

    def button(self, name: str, down: bool) -> None:
        board = self._level.engine.board
        if not down or name not in (*_STEPS, "attack", "interact"):
            return
        if self._cursor is None:
            self._cursor = self._gesture.held or cell_at(self.bounds.center)
        elif name in _STEPS:
            cell = (self._cursor[0] + _STEPS[name][0], self._cursor[1] + _STEPS[name][1])
            if board.geometry.contains(cell):
                self._cursor = cell
                if self._gesture.held:
                    self._choose(cell)
        else:
            self._choose(self._cursor)

    def _send(self, swap: Swap | None) -> None:
        if swap:
            self.inputs.append(swap)

    def _layout(self, area: Vec2) -> tuple[Rect, Rect]:
        """The panel, which has the calaveras on top of it, and the board."""
        height = self._panel.height + _CALAVERA
        column, board = hud.panel_beside(area, height, self.bounds.size + Vec2(0, self._headroom), _TOP, _BOTTOM)
        return column.adjusted(0, _CALAVERA, 0, 0), board

    def camera(self, window: Vec2) -> Transform:
        scale = hud_scale(window)
        _, board = self._layout(window / scale)
        zoom = max(1, int(board.width * scale * CELL / self.bounds.width)) / CELL  # whole pixels a cell
        return Transform(zoom, round(board.x * scale), round(board.y * scale + self._headroom * zoom))

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        self._plate.paint(canvas, self.bounds.grown(10), lambda own: paint_plate(own, self._rows))
        if self.time >= self.animation.rest:
            paint_guided(canvas, self.animation, self._level.engine, self.time, self.hint)
        else:
            self.animation.paint(canvas, self.time)
        self._gesture.paint(canvas)
        if self._cursor:
            mark_cell(canvas, self._cursor, filled=False)

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        hud.backdrop(canvas, self.art, window, "backdrop")

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        beside, _ = self._layout(area.size)
        left, right = (Vec2(beside.center.x + side * 60, beside.y) for side in (-1, 1))
        calaveras.paint(canvas, self.art, (left, right), _CALAVERA, self.animation.reaction_at(self.time), self.time)
        self._panel.paint(canvas, beside, self.animation.hud_state(self.time))
