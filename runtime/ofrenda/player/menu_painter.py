"""How a menu looks."""

from ofrenda.diagnostics import excerpt
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, Font, Stroke, with_opacity
from ofrenda.graphics.text import draw_line, text_width
from ofrenda.player.goal_tiles import paint_goal_tile
from ofrenda.player.menu import Menu, MenuItem
from ofrenda.player.menu_layout import MenuLayout, TextBlock, line_height
from ofrenda.player.text_entry import TextEntry
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud


def paint_menu(canvas: Canvas, menu: Menu, layout: MenuLayout, art: Art) -> None:
    _paint_box(
        canvas, layout.card, with_opacity(skin().panel, 0.96), Stroke(skin().accent, layout.border), layout.px(20)
    )
    _paint_logo(canvas, layout.logo, menu.stars, art)
    _paint_text(canvas, layout.heading, skin().accent)
    _paint_text(canvas, layout.text, skin().text)
    for goal, place in zip(menu.goals, layout.goals, strict=True):
        paint_goal_tile(canvas, art, place, goal, layout.scale)
    if menu.entry:
        _paint_entry(canvas, menu.entry, layout, has_caret=menu.is_typing)
    with canvas.saved():
        canvas.clip(layout.list)
        for row in layout.visible_rows():
            paint = _paint_link if menu.items[row].is_link else _paint_item
            paint(canvas, menu.items[row], row, layout, is_selected=row == menu.row and not menu.is_typing)
    if layout.max_scroll:
        canvas.draw_rect(layout.scroll_handle.adjusted(layout.px(5), 0, 0, 0), skin().trim, radius=layout.px(3))


def _paint_box(canvas: Canvas, area: Rect, fill: Color, border: Stroke, radius: float) -> None:
    """With its border inside `area`."""
    canvas.draw_rect(area.grown(-border.width / 2), fill, border, radius - border.width / 2)


def _paint_logo(canvas: Canvas, area: Rect, stars: int | None, art: Art) -> None:
    names = ["logo"] if stars is None else ["hud/star" if index < stars else "hud/star_empty" for index in range(3)]
    if not (side := round(min(area.height, area.width / len(names)))):
        return
    left = round(area.center.x - len(names) * side / 2)
    for index, name in enumerate(names):  # at twice the size, for a dense screen
        canvas.draw_image(art.image(name, 2 * side), Rect(left + index * side, area.y, side, side))


def _paint_text(canvas: Canvas, block: TextBlock, color: Color) -> None:
    area, height = block.area, line_height(block.font)
    for index, line in enumerate(block.lines):
        draw_line(canvas, Rect(area.x, area.y + index * height, area.width, height), line, block.font, color)


def _paint_entry(canvas: Canvas, entry: TextEntry, layout: MenuLayout, *, has_caret: bool) -> None:
    _paint_box(canvas, layout.entry, skin().panel, Stroke(skin().trim, layout.border), layout.px(12))
    line = Rect.around(layout.entry_text.center, layout.entry_text.width, line_height(layout.text_font))
    with canvas.saved():
        canvas.clip(line)
        if has_caret:
            start, end = (layout.entry_x(entry, index) for index in entry.selection)
            canvas.draw_rect(line._replace(x=start, width=end - start), skin().trim)
            canvas.draw_rect(line._replace(x=int(layout.entry_x(entry, entry.caret)), width=1), skin().text)
        draw_line(canvas, line._replace(x=layout.entry_x(entry, 0)), entry.text, layout.text_font, skin().text, "left")


def _paint_link(canvas: Canvas, item: MenuItem, row: int, layout: MenuLayout, *, is_selected: bool) -> None:
    area, font = layout.item(row), Font(layout.px(13), is_bold=is_selected)
    color = skin().accent if is_selected else skin().muted
    draw_line(canvas, area, item.text, font, color)
    underline = Rect.around(area.center + Vec2(0, font.size * 0.7), text_width(item.text, font), layout.px(1))
    canvas.draw_rect(underline, color)


def _paint_item(canvas: Canvas, item: MenuItem, row: int, layout: MenuLayout, *, is_selected: bool) -> None:
    area = layout.item(row)
    text = excerpt(" ".join(item.text.split()), 80)
    color = skin().on_accent if is_selected else skin().text
    canvas.draw_rect(area, skin().accent if is_selected else skin().button, radius=layout.px(12))
    if not item.value:
        words = area.adjusted(layout.px(8), 4, -layout.px(8), -4)
        hud.paragraph(canvas, words, text, layout.item_font.size, color, "center", is_centred=True)
        return
    value = layout.value(row)
    before_value = Rect.from_edges(area.x + layout.px(16), area.y + 4, value.x, area.bottom - 4)
    hud.paragraph(canvas, before_value, text, layout.item_font.size, color, is_centred=True)
    size, color = layout.item_font.size, skin().on_accent if is_selected else skin().accent
    inset = size * (1.7 if item.on_adjust else 0.5)
    hud.label(canvas, value.adjusted(inset, 0, -inset, 0), item.value, size, color)
    if item.on_adjust:
        for side in (-1, 1):
            tip = value.center + Vec2(side * (value.width / 2 - size * 0.7), 0)
            canvas.draw_polygon([tip, *(tip + Vec2(-side * size * 0.6, dy * size * 0.45) for dy in (-1, 1))], color)
