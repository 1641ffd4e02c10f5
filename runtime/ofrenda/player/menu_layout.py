"""Where the parts of a menu lie in a window."""

import math
from typing import NamedTuple

from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Font
from ofrenda.graphics.text import font_metrics, text_width, wrapped
from ofrenda.player.goal_tiles import TILE_HEIGHT, TileGrid
from ofrenda.player.menu import Menu
from ofrenda.player.text_entry import TextEntry
from ofrenda.view.hud import TARGET, hud_scale

_TWO_PANES_BELOW = 520
"""In a landscape window that is lower than this, the list goes beside the rest."""
_WINDOW_MARGIN = Vec2(8, 10)
_LIST_PADDING = 4
_SHORTEST_LIST = 76
_SHORTEST_HANDLE = 24


Lines = tuple[str, ...]


class TextBlock(NamedTuple):
    """Lines of text, which share the height of an area equally."""

    lines: Lines
    font: Font
    area: Rect


def line_height(font: Font) -> int:
    return math.ceil(font_metrics(font).height)


class MenuLayout:
    """A card in the window's middle: the logo, the heading, the text, goals or an entry, and a list that scrolls."""

    def __init__(self, menu: Menu, window: Vec2, *, large_logo: bool, has_logo: bool) -> None:
        self.scale = hud_scale(window)
        self._count = len(menu.items)
        self.scroll = 0.0
        """How far the list is scrolled down."""
        self.text_font, self.item_font = Font(self.px(17), is_bold=False), Font(self.px(17))
        self.border = self.px(2)
        self._row_height = self.px(TARGET)
        self._row_step = self._row_height + self.px(5)
        self._content_height = _LIST_PADDING + self._count * self._row_step - self.px(5)
        self._gap = self.px(10)

        has_two_panes = window.x > window.y and window.y < self.px(_TWO_PANES_BELOW)
        is_small = has_two_panes or window.x < self.px(480)
        padding = self.border + self.px(12 if is_small else 28)
        width = min(self.px(760 if has_two_panes else 520), window.x - 2 * _WINDOW_MARGIN.x)
        room = Vec2(width, window.y - 2 * _WINDOW_MARGIN.y) - (2 * padding, 2 * padding)
        shortest_list = min(self.px(_SHORTEST_LIST), self._content_height)
        heading_font = Font(self.px(26 if is_small else 32))
        shows_logo = (has_logo and not menu.goals) or menu.stars is not None
        logo_height = self.px(150 if large_logo else 64 if is_small else 84) if shows_logo else 0
        if has_two_panes:
            head_room = Vec2(room.x * 0.46 - padding / 2, room.y)
            self.text_font = Font(self.px(15), is_bold=False)
        else:
            head_room = room - (0, shortest_list + self._gap)
        heading, text, tiles, heights = self._head(menu, head_room, heading_font, logo_height)
        head_height = self._stacked(*heights) - self._gap
        list_offset = Vec2(head_room.x + padding, 0) if has_two_panes else Vec2(0, head_height + self._gap)
        list_size = Vec2(room.x - list_offset.x, self._list_height(max(shortest_list, room.y - list_offset.y)))

        height = max(head_height, list_offset.y + list_size.y)
        self.card = Rect((window.x - width) // 2, (window.y - height) // 2 - padding, width, height + 2 * padding)
        corner = self.card.top_left + Vec2(padding, padding)
        top = corner.y + ((height - head_height) // 2 if has_two_panes else 0)
        self.logo, heading_area, text_area, goals_area, self.entry = (
            Rect(corner.x, top + self._stacked(*heights[:index]), head_room.x, part)
            for index, part in enumerate(heights)
        )
        self.list = Rect(corner.x + list_offset.x, corner.y + list_offset.y, *list_size)
        if has_two_panes:
            self.list = self.list.translated((0, (height - list_size.y) // 2))
        self.heading = TextBlock(heading, heading_font, heading_area)
        self.text = TextBlock(text, self.text_font, text_area)
        self.goals = tiles.places(goals_area)

    def _stacked(self, *heights: float) -> float:
        return sum(height + self._gap for height in heights if height)

    def _head(
        self, menu: Menu, room: Vec2, font: Font, logo: float
    ) -> tuple[Lines, Lines, TileGrid, tuple[float, ...]]:
        """The heading's lines, the text's, and the goals; and the heights of the logo, those three and the entry."""
        entry = self._row_height + 2 * self.border if menu.entry else 0
        heading = wrapped(menu.heading, font, room.x)
        heading_height = len(heading) * line_height(font)
        left = room.y - self._stacked(heading_height, entry)
        text = self._text_within(menu.text, Vec2(room.x, left - (self.px(TILE_HEIGHT) if menu.goals else 0)))
        text_height = len(text) * line_height(self.text_font)
        left -= self._stacked(text_height)
        tiles = TileGrid.within(Vec2(room.x, left), len(menu.goals), self.scale)
        logo = min(logo, left - self._stacked(tiles.height))
        return (
            heading,
            text,
            tiles,
            (logo if logo >= self.px(40) else 0, heading_height, text_height, tiles.height, entry),
        )

    def _list_height(self, room: float) -> float:
        """A list that does not fit ends halfway down a row, which shows that it goes on."""
        if room >= self._content_height:
            return self._content_height
        return room - (room - _LIST_PADDING - self._row_height // 2) % self._row_step

    def px(self, length: float) -> int:
        """A length at this window's scale."""
        return round(length * self.scale)

    def _text_within(self, text: str, room: Vec2) -> Lines:
        """Its lines, cut short where they would push the items out of the window."""
        lines = wrapped(text, self.text_font, room.x) if text else ()
        most = max(1, int(room.y // line_height(self.text_font)))
        return lines if len(lines) <= most else (*lines[: most - 1], "…")

    # The list

    @property
    def max_scroll(self) -> float:
        return self._content_height - self.list.height

    def scroll_to(self, scroll: float) -> None:
        self.scroll = min(max(scroll, 0), self.max_scroll)

    def reveal(self, row: int) -> None:
        """Scroll no further than it takes to show all of that item."""
        item = self.item(row)
        self.scroll_to(
            self.scroll + min(0, item.y - _LIST_PADDING - self.list.y) + max(0, item.bottom - self.list.bottom)
        )

    def item(self, row: int) -> Rect:
        top = self.list.y + _LIST_PADDING + row * self._row_step - round(self.scroll)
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
        return item.adjusted(item.width - 3.3 * item.height, 0, 0, 0)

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
