"""Signals, drawn as arrows from the node that emits to the node that acts."""

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from ofrenda.diagnostics import excerpt
from ofrenda.graphics.geometry import Vec2
from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.links import Link
from ofrenda.scene.node import Node, Placed
from ofrenda_editor.viewport.level_editor import LevelEditor, is_hidden
from ofrenda_editor.viewport.marks import ABOVE, BELOW, CaptionPainter, screen_pen
from ofrenda_editor.widgets import theme

_MOST_DRAWN = 200
_MOST_NAMED = 12
_HEAD, _ROOM_FOR_CAPTION = 11, 170  # pixels on screen
_SHORTEST = 3 * _HEAD
"""A shorter arrow would only hide the nodes at its ends, so it is drawn when one of them is selected."""


def link_words(source: Node, link: Link, target: Node | None) -> tuple[str, str]:
    """The signal and the action, for the designer."""
    action = target.accepts.get(link.action, link.action) if target else link.action
    return tr(source.emits.get(link.signal, link.signal)), with_condition(tr(action), link)


def with_condition(action: str, link: Link) -> str:
    return tr("{action}, if {condition}", action=action, condition=excerpt(link.when, 40)) if link.when else action


class SignalArrows(QObject):
    """Draws a scene's signal connections as arrows."""

    def __init__(self, level_editor: LevelEditor) -> None:
        super().__init__(level_editor)
        self._level_editor = level_editor
        self._links: list[tuple[Node, Link, Placed]] | None = None
        level_editor.document.restructured.connect(self._invalidate)
        level_editor.document.values_changed.connect(self._follow)

    def _invalidate(self) -> None:
        self._links = None

    def _follow(self, changed: list[tuple[Node, str]]) -> None:
        if any(key in ("links", "hidden") for _, key in changed):
            self._invalidate()

    def links(self) -> list[tuple[Node, Link, Placed]]:
        """A source with no place of its own, such as a line of dialogue, stands where its parent does."""
        if self._links is None:
            nodes = self._level_editor.document.nodes
            self._links = [
                (source, link, target)
                for source in self._level_editor.document.linked
                for link in source.links
                if isinstance(target := link.target_in(nodes), Placed)
                if not (is_hidden(source) or is_hidden(target))
            ]
        return self._links

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        if not (links := self.links()):
            return
        selection = set(self._level_editor.document.selection)
        drawn = 0
        chosen = []
        scale = painter.worldTransform().m11()
        for source, link, target in links:
            line = QLineF(QPointF(*source.origin), QPointF(*target.origin))
            if not line.length() or not QRectF(line.p1(), line.p2()).normalized().adjusted(-9, -9, 9, 9) & visible:
                continue
            if source in selection or target in selection:
                chosen.append((line, self._draw(painter, line, True), link_words(source, link, target)))
            elif line.length() * scale >= _SHORTEST and (drawn := drawn + 1) <= _MOST_DRAWN:
                self._draw(painter, line, False)
        captions = CaptionPainter(QtCanvas(painter))
        for line, middle, words in chosen[:_MOST_NAMED]:
            # Beside a short arrow, the words would hide the nodes at its ends.
            is_short = line.length() * scale < _ROOM_FOR_CAPTION
            clear = Vec2(0, abs(line.dy()) / 2 + self._level_editor.lattice.size if is_short else 0)
            captions.add(" → ".join(words), theme.GOOD, (middle - clear, ABOVE), (middle + clear, BELOW))

    def _draw(self, painter: QPainter, line: QLineF, is_chosen: bool) -> Vec2:
        """It bends to one side, so that a pair of opposite arrows shows as two."""
        bend = line.center() + QPointF(line.dy(), -line.dx()) * 0.15
        gap = min(self._level_editor.lattice.size * 0.45, line.length() / 3)
        start, tip = (end + (bend - end) * gap / QLineF(end, bend).length() for end in (line.p1(), line.p2()))
        back = (bend - tip) * _HEAD / painter.worldTransform().m11() / QLineF(tip, bend).length()
        side = QPointF(back.y(), -back.x()) * 0.45
        curve = QPainterPath(start)
        curve.quadTo(bend, tip + back * 0.8)
        color = QColor(theme.GOOD) if is_chosen else theme.translucent(theme.GOOD, 0.8)
        painter.strokePath(curve, screen_pen(theme.translucent(theme.WINDOW, 0.6), 5 if is_chosen else 4))
        painter.strokePath(curve, screen_pen(color, 2.5 if is_chosen else 1.5))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color)
        painter.drawPolygon(QPolygonF([tip, tip + back + side, tip + back - side]))
        return from_qpoint(curve.pointAtPercent(0.5))
