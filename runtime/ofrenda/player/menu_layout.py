"""Where the parts of a menu lie in a window."""

import math
from typing import NamedTuple

from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Font
from ofrenda.graphics.text import font_metrics, text_width, wrapped
from ofrenda.player.menu import Menu
from ofrenda.player.text_entry import TextEntry
from ofrenda.view.hud import hud_scale

_SMALLEST_SCALE = 0.7
_WINDOW_MARGIN = Vec2(8, 12)
_LIST_PADDING = 4
_SHORTEST_LIST = 60
_SHORTEST_HANDLE = 24


class TextBlock(NamedTuple):
    """Lines of text, which share the height of an area equally."""

    lines: tuple[str, ...]
    font: Font
    area: Rect


def line_height(font: Font) -> int:
    return math.ceil(font_metrics(font).height)


class MenuLayout:
    """A card in the middle of the window: the logo, the heading, the text, the entry, and a list that scrolls."""

    def __init__(self, menu: Menu, window: Vec2, *, large_logo: bool) -> None:
        self._scale = max(_SMALLEST_SCALE, hud_scale(window))
        self._count = len(menu.items)
        self.scroll = 0.0
        """How far the list is scrolled down."""
        self.text_font, self.item_font = Font(self.px(17), is_bold=False), Font(self.px(17))
        self.border = self.px(2)
        self._row_height = line_height(self.item_font) + 2 * self.px(10)
        self._row_step = self._row_height + self.px(7)
        self._content_height = _LIST_PADDING + self._count * self._row_step - self.px(7)

        width = min(self.px(520), window.x - 2 * _WINDOW_MARGIN.x)
        inner_width, gap = width - 2 * (self.border + self.px(32)), self.px(10)
        above, below = self.border + self.px(22), self.border + self.px(26)
        logo_height = self.px(150 if large_logo else 84)
        entry_height = self._row_height + 2 * self.border + 2 if menu.entry else 0
        heading_font = Font(self.px(32))
        heading = wrapped(menu.heading, heading_font, inner_width)
        heading_height = len(heading) * line_height(heading_font)

        def with_gaps(*heights: float) -> float:
            return sum(height + gap for height in heights if height)

        room = window.y - 2 * _WINDOW_MARGIN.y - above - below - with_gaps(logo_height, heading_height, entry_height)
        shortest_list = min(_SHORTEST_LIST, self._content_height)
        text = self._text_within(menu.text, Vec2(inner_width, room - shortest_list - gap))
        text_height = len(text) * line_height(self.text_font)
        list_height = min(self._content_height, max(shortest_list, room - with_gaps(text_height)))

        heights = (logo_height, heading_height, text_height, entry_height, list_height)
        height = above + with_gaps(*heights) - gap + below
        self.card = Rect((window.x - width) // 2, (window.y - height) // 2, width, height)
        left = self.card.x + (width - inner_width) / 2
        self.logo, heading_area, text_area, self.entry, self.list = (
            Rect(left, self.card.y + above + with_gaps(*heights[:index]), inner_width, part)
            for index, part in enumerate(heights)
        )
        self.heading = TextBlock(heading, heading_font, heading_area)
        self.text = TextBlock(text, self.text_font, text_area)

    def px(self, length: float) -> int:
        """A length at this window's scale."""
        return round(length * self._scale)

    def _text_within(self, text: str, room: Vec2) -> tuple[str, ...]:
        """Its lines, cut short where they would push the items out of the window."""
        lines = wrapped(text, self.text_font, room.x) if text else ()
        most = max(1, int(room.y // line_height(self.text_font)))
        return lines if len(lines) <= most else (*lines[: most - 1], "…")

    # The list

    @property
    def max_scroll(self) -> float:
        return self._content_height - self.list.height

    def scroll_to(self, scroll: float) -> None:
        self.scroll = min(max(round(scroll), 0), self.max_scroll)

    def reveal(self, row: int) -> None:
        """Scroll no further than it takes to show all of that item."""
        item = self.item(row)
        self.scroll_to(
            self.scroll + min(0, item.y - _LIST_PADDING - self.list.y) + max(0, item.bottom - self.list.bottom)
        )

    def item(self, row: int) -> Rect:
        top = self.list.y + _LIST_PADDING + row * self._row_step - self.scroll
        return Rect(self.list.x, top, self.list.width - self.scroll_bar.width, self._row_height)

    def visible_rows(self) -> range:
        last = int((self.scroll + self.list.height) // self._row_step)
        return range(int(self.scroll // self._row_step), min(last + 1, self._count))

    def row_at(self, point: Vec2) -> int | None:
        if not self.list.contains(point):
            return None
        return next((row for row in self.visible_rows() if self.item(row).contains(point)), None)

    def value(self, row: int) -> Rect:
        """Where an item shows its value."""
        item = self.item(row)
        return Rect(item.right - 3.8 * item.height, item.y, 3.6 * item.height, item.height)

    @property
    def scroll_bar(self) -> Rect:
        """It has no width if the whole list fits."""
        width = self.px(12) if self.max_scroll else 0
        return Rect(self.list.right - width, self.list.y, width, self.list.height)

    @property
    def scroll_handle(self) -> Rect:
        bar = self.scroll_bar
        height = max(_SHORTEST_HANDLE, bar.height * bar.height / self._content_height)
        share = self.scroll / self.max_scroll if self.max_scroll else 0
        return Rect(bar.x, bar.y + share * (bar.height - height), bar.width, height)

    def drag_handle_to(self, top: float) -> None:
        bar = self.scroll_bar
        self.scroll_to(self.max_scroll * (top - bar.y) / max(1, bar.height - self.scroll_handle.height))

    # The entry

    @property
    def entry_text(self) -> Rect:
        inset = self.border + self.px(16) + 2
        return self.entry.adjusted(inset, 0, -inset, 0)

    def entry_x(self, entry: TextEntry, index: int) -> float:
        """Where the character at `index` begins. A long text is moved left, to keep the caret in view."""
        hidden = max(0, text_width(entry.text[: entry.caret], self.text_font) - self.entry_text.width + 1)
        return self.entry_text.x - hidden + text_width(entry.text[:index], self.text_font)

    def entry_index_at(self, entry: TextEntry, x: float) -> int:
        return min(range(len(entry.text) + 1), key=lambda index: abs(self.entry_x(entry, index) - x))
