"""A board in the viewport."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QToolButton, QWidget

from ofrenda.board.nodes import MatchBoard, spell_cell
from ofrenda.board.tokens import RANDOM
from ofrenda.i18n import tr, trn
from ofrenda.scene.grids import Cell
from ofrenda.view.board.pieces import CELL
from ofrenda.view.drawing import PaintedItem
from ofrenda_editor.analysis.board_preview import BoardPreview, Reach, reach_of
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.board import overlay
from ofrenda_editor.kinds.board.brushes import board_brushes, token_title
from ofrenda_editor.kinds.board.transport import Transport
from ofrenda_editor.kinds.board.trial import Trial, TrialTool
from ofrenda_editor.viewport.marks import Tags
from ofrenda_editor.viewport.stage import Brush, Stage
from ofrenda_editor.widgets.actions import make_action


class BoardStage(Stage):
    cell_size = CELL
    seed: int

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, MatchBoard)
        self._board = document.root
        self.seed = 0
        self._hovered: Cell | None = None
        self._item = PaintedItem(self._paint)
        self.canvas.addItem(self._item)
        self.trial = Trial(self)
        self.trial.changed.connect(self._redraw)
        self.footer = Transport(self.trial, self._refresh)
        self._show_swaps = make_action("board.swaps", self, self.canvas.update, checked=False)
        self._try = make_action("board.try", self, self._refresh, checked=False)
        document.edited.connect(self._refresh)
        document.project_changed.connect(self._refresh)
        document.project_changed.connect(self.brushes_changed)
        self._refresh()

    def brushes(self) -> list[Brush]:
        return board_brushes(self.document.project)

    def surface(self) -> Surface:
        return Surface(self._board, "grid", RANDOM)

    def controls(self) -> list[QAction | QWidget]:
        button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setDefaultAction(self._try)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return [self._show_swaps, make_action("board.roll", self, self._roll), button]

    def end_takeover(self) -> None:
        if self.takeover:
            self._try.trigger()

    def hover(self, point: QPointF | None) -> str:
        cell = None if point is None else self.cell_at(point)
        self._hovered = cell if cell and self.contains(cell) else None
        if self._hovered is None:
            return ""
        x, y = self._hovered
        what = "" if self.takeover else token_title(self.preview.painted[y][x], self.document.project)
        return f"{spell_cell(self._hovered)}   {what}"

    def reach(self) -> Reach | None:
        """What the special under the pointer would hit."""
        if self._hovered is None or (self.takeover and not self.trial.is_at_rest):
            return None
        board = self.trial.level.engine.board if self.takeover else self.preview.dealt
        return reach_of(self._hovered, board, self.preview.rules, self.document.project)

    def notice(self) -> str:
        return "" if self.takeover else self._notice

    def summary(self) -> str:
        deal = [tr("Seed {seed}", seed=self.seed)]
        if self.takeover:
            standing = self.trial.timeline.standing(self.trial.time)
            goals = [f"{n}/{goal.target}" for n, goal in zip(standing.goals, self.preview.rules.goals, strict=True)]
            parts = [tr("Score: {score}", score=standing.score), tr("Moves: {moves}", moves=standing.moves_left)]
            return " · ".join(parts + [tr("Goals: {goals}", goals=", ".join(goals[:4]))] * bool(goals) + deal)
        matches = trn("{n} match", "{n} matches", len(self.preview.matches))
        swaps = trn("{n} legal swap", "{n} legal swaps", self.preview.swap_count)
        return " · ".join([matches, swaps, *deal])

    def _roll(self) -> None:
        self.seed += 1
        self._refresh()

    def _refresh(self) -> None:
        self.preview = BoardPreview(self._board, self.document.project, self.seed)
        self._notice = self.preview.notice()
        self._item.set_bounds(self.area.adjusted(-4 * CELL, -4 * CELL, 4 * CELL, 4 * CELL))
        self.takeover = TrialTool(self.trial) if self._try.isChecked() else None
        if self.takeover:
            self.trial.begin(self.preview.rules, self.seed, self.document.project)
        elif self.trial.is_playing:
            self.trial.pause()
        self._redraw()

    def _redraw(self) -> None:
        self._item.update()
        self.status_changed.emit()

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        tags = Tags(painter)
        if self.takeover:
            self.trial.timeline.paint(painter, self.trial.time)
        else:
            overlay.paint_cells(painter, self.preview)
        if self._show_swaps.isChecked() and not self.takeover:
            overlay.paint_swaps(painter, self.preview.swaps.cells(self.preview.dealt.geometry))
        elif self._show_swaps.isChecked() and self.trial.is_at_rest:
            engine = self.trial.level.engine
            overlay.paint_swaps(painter, engine.swaps.cells(engine.board.geometry))
        reach = self.reach()
        if not self.takeover:
            overlay.paint_matches(painter, self.preview.matches)
        if not self.takeover and not reach:
            overlay.name_matches(self.preview.matches, tags)
        if reach:
            overlay.paint_reach(painter, reach, tags)
