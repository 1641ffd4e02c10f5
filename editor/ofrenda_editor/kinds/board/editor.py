"""A board in the viewport."""

from typing import TypeVar

from PySide6.QtCore import QMarginsF, QObject, QPointF, QRectF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.model.blocker_kind import IN_PLACE_OF_PIECES
from ofrenda.kinds.board.model.tokens import RANDOM
from ofrenda.kinds.board.nodes.base import BoardChild
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import NO_MARK, BoardLayer
from ofrenda.kinds.board.nodes.spawners import Refills
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.kinds.board.tables import token_title
from ofrenda.kinds.board.view import calaveras
from ofrenda.kinds.board.view.guidance import lesson_area, paint_guided, paint_lesson
from ofrenda.kinds.board.view.pieces import CELL, paint_fixtures
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.rules.level import format_ticks, to_ticks
from ofrenda.scene.grids import Cell, format_cell
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.board import flow_overlay, layer_overlay, overlay
from ofrenda_editor.kinds.board.analysis import BoardPreview, Reach, reach_of
from ofrenda_editor.kinds.board.blocker_brushes import brush_value
from ofrenda_editor.kinds.board.blocker_overlay import BlockerOverlay, paint_hits
from ofrenda_editor.kinds.board.blocker_words import describe_blocker, describe_blockers_at
from ofrenda_editor.kinds.board.brushes import board_brushes, mark_value
from ofrenda_editor.kinds.board.cell_kit import BoardCellKit
from ofrenda_editor.kinds.board.goal_source import BoardGoalSource
from ofrenda_editor.kinds.board.transport import Transport
from ofrenda_editor.kinds.board.trial import BoardTrial, BoardTrialTool
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Brush, is_hidden
from ofrenda_editor.viewport.marks import CaptionPainter
from ofrenda_editor.viewport.puzzle_editor import PuzzleEditor
from ofrenda_editor.widgets.actions import make_action

L = TypeVar("L", bound=BoardChild)


