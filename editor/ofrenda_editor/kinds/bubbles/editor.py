"""A bubble field in the viewport."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.impact import SMALLEST_POP
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.tokens import EMPTY, PART
from ofrenda.kinds.bubbles.tutorial import TutorialShot
from ofrenda.kinds.bubbles.view import pieces
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.rules.rng import Rng
from ofrenda.scene.grids import format_cell
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.bubbles import overlay
from ofrenda_editor.kinds.bubbles.aiming import AimTool
from ofrenda_editor.kinds.bubbles.brushes import bubble_brushes, token_title
from ofrenda_editor.kinds.bubbles.cell_kit import HexCellKit
from ofrenda_editor.kinds.bubbles.gem_forecast import forecast
from ofrenda_editor.kinds.bubbles.goal_source import FieldGoalSource
from ofrenda_editor.kinds.bubbles.lattice import HexLattice
from ofrenda_editor.kinds.bubbles.timeline import GemTimeline
from ofrenda_editor.kinds.bubbles.trial import FieldTrial, FieldTrialTool
from ofrenda_editor.viewport.level_editor import Brush, Tool
from ofrenda_editor.viewport.marks import CaptionPainter, screen_stroke
from ofrenda_editor.viewport.puzzle_editor import PuzzleEditor
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import ElidedLabel, toolbar

_BACKDROP_PIXELS = 640


class BubbleEditor(PuzzleEditor):
    """Edits a bubble field in the viewport, and plays it in Try mode."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document, parent)
        assert isinstance(document.root, BubbleField)
        self._node = document.root
        self.trial = FieldTrial(self)
        self.trial.changed.connect(self._follow_trial)
        self.side_panel = self.timeline = GemTimeline()
        self._timeline_toggle = make_action("bubbles.timeline", self, self._show_timeline, checked=True)
        self.cell_kit = HexCellKit(self.surface())
        self.goal_source = FieldGoalSource(document, self._starting_field)
        self._play = make_action("try.play", self, self.trial.toggle)
        self.caption = ElidedLabel()
        self.caption.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.takeover_actions = [make_action("try.restart", self, self.refresh), self._play]
        self.footer = toolbar(*self.takeover_actions, self.caption)
        self.refresh()

    @property
    def lattice(self) -> HexLattice:
        return HexLattice(self._node.extent, pieces.BUBBLE)

    @property
    def bounds(self) -> QRectF:
        return QRectF(*pieces.whole_area(*self._node.extent))

    def brushes(self) -> list[Brush]:
        return bubble_brushes(BubbleArt(self.document.project, shows_hidden=True))

    def tools(self, brush: Callable[[], Brush | None]) -> dict[str, Tool]:
        return {"aim": AimTool(self, self._starting_field, brush)}

    def controls(self) -> list[QAction | QWidget]:
        return [self._timeline_toggle, *super().controls()]

    def _show_timeline(self) -> None:
        """A field with no gems has no use for it."""
        enable_if(self._timeline_toggle, Need(self.rules.has_gems, N_("This field has no gems.")))
        is_wanted = self.rules.has_gems and self._timeline_toggle.isChecked()
        if not is_wanted or self.timeline.parent():  # shown before it is in a page, it would open as a window
            self.timeline.setVisible(is_wanted)

    def surface(self) -> Surface:
        return Surface(self._node, "grid", EMPTY)

    def pause(self) -> None:
        if self.trial.is_playing:
            self.trial.pause()

    def hover(self, point: QPointF | None) -> str:
        if point is not None and self.takeover:
            self.trial.animation.aim_at(self.trial.point_in_view(point))
        elif point is not None and self.lattice.contains(cell := self.lattice.cell_at(point)):
            painted = self.rules.painted
            token = painted.bubbles.get(cell, EMPTY)
            title = tr("Part of a large bubble") if token == PART else token_title(token, painted.specials)
            return f"{format_cell(cell)}   {title}"
        return ""

    def summary(self) -> str:
        if self.takeover:
            level, target = self.trial.level, self.rules.gems.target
            parts = []
            if self.rules.has_gems:
                parts.append(tr("Gems: {gems}", gems=f"{level.gems}/{target}" if target else level.gems))
            if self.rules.is_puzzle:
                parts.append(tr("Score: {score}", score=level.score))
            if self.rules.row_ticks:
                parts.append(tr("New row in {n} s", n=level.seconds_to_row))
        else:
            count = self.rules.painted.count()
            parts = [trn("{n} bubble", "{n} bubbles", count), trn("{n} cluster", "{n} clusters", len(self.clusters))]
        return " · ".join([*parts, super().summary()])

    def examine(self, trying: bool) -> None:
        self.rules = rules = self._node.rules(self.document.project)
        self._bubble_art = BubbleArt(self.document.project, shows_hidden=True)
        self._dealt = rules.deal(Rng(self.seed))
        self.floating = set(rules.painted.floating())
        self.clusters = [cluster for cluster in rules.painted.clusters() if len(cluster) >= SMALLEST_POP]
        self._start = self._dealt.copy()
        self._start.drop(self.floating)
        if rules.has_gems:
            self.timeline.show_forecast(forecast(rules))
        self._show_timeline()
        self.takeover = FieldTrialTool(self.trial) if trying else None
        if trying:
            self.trial.begin(rules, self.seed, self._node.arena, self.document.project)
        else:
            self.pause()
            self.timeline.show_now(None)

    def _starting_field(self) -> tuple[BubbleGrid, BubbleRules]:
        return self._start, self.rules

    def _follow_trial(self) -> None:
        self._play.setIcon(theme.icon("pause" if self.trial.is_playing else "play"))
        self.caption.setText(self.trial.caption())
        self.timeline.show_now(self.trial.seconds)
        self.redraw()

    def paint(self, canvas: QtCanvas, visible: Rect) -> None:
        bounds, painted = from_qrect(self.bounds), self.rules.painted
        pixels = (bounds.size * _BACKDROP_PIXELS / max(bounds.size)).rounded()
        canvas.draw_image(self.art.backdrop(f"arenas/{self._node.arena}", *pixels), bounds)
        if self.takeover:
            if painted.scrolls:
                canvas.draw_rect(bounds, with_opacity(theme.CANVAS, 0.7))
                canvas.draw_rect(self.trial.area, with_opacity(theme.MUTED, 0.1), screen_stroke(theme.MUTED))
            self.trial.paint(canvas)
            return
        canvas.draw_rect(bounds, with_opacity(theme.CANVAS, 0.45))
        tags, zone = CaptionPainter(canvas), self.rules.gems.zone if self.rules.has_gems else range(0)
        zone_area = from_qrect(self.lattice.span(0, zone.start, painted.width, zone.stop))
        if zone:
            overlay.paint_zone(canvas, zone_area)
        overlay.paint_cells(canvas, self._bubble_art, painted, self._dealt, visible)
        pieces.paint_danger_line(canvas, painted)
        for cluster in (cluster for cluster in self.clusters if not cluster & self.floating):
            overlay.outline_cluster(canvas, painted, cluster)
        if zone:
            overlay.name_zone(zone_area, tags)
        if painted.scrolls:
            overlay.outline_view(canvas, self._start, tags)
        if self.rules.queue:
            overlay.paint_queue(canvas, self._bubble_art, self.rules.queue, painted, tags)
        for step in self.document.selection:
            if isinstance(step, TutorialShot) and step.lesson.angle is not None:
                overlay.paint_lesson(canvas, self.art, self._start, step.angle)
        overlay.flag_floating(canvas, painted, self.floating, tags)
        overlay.flag_misfits(canvas, painted, tags)
