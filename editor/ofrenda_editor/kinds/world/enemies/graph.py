"""A behaviour as a diagram of boxes and arrows, in which states are chosen, added and connected."""

import math
from collections.abc import Collection

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.world.behaviours.states import ATTACKS, CUES, MOVES, State, Transition, state_title
from ofrenda_editor.kinds.world.enemies.state_edits import States
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_HEIGHT, _WIDEST = 22, 84
_HEAD = 7


def describe(state: State) -> str:
    """What it does, and a line for each of its transitions."""
    does = [tr(MOVES[state.move])]
    if state.attack != "none":
        does.append(tr(ATTACKS[state.attack]))
    return "\n".join([f"{state.title}: {' · '.join(does)}", *map(_describe_transition, state.transitions)])


def _describe_transition(transition: Transition) -> str:
    amounts = {
        "near": f"≤ {transition.distance:g}",
        "far": f"> {transition.distance:g}",
        "weak": f"≤ {transition.health} %",
        "attacked": f"×{transition.times}",
    }
    details = [amounts.get(transition.on), transition.when]
    if transition.after:
        details.append(f"{transition.after:g} {tr('s')}")
    if transition.chance < 100:
        details.append(f"{transition.chance} %")
    detail = ", ".join(filter(None, details))
    return f"{tr(CUES[transition.on])}{f' ({detail})' if detail else ''} → {state_title(transition.to)}"


class StateGraph(QWidget):
    """Draws the states round an ellipse. The one that the preview's monster is in is lit."""

    clicked = Signal(int)
    connected = Signal(int, int)
    """The pointer was dragged from one state to another."""
    add_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._states: States = ()
        self._faulty: Collection[int] = ()
        self._chosen = 0
        self.active = ""
        self._dragged: tuple[int, QPointF] | None = None
        self.setMinimumSize(170, 130)

    def show_states(self, states: States, chosen: int, faulty: Collection[int]) -> None:
        self._states, self._chosen, self._faulty = states, chosen, faulty
        self.update()

    def show_active(self, name: str) -> None:
        if name != self.active:
            self.active = name
            self.update()

    def box(self, index: int) -> QRectF:
        count, angle = len(self._states), math.tau * index / len(self._states)
        width = min(self.fontMetrics().horizontalAdvance(self._caption(index)) + 16, _WIDEST)
        across, down = (self.width() - _WIDEST) / 2 - 3, min(self.height() - _HEIGHT - 8, self.width()) / 2
        offset = QPointF(math.sin(angle) * across, -math.cos(angle) * down) if count > 1 else QPointF()
        box = QRectF(0, 0, width, _HEIGHT)
        box.moveCenter(QRectF(self.rect()).center() + offset)
        return box

    def _caption(self, index: int) -> str:
        state = self._states[index]
        return f"▸ {state.title}" if index == 0 else state.title

    def _state_at(self, point: QPointF) -> int | None:
        return next((index for index in range(len(self._states)) if self.box(index).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (index := self._state_at(event.position())) is not None:
            self._dragged = (index, event.position())
            self.clicked.emit(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            self._dragged = (self._dragged[0], event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, None
        if dragged and (target := self._state_at(event.position())) not in (None, dragged[0]):
            self.connected.emit(dragged[0], target)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._state_at(event.position()) is None:
            self.add_asked.emit()

    def event(self, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent)):
            return super().event(event)
        index = self._state_at(QPointF(event.pos()))
        help = tr(
            "Click a state to edit it, and drag from one to another to add a transition. Double-click to add one."
        )
        QToolTip.showText(event.globalPos(), tooltip(help if index is None else describe(self._states[index])), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(theme.FIELD))
            self._paint_arrows(painter)
            for index in range(len(self._states)):
                self._paint_state(painter, index)

    def _paint_arrows(self, painter: QPainter) -> None:
        indices = {state.name: index for index, state in enumerate(self._states)}
        for index, state in enumerate(self._states):
            color = theme.ACCENT if index == self._chosen else theme.MUTED
            for target in {indices[name] for name in state.exits if name in indices} - {index}:
                _paint_arrow(painter, self.box(index), self.box(target), color)
        if self._dragged and self._dragged[0] < len(self._states):
            index, pointer = self._dragged
            if not self.box(index).contains(pointer):
                _paint_arrow(painter, self.box(index), QRectF(pointer, pointer), theme.TEXT)

    def _paint_state(self, painter: QPainter, index: int) -> None:
        state, box = self._states[index], self.box(index)
        edge = theme.ERROR if index in self._faulty else theme.ACCENT if index == self._chosen else theme.HOVER
        is_active = state.name == self.active
        painter.setPen(QPen(QColor(edge), 2 if index == self._chosen else 1))
        painter.setBrush(QColor(theme.GOOD if is_active else theme.RAISED))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor(theme.WINDOW if is_active else theme.TEXT))
        text = self.fontMetrics().elidedText(self._caption(index), Qt.TextElideMode.ElideRight, _WIDEST - 8)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        if state.phase:
            is_low = box.center().y() > self.height() * 0.8
            painter.setPen(QColor(theme.INHERITED))
            beside = box.translated(0, -18 if is_low else 19).adjusted(-20, 0, 20, 0)
            painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, f"♥ {state.phase} %")


def _paint_arrow(painter: QPainter, source: QRectF, target: QRectF, color: str) -> None:
    """It keeps to its right, so that a pair of opposite arrows shows as two."""
    line = QLineF(source.center(), target.center())
    if not line.length():
        return
    along = QPointF(line.dx(), line.dy()) / line.length()
    across = QPointF(-along.y(), along.x())
    start = source.center() + along * _to_edge(source, along) + across * 4
    tip = target.center() - along * _to_edge(target, along) + across * 4
    painter.setPen(QPen(QColor(color), 1.3))
    painter.setBrush(QColor(color))
    painter.drawLine(start, tip)
    back = tip - along * _HEAD
    painter.drawPolygon(QPolygonF([tip, back + across * _HEAD * 0.4, back - across * _HEAD * 0.4]))


def _to_edge(box: QRectF, direction: QPointF) -> float:
    """From its centre to just outside it."""
    sides = ((box.width(), direction.x()), (box.height(), direction.y()))
    return min(side / 2 / abs(share) for side, share in sides if share) + 3