class BoardEditor(PuzzleEditor):
    """Edits a board in the viewport, and plays it in Try mode."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, MatchBoard)
        self._board = document.root
        self._hovered: Cell | None = None
        self.trial = BoardTrial(self)
        self.trial.changed.connect(self.redraw)
        self.trial.idled.connect(self.canvas.update)
        document.selection_changed.connect(self.canvas.update)
        self.footer = Transport(self.trial, self.refresh)
        self.takeover_actions = self.footer.commands
        self._show_swaps = make_action("board.swaps", self, self.canvas.update, checked=False)
        self._show_flow = make_action("board.flow", self, self.canvas.update, checked=False)
        self.cell_kit = BoardCellKit(document)
        self.goal_source = BoardGoalSource(document, lambda: self.preview.rules)
        self._blockers = BlockerOverlay([], self._board.rules(document.project), document.project)
        self.refresh()

    @property
    def lattice(self) -> Lattice:
        return Lattice(self._board.extent, CELL)

    @property
    def bounds(self) -> QRectF:
        if self.takeover:
            area = self.lattice.area.adjusted(0, lesson_area(self.preview.rules).y, 0, 0)
            return area.united(QRectF(*self.trial.controls.bar.area))
        margins = layer_overlay.refills_margins(self._board.find_all(Refills), self.preview.rules.gravity.direction)
        return self.lattice.area.marginsAdded(QMarginsF(*margins))

    def brushes(self) -> list[Brush]:
        return board_brushes(self.document)

    def surface(self) -> Surface:
        layer = next((node for node in self.document.selection if isinstance(node, BoardLayer)), None)
        return Surface(layer, "grid", NO_MARK) if layer else Surface(self._board, "grid", RANDOM)

    def _shown(self, kind: type[L]) -> list[L]:
        return [node for node in self._board.find_all(kind) if not is_hidden(node)]

    def _mark_layers(self) -> list[BoardLayer]:
        """The shown layers, but for those of blockers, which have an overlay of their own."""
        return [layer for layer in self._shown(BoardLayer) if not isinstance(layer, CoverLayer)]

    def _marks(self, cell: Cell) -> list[tuple[type[BoardLayer], str]]:
        return [(type(layer), mark) for layer in self._mark_layers() if (mark := layer.marked().get(cell))]

    def pick(self, cell: Cell) -> str:
        """What takes the place of a piece; else a painted piece; else any other blocker or mark on the cell."""
        brushes = [
            (blocker.kind.sits in IN_PLACE_OF_PIECES, brush_value(blocker.kind, blocker.layers))
            for blocker in self._blockers.at(cell)
        ]
        brushes += [(kind.replaces_pieces, mark_value(kind, mark)) for kind, mark in self._marks(cell)]
        token = self.preview.painted[cell[1]][cell[0]]
        replaces_piece, value = max(brushes, key=lambda brush: brush[0], default=(False, token))
        return value if replaces_piece or token == RANDOM else token

    def controls(self) -> list[QAction | QWidget]:
        return [self._show_swaps, self._show_flow, *super().controls()]

    def pause(self) -> None:
        if self.trial.is_running:
            self.trial.pause()

    def hover(self, point: QPointF | None) -> str:
        cell = None if point is None else self.lattice.cell_at(point)
        self._hovered = cell if cell and self.lattice.contains(cell) else None
        if self._hovered is None:
            return ""
        words = self._words_in_play(self._hovered) if self.takeover else self._words_as_painted(self._hovered)
        return f"{format_cell(self._hovered)}   {' · '.join(words)}"

    def _words_as_painted(self, cell: Cell) -> list[str]:
        project, blockers = self.document.project, self._blockers.at(cell)
        words = [describe_blocker(blocker.kind.id, blocker.layers, project) for blocker in blockers]
        if not any(blocker.kind.sits in IN_PLACE_OF_PIECES for blocker in blockers):
            words.insert(0, token_title(self.preview.painted[cell[1]][cell[0]], project))
        return words + [tr(kind.mark_names[mark], letter=mark.upper()) for kind, mark in self._marks(cell)]

    def _words_in_play(self, cell: Cell) -> list[str]:
        board = self.trial.level.engine.board
        return describe_blockers_at(cell, board, self.document.project) if self.trial.is_at_rest else []

    def reach(self) -> Reach | None:
        """What the special under the pointer would hit."""
        if self._hovered is None or (self.takeover and not self.trial.is_at_rest):
            return None
        if not self.takeover:
            return reach_of(self._hovered, self.preview.dealt, self.preview.rules, self.document.project)
        engine = self.trial.level.engine
        return reach_of(self._hovered, engine.board, engine.rules, self.document.project, engine.tally)

    def notice(self) -> str:
        return "" if self.takeover else self._notice

    def summary(self) -> str:
        fixed = self.preview.rules.seed
        deal = [super().summary() if fixed is None else tr("Fixed seed {seed}", seed=fixed)]
        if self.takeover:
            hud_state = self.trial.animation.hud_state(self.trial.time)
            goals = [f"{n}/{goal.target}" for n, goal in zip(hud_state.goals, self.preview.rules.goals, strict=True)]
            parts = [tr("Score: {score}", score=hud_state.score), tr("Moves: {moves}", moves=hud_state.moves_left)]
            if seconds := self.preview.rules.time_limit:
                parts[1] = tr("Time limit: {time}", time=format_ticks(to_ticks(seconds)))
            if goals:
                parts.append(tr("Goals: {goals}", goals=", ".join(goals[:4])))
            return " · ".join(parts + deal)
        matches = trn("{n} match", "{n} matches", len(self.preview.matches))
        swaps = trn("{n} legal swap", "{n} legal swaps", self.preview.swap_count)
        return " · ".join([matches, swaps, *deal])

    def examine(self, trying: bool) -> None:
        self.preview = BoardPreview(self._board, self.document.project, self.seed)
        painted = (self._shown(CoverLayer), self.preview.rules, self.document.project)
        if not self._blockers.shows(*painted):
            self._blockers = BlockerOverlay(*painted)
        self._notice = self.preview.notice()
        self.takeover = BoardTrialTool(self.trial) if trying else None
        if trying:
            self.trial.begin(self.preview.rules, self.seed, self.document.project)
        else:
            self.pause()

    def paint(self, canvas: QtCanvas, visible: Rect) -> None:
        tags = CaptionPainter(canvas)
        if self.takeover:
            self._paint_trial(canvas)
        else:
            self._paint_layers(canvas, tags)
        if self._show_swaps.isChecked() and not self.takeover:
            overlay.paint_swaps(canvas, self.preview.swaps.cells(self.preview.dealt.geometry))
        elif self._show_swaps.isChecked() and self.trial.is_at_rest:
            engine = self.trial.level.engine
            overlay.paint_swaps(canvas, engine.swaps.cells(engine.board.geometry))
        reach = self.reach()
        if not self.takeover:
            overlay.paint_matches(canvas, self.art, self.preview.matches)
        if not self.takeover and not reach:
            overlay.name_matches(self.preview.matches, tags)
        if reach:
            overlay.paint_reach(canvas, reach, tags)
            paint_hits(canvas, reach.struck)

    def _paint_trial(self, canvas: QtCanvas) -> None:
        trial, time, area = self.trial, self.trial.shown_time, from_qrect(self.lattice.area)
        feet = Vec2(area.x - CELL * 1.2, area.bottom), Vec2(area.right + CELL * 1.2, area.bottom)
        calaveras.paint(canvas, self.art, feet, CELL * 2, trial.animation.reaction_at(time), time)
        if trial.is_at_rest:
            paint_guided(canvas, trial.animation, trial.level.engine, time, None)
            paint_lesson(canvas, trial.level.engine, lesson_area(trial.level.engine.rules))
        else:
            trial.animation.paint(canvas, time)

    def _paint_layers(self, canvas: QtCanvas, tags: CaptionPainter) -> None:
        rules, shown = self.preview.rules, self._mark_layers()
        stacked = [(layer.z_index, layer) for layer in shown if layer.z_index is not None]
        stacked.sort(key=lambda entry: entry[0])
        underlay = dict(self._blockers.floor)
        for layer in (layer for z_index, layer in stacked if z_index < 0):
            for cell, mark in layer.marked().items():
                underlay[cell] = (*underlay.get(cell, ()), overlay.picture_part(layer.mark_art(mark).picture))
        overlay.paint_cells(canvas, self.art, self.preview, underlay, flow_overlay.shown_floor(rules, shown))
        self._blockers.paint(canvas, self.art, tags)
        for layer in (layer for z_index, layer in stacked if z_index >= 0):
            layer_overlay.paint_marks(canvas, self.art, layer, rules.gravity)
        paint_fixtures(canvas, self.art, flow_overlay.shown_fixtures(rules, shown))
        if self._show_flow.isChecked():
            flow_overlay.paint_flow(canvas, self.preview.flow, tags)
        steps = self._board.find_all(TutorialStep)
        for step in [step for step in steps if step in self.document.selection] or self._shown(TutorialStep):
            layer_overlay.paint_step(canvas, self.art, step, steps.index(step) + 1, tags)
        layer_overlay.paint_refills(canvas, self.art, self._shown(Refills), rules.gravity.direction)
        flow_overlay.paint_faults(canvas, rules, self.preview.unreachable, tags)
