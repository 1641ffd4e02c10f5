"""From the pointer and the keys to a board's inputs. The player and Try mode share it."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.i18n import tr
from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.rules.booster_targets import booster_area
from ofrenda.kinds.board.rules.inputs import Boost, Swap, Tap
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.kinds.board.rules.tutorial import booster_lesson
from ofrenda.kinds.board.view.booster_art import extension_text
from ofrenda.kinds.board.view.booster_bar import BoosterBar
from ofrenda.kinds.board.view.gesture import SwapGesture, mark_cell
from ofrenda.kinds.board.view.pieces import cell_at, square
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.palette import MARIGOLD
from ofrenda.view.bindings import key_name
from ofrenda.view.devices import HAND

BoardInput = Swap | Tap | Boost


def confirm_name() -> str:
    """Both buttons choose what is under the cursor. This is the handier one."""
    return key_name("interact" if HAND.device == "pad" else "attack")


class BoardControls:
    """What the player has picked up or is pointing at. Its methods return the input that is complete, if any."""

    def __init__(self, level: BoardLevel) -> None:
        self.bar = BoosterBar(level)
        self.gesture = SwapGesture()
        self.chosen: BoosterRow | None = None
        """The booster that waits for its cells."""
        self.focused: BoosterRow | None = None
        """The booster under the pointer, or under the keyboard's cursor."""
        self.cursor: Cell | None = None
        """The keyboard's cell. The cursor is on the bar instead while a booster is focused."""
        self._hovered: Cell | None = None

    def cancel(self) -> None:
        self.gesture.held = self.chosen = None

    def caption(self, level: BoardLevel) -> str:
        """What can be done with the booster or the special at hand, or which booster the tutorial asks for."""
        if booster := self.chosen:
            if booster.cells_needed == 2:
                return tr("{booster}: swap two neighbours, or choose it again to put it back", booster=booster.title)
            return tr("{booster}: choose a cell, or choose it again to put it back", booster=booster.title)
        if self.focused and self.focused.action == "extend":
            return f"{self.focused.title}: {extension_text(self.focused, is_timed=bool(level.engine.rules.time_limit))}"
        if self.focused:
            return self.focused.title
        if lesson := booster_lesson(level.engine):
            return tr("Choose the booster that glows: {booster}", booster=lesson.booster.title)
        cell, geometry = self.cursor or self._hovered, level.engine.board.geometry
        if cell and geometry.contains(cell) and geometry.bit(cell) & level.engine.taps:
            if self.cursor:
                return tr("Press {key} twice to fire this special, for a move", key=confirm_name())
            if HAND.device == "touch":
                return tr("Tap to fire this special, for a move")
            return tr("Click to fire this special, for a move")
        return ""

    # The pointer

    def press(self, point: Vec2, level: BoardLevel) -> BoardInput | None:
        self.cursor = None
        self.hover(point)
        if self.focused:
            return self._choose_booster(self.focused, level)
        return self._choose_cell(cell_at(point), level)

    def hover(self, point: Vec2) -> None:
        self._hovered = cell_at(point)
        if self.cursor is None:
            self.focused = self.bar.booster_at(point)

    def leave(self) -> None:
        """The pointer is over nothing, as a finger is once it has been lifted."""
        self._hovered = self.focused = None

    def drag(self, point: Vec2, level: BoardLevel) -> BoardInput | None:
        return self._swap(self.gesture.drag(point, level.engine.board))

    def release(self, level: BoardLevel) -> BoardInput | None:
        """A press that has not become a drag is a tap."""
        return self._tap(level) if self.cursor is None else None

    # The keyboard

    def step(self, direction: str, level: BoardLevel) -> BoardInput | None:
        """Move the cursor, and the piece that is held with it. Past the board's edge is the bar."""
        assert self.cursor
        (dx, dy), boosters = DIRECTIONS[direction], self.bar.boosters
        cell = self.cursor[0] + dx, self.cursor[1] + dy
        if self.focused:
            index = boosters.index(self.focused) + dx
            leaves = dy < 0 or (index < 0 and self.bar.is_beside)
            self.focused = None if leaves else boosters[index % len(boosters)]
        elif level.engine.board.geometry.contains(cell):
            self.cursor = cell
            if self.gesture.held:
                return self._choose_cell(cell, level)
        elif boosters and (dy > 0 or (dx > 0 and self.bar.is_beside)):
            self.gesture.held, self.focused = None, self.chosen or boosters[0]
        return None

    def confirm(self, level: BoardLevel) -> BoardInput | None:
        """Choose what is under the cursor. On a special that is held already, that is a tap."""
        assert self.cursor
        if booster := self.focused:
            action = self._choose_booster(booster, level)
            if self.chosen:
                self.focused = None
            return action
        if self.cursor == self.gesture.held and (tap := self._tap(level)):
            return tap
        return self._choose_cell(self.cursor, level)

    # Both

    def _choose_booster(self, booster: BoosterRow, level: BoardLevel) -> Boost | None:
        was_chosen = booster is self.chosen
        self.cancel()
        if was_chosen:
            return None
        if booster.cells_needed and level.may_choose(booster):
            self.chosen = booster
            return None
        return Boost(booster.id)  # the level refuses one that may not be chosen, and that is heard

    def _choose_cell(self, cell: Cell, level: BoardLevel) -> BoardInput | None:
        board = level.engine.board
        if self.chosen and self.chosen.cells_needed == 1:
            booster, self.chosen = self.chosen, None
            return Boost(booster.id, (cell,)) if board.geometry.contains(cell) else None
        return self._swap(self.gesture.choose(cell, board))

    def _swap(self, swap: Swap | None) -> Swap | Boost | None:
        if swap and self.chosen:
            booster, self.chosen = self.chosen, None
            return Boost(booster.id, (swap.start, swap.end))
        return swap

    def _tap(self, level: BoardLevel) -> Tap | None:
        held, engine = self.gesture.held, level.engine
        if self.chosen or not held or not engine.board.geometry.bit(held) & engine.taps:
            return None
        self.gesture.held = None
        return Tap(held)

    def paint(self, canvas: Canvas, art: Art, level: BoardLevel, time: float) -> None:
        self._paint_aim(canvas, level)
        self.gesture.paint(canvas)
        if self.cursor and not self.focused:
            mark_cell(canvas, self.cursor, filled=False)
        self.bar.paint(canvas, art, level, time, self.chosen, self.focused)

    def _paint_aim(self, canvas: Canvas, level: BoardLevel) -> None:
        """Shade the cells that the chosen booster would act on."""
        board, cell = level.engine.board, self.cursor or self._hovered
        if not (self.chosen and cell and not self.focused and board.geometry.contains(cell)):
            return
        cells = board.geometry.bit(cell) & board.geometry.cells
        if cells and self.chosen.action == "hit":
            cells = booster_area(self.chosen, board, cells)
        for each in board.geometry.cells_of(cells):
            canvas.draw_rect(square(each).grown(-2), with_opacity(MARIGOLD, 0.4), radius=8)
