"""What the Data panel shows beside a pattern, a special, a combination or an effect. The engine plays each."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QShowEvent

from ofrenda.graphics.canvas import Canvas
from ofrenda.i18n import tr
from ofrenda.kinds.board.detectors import DETECTORS
from ofrenda.kinds.board.effect_table import EffectRow
from ofrenda.kinds.board.model.bits import Geometry
from ofrenda.kinds.board.model.tokens import COLORS, EMPTY, parse_piece
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import CollectGoal
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.tables import COMBINATIONS, LARGEST_MASK, SPECIALS, CombinationRow, PatternRow, SpecialRow
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.lights import Strike
from ofrenda.kinds.board.view.pieces import CELL, piece_color
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.scene.tables import Row
from ofrenda.theme.art import Art
from ofrenda_editor.fields.captioned import CaptionedPreview
from ofrenda_editor.kinds.board import overlay
from ofrenda_editor.kinds.board.analysis import BoardPreview, Reach, reach_of

_SIZE = LARGEST_MASK
MIDDLE = (_SIZE // 2, _SIZE // 2)
BESIDE = (_SIZE // 2 - 1, _SIZE // 2)
_LEAD_IN = 1.0
_SOUGHT = ((0, 1), (5, 0), (1, 5), (5, 5))
"""The cells of the hearts that a goal asks for, in the preview of a seeker."""


def sample_board(pieces: dict[Cell, str], *, filled: bool) -> MatchBoard:
    """`pieces` alone, or among others that match neither them nor each other."""
    quiet = [["oygbp"[(x + 2 * y) % 5] if filled else EMPTY for x in range(_SIZE)] for y in range(_SIZE)]
    grid = np.array(quiet, dtype=object)
    for (x, y), token in pieces.items():
        grid[y, x] = token
    return MatchBoard(grid=grid, refill=False)


def _seeks(token: str, project: Project) -> bool:
    piece = parse_piece(token)
    return bool(piece and piece.special and project.table(SPECIALS)[piece.special].seeks)


class BoardPicture(CaptionedPreview):
    """The base class of table previews that draw a small board."""

    columns = _SIZE

    def paint_board(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        zoom = max(1, area.width() // self.columns) / CELL  # whole pixels a cell
        painter.translate(area.topLeft())
        painter.scale(zoom, zoom)
        self.paint_board(QtCanvas(painter))


class PatternPreview(BoardPicture):
    """Previews a pattern: its shape in red, and the special that the engine makes of it."""

    preview: BoardPreview | None = None

    def show_row(self, row: PatternRow, project: Project) -> None:
        shape = self._shape(row)
        width, height = (max(ns) + 1 for ns in zip(*shape, (0, 0), strict=True))
        cells = [(x + (_SIZE - width) // 2, y + (_SIZE - height) // 2) for x, y in shape]
        board = sample_board({cell: "r" for cell in cells if 0 <= min(cell) <= max(cell) < _SIZE}, filled=False)
        self._art = Art.of(project)
        self.preview = BoardPreview(board, project, 0)
        found = next(iter(self.preview.matches), None)
        if not found:
            self.caption = tr("Draw the pattern's shape")
        elif found.match.pattern != row.id:
            self.caption = tr("{pattern} takes this shape: raise the priority", pattern=found.name)
        else:
            self.caption = f"{found.name} → {found.ghost_name}" if found.ghost_name else found.name
        if found and found.match.pattern == row.id and row.makes and row.at_swap:
            self.caption += f", {tr('on the swapped cell')}"
        self.update()

    @staticmethod
    def _shape(row: PatternRow) -> list[Cell]:
        run = range(min(row.length, _SIZE))
        across, down = [(n, 0) for n in run], [(0, n) for n in run]
        shapes = {"horizontal_line": across, "vertical_line": down, "corner": across + down}
        shapes["crossing"] = across + [(len(run) // 2, n) for n in run]
        if row.detector in shapes or not row.is_usable:
            return shapes.get(row.detector, [])
        return list(next(iter(DETECTORS[row.detector](row, Geometry(_SIZE, _SIZE)).stencils()), across))

    def paint_board(self, canvas: Canvas) -> None:
        if self.preview:
            overlay.paint_cells(canvas, self._art, self.preview)
            overlay.paint_matches(canvas, self._art, self.preview.matches)


class PowerPreview(BoardPicture):
    """Previews a special, a combination or an effect in a loop. Its sound plays after an edit or a click."""

    def __init__(self) -> None:
        super().__init__()
        self.animation: BoardAnimation | None = None
        self.time = 0.0
        self.reach: Reach | None = None
        self._plays_sound = False
        self._shown = ""
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_row(self, row: Row, project: Project) -> None:
        pieces = self._pieces(row, project)
        board = sample_board(pieces, filled=True)
        if any(_seeks(token, project) for token in pieces.values()):
            for x, y in _SOUGHT:
                board.grid[y, x] = "r"
            board.add(CollectGoal.create(piece="r", count=len(_SOUGHT)))
        level = board.start(project, 0)
        engine = level.engine
        self.animation = animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project)
        self.reach = reach_of(MIDDLE, engine.board, engine.rules, project) if isinstance(row, SpecialRow) else None
        self.caption = self.reach.caption if self.reach else tr("Click to hear it")
        events: list[Event] = []
        if len(pieces) == 2:
            engine.resume()
            events = level.tick([Swap(BESIDE, MIDDLE)])
        elif pieces:
            events = level.fire(MIDDLE)
        elif isinstance(row, EffectRow):
            near = [(x, y) for x in range(_SIZE) for y in range(_SIZE) if math.dist((x, y), MIDDLE) <= 1]
            reached = {cell: _LEAD_IN + row.spread * math.dist(cell, MIDDLE) for cell in near}
            animation.show(row, [Strike(MIDDLE, _LEAD_IN, reached, row.colors or (piece_color("r"),), row.seconds, 1)])
        else:
            self.caption = tr("Choose both specials")
        self.play(row, events)

    def play(self, row: Row, events: list[Event]) -> None:
        """Loop `events`, as far as the end of their first step."""
        assert self.animation
        shown = [event for event in events if event.type not in ("won", "lost")]
        first_step = next((index for index, event in enumerate(shown) if event.type == "cleared"), len(shown))
        self.animation.add(shown[: first_step + 1], _LEAD_IN)
        self.time = 0.0
        self._plays_sound = self._shown == row.id  # the same row again means that it was edited
        self._shown = row.id
        self.update()

    def _pieces(self, row: Row, project: Project) -> dict[Cell, str]:
        """The special, or the pair, that shows `row`."""
        specials = project.table(SPECIALS)
        if isinstance(row, EffectRow):
            users: list[CombinationRow | SpecialRow] = [*project.table(COMBINATIONS).values(), *specials.values()]
            return next((self._pieces(user, project) for user in users if user.effect == row.id), {})
        if not isinstance(row, CombinationRow):
            return {MIDDLE: specials[row.id].tokens[0]}
        of_family = {special.family_id: special for special in specials.values()}
        if row.first not in of_family or row.second not in of_family:
            return {}
        first, second = of_family[row.first].piece(COLORS.index("b")), of_family[row.second].piece(0)
        return {MIDDLE: first.token, BESIDE: second.token}

    def advance(self, seconds: float) -> None:
        if self.animation:
            if self._plays_sound:
                self.animation.play_sounds(self.time, self.time + seconds)
            self.time += seconds
            if self.time > self.animation.end + 0.5:
                self.time, self._plays_sound = 0.0, False
            self.update()

    def paint_board(self, canvas: Canvas) -> None:
        if self.animation:
            self.animation.paint(canvas, self.time)
        if self.reach and self.time < _LEAD_IN:
            overlay.shade_reach(canvas, self.reach)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.time, self._plays_sound = _LEAD_IN - 0.1, True

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()
