"""A board in the viewport."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QWidget

from ofrenda.board.nodes import MatchBoard
from ofrenda.board.tables import token_title
from ofrenda.board.tokens import RANDOM
from ofrenda.i18n import tr, trn
from ofrenda.scene.grids import Cell, spell_cell
from ofrenda.view.board.pieces import CELL
from ofrenda_editor.analysis.board_preview import BoardPreview, Reach, reach_of
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.board import overlay
from ofrenda_editor.kinds.board.brushes import board_brushes
from ofrenda_editor.kinds.board.transport import Transport
from ofrenda_editor.kinds.board.trial import Trial, TrialTool
from ofrenda_editor.viewport.dealing import DealingStage
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.marks import Tags
from ofrenda_editor.viewport.stage import Brush
from ofrenda_editor.widgets.actions import make_action


class BoardStage(DealingStage):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, MatchBoard)
        self._board = document.root
        self._hovered: Cell | None = None
        self.trial = Trial(self)
        self.trial.changed.connect(self.redraw)
        self.footer = Transport(self.trial, self.refresh)
        self._show_swaps = make_action("board.swaps", self, self.canvas.update, checked=False)
        self.refresh()

    @property
    def lattice(self) -> Lattice:
        return Lattice(self._board.extent, CELL)

    def brushes(self) -> list[Brush]:
        return board_brushes(self.document.project)

    def surface(self) -> Surface:
        return Surface(self._board, "grid", RANDOM)

    def controls(self) -> list[QAction | QWidget]:
        return [self._show_swaps, *super().controls()]

    def pause(self) -> None:
        if self.trial.is_playing:
            self.trial.pause()

    def hover(self, point: QPointF | None) -> str:
        cell = None if point is None else self.lattice.cell_at(point)
        self._hovered = cell if cell and self.lattice.contains(cell) else None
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
        deal = [super().summary()]
        if self.takeover:
            standing = self.trial.timeline.standing(self.trial.time)
            goals = [f"{n}/{goal.target}" for n, goal in zip(standing.goals, self.preview.rules.goals, strict=True)]
            parts = [tr("Score: {score}", score=standing.score), tr("Moves: {moves}", moves=standing.moves_left)]
            return " · ".join(parts + [tr("Goals: {goals}", goals=", ".join(goals[:4]))] * bool(goals) + deal)
        matches = trn("{n} match", "{n} matches", len(self.preview.matches))
        swaps = trn("{n} legal swap", "{n} legal swaps", self.preview.swap_count)
        return " · ".join([matches, swaps, *deal])

    def examine(self, trying: bool) -> None:
        self.preview = BoardPreview(self._board, self.document.project, self.seed)
        self._notice = self.preview.notice()
        self.takeover = TrialTool(self.trial) if trying else None
        if trying:
            self.trial.begin(self.preview.rules, self.seed, self.document.project)
        else:
            self.pause()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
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
