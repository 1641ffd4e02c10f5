"""A menu on screen. The arrows, Enter and Esc work all of it, and so do the pointer and a gamepad."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import with_opacity
from ofrenda.player.menu import Menu
from ofrenda.player.menu_layout import MenuLayout
from ofrenda.player.menu_painter import paint_menu
from ofrenda.player.screen import KeyEvent, PadEvent, PointerEvent, Screen
from ofrenda.player.scrolling import DragScroll
from ofrenda.player.window import Window
from ofrenda.theme.art import Art
from ofrenda.view import hud

_DIMMING = with_opacity("#0d0618", 0.66)
_PAD_KEYS = {"up": "Up", "down": "Down", "left": "Left", "right": "Right", "south": "Return"}
"""The key that each of a gamepad's buttons stands for."""


class MenuScreen(Screen):
    """Shows a menu over the dimmed game, or over scenery of its own, and works it by keys and pointer."""

    def __init__(self, menu: Menu, art: Art, window: Window, size: Vec2, *, is_over_game: bool) -> None:
        super().__init__()
        self.menu = menu
        self._art = art
        self._window = window
        self._is_over_game = is_over_game
        # An item is chosen when the pointer or Space comes up, and only if it also went down on that item.
        self._pressed_row: int | None = None
        self._is_space_down = False
        self._handle_grip: float | None = None
        """While the scroll bar is dragged: how far below the top of its handle it is held."""
        self._is_selecting_text = False
        self._press: PointerEvent | None = None
        """How the one pointer that works the menu went down."""
        self._drag: DragScroll | None = None
        self.resize(size)

    def resize(self, size: Vec2) -> None:
        super().resize(size)
        is_title = not (self._is_over_game or self.menu.on_back)
        self.layout = MenuLayout(self.menu, size, large_logo=is_title, has_logo=self._art.has_logo)
        self.layout.reveal(self.menu.row)

    @property
    def is_animating(self) -> bool:
        return self.menu.is_held_back or self._drag is not None

    def advance(self, seconds: float) -> None:
        self.menu.advance(seconds)
        if drag := self._drag:
            if drag.is_over:
                self._drag = None
            self.wheel(drag.advance(seconds))

    def paint(self, canvas: Canvas) -> None:
        if self._is_over_game:
            canvas.draw_rect(Rect(0, 0, *self.size), _DIMMING)
        else:
            hud.backdrop(canvas, self._art, Rect(0, 0, *self.size), "backdrop")
        paint_menu(canvas, self.menu, self.layout, self._art)

    # Keys

    @property
    def wants_text(self) -> bool:
        return self.menu.is_typing

    def claims(self, event: KeyEvent) -> bool:
        return self.menu.on_key is not None

    def key(self, event: KeyEvent) -> None:
        menu = self.menu
        if menu.on_key:
            if event.is_down and not event.is_repeat:
                menu.on_key(event.key)
        elif event.key == "Space" and not menu.is_typing:
            self._space(event)
        elif event.is_down:
            self._key_down(event)
            self.on_change()

    def _space(self, event: KeyEvent) -> None:
        if event.is_repeat or self.menu.holds_back:
            return
        was_down, self._is_space_down = self._is_space_down, event.is_down
        if was_down and not event.is_down:
            self.menu.selected.on_choose()

    def _key_down(self, event: KeyEvent) -> None:
        menu, layout, key = self.menu, self.layout, event.key
        self._is_space_down = False
        if key == "Tab":
            menu.tab(-1 if "shift" in event.modifiers else 1)
            layout.reveal(menu.row)
        elif menu.entry and menu.is_typing:
            menu.entry.key(event, self._window)
        elif key in ("Up", "Down") and not menu.is_held_back:
            menu.select(menu.row + (-1 if key == "Up" else 1))
            layout.reveal(menu.row)
        elif key in ("Left", "Right") and menu.selected.on_adjust:
            menu.selected.on_adjust(-1 if key == "Left" else 1)
        elif key in ("PgUp", "PgDown"):
            layout.scroll_to(layout.scroll + (-layout.list.height if key == "PgUp" else layout.list.height))
        elif key == "Return" and not event.is_repeat:
            menu.selected.on_choose()

    def text(self, typed: str) -> None:
        if self.menu.entry and self.menu.is_typing:
            self.menu.entry.insert(typed)
            self.on_change()

    def pad(self, event: PadEvent) -> None:
        menu = self.menu
        if not event.is_down:
            return
        if event.button == "east" and menu.on_back:
            menu.on_back()
        elif menu.is_typing and event.button in ("up", "down"):
            menu.tab(-1 if event.button == "up" else 1)
        elif event.button in _PAD_KEYS and not menu.is_held_back:
            self._key_down(KeyEvent(_PAD_KEYS[event.button], is_repeat=event.is_repeat))

    # The pointer

    def pointer(self, event: PointerEvent) -> None:
        if self._press and self._press.finger != event.finger:
            return
        if event.phase == "down":
            self._press = None if event.is_secondary else event
            self._pointer_down(event.point, secondary=event.is_secondary)
        elif event.phase == "move" and (self._press or event.finger is None):
            self._pointer_moved(event.point, dragging=self._press is not None)
        elif event.phase == "up":
            self._pointer_up(event.point)
        else:
            self.focus_lost()

    def _pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        menu, layout = self.menu, self.layout
        row = layout.row_at(point)
        was_gliding = self._drag and not self._drag.is_over
        self._drag = None
        if row is not None and menu.is_held_back:
            menu.restart_hold_back()
        elif secondary:
            return
        elif layout.max_scroll and layout.scroll_bar.contains(point):
            self._press_scroll_bar(point)
        elif layout.list.contains(point):
            self._drag = DragScroll(point.y) if layout.max_scroll else None
            self._pressed_row = None if was_gliding else row
            if row is not None:
                menu.select(row)
        elif menu.entry and layout.entry.contains(point):
            menu.is_typing = self._is_selecting_text = True
            menu.entry.move_caret(layout.entry_index_at(menu.entry, point.x))
        self.on_change()

    def _press_scroll_bar(self, point: Vec2) -> None:
        layout, handle = self.layout, self.layout.scroll_handle
        if handle.contains(point):
            self._handle_grip = point.y - handle.y
        else:
            layout.scroll_to(layout.scroll + (-layout.list.height if point.y < handle.y else layout.list.height))

    def _pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        menu, layout = self.menu, self.layout
        if dragging and self._handle_grip is not None:
            layout.drag_handle_to(point.y - self._handle_grip)
            self.on_change()
        elif dragging and self._is_selecting_text and menu.entry:
            menu.entry.move_caret(layout.entry_index_at(menu.entry, point.x), selecting=True)
            self.on_change()
        elif dragging and self._drag:
            self.wheel(self._drag.drag_to(point.y))
            if self._drag.has_moved:
                self._pressed_row = None
        elif not dragging:
            self._hover(point)

    def _hover(self, point: Vec2) -> None:
        menu, row = self.menu, self.layout.row_at(point)
        if row is None:
            self._window.set_cursor("text" if menu.entry and self.layout.entry.contains(point) else "arrow")
            return
        self._window.set_cursor("hand")
        if row != menu.row or menu.is_typing:
            menu.select(row)
            self.on_change()

    def _pointer_up(self, point: Vec2) -> None:
        pressed = self._pressed_row
        self.focus_lost()
        if pressed is not None and pressed == self.layout.row_at(point):
            item, value = self.menu.items[pressed], self.layout.value(pressed)
            if item.on_adjust and value.contains(point):
                item.on_adjust(-1 if point.x < value.center.x else 1)
            else:
                item.on_choose()

    def wheel(self, distance: float) -> None:
        self.layout.scroll_to(self.layout.scroll + distance)
        self.on_change()

    def focus_lost(self) -> None:
        self._pressed_row = self._handle_grip = self._press = None
        self._is_space_down = self._is_selecting_text = False
        if self._drag:
            self._drag.let_go()
