"""A conversation on screen."""

from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import bold
from ofrenda.graphics.text import paragraph_size
from ofrenda.i18n import localize, tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.nodes.dialogue import Reply
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.view.touch_buttons import ON_SCREEN
from ofrenda.kinds.world.view.widgets import Page, Target, frame, page_button, pressing, steps
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import with_key_names
from ofrenda.view.hud import MARGIN, TARGET

_WIDTH = 860
_PADDING, _NAME = 14, 30
_PITCH = TARGET + 4
_PRICES_SHOWN, _REPLIES_SHOWN = 4, 6


def paint_talk(canvas: Canvas, art: Art, area: Rect, level: WorldLevel, targets: list[Target]) -> float:
    """Returns the top of its panel. In a narrow window the words go under the speaker's picture."""
    talk = level.talk
    assert talk.line
    text, replies, speaker = with_key_names(localize(talk.line.text), ON_SCREEN), talk.replies(level), talk.line.speaker
    size, face = (16, 56) if hud.is_small(area) else (20, 104)
    width, bottom = min(_WIDTH, area.width - 2 * MARGIN), hud.prompt_strip(area).y - 4
    indent, head = (0, face + 6) if hud.is_portrait(area) and speaker else (face + _PADDING, _NAME)
    text_width, room = width - 2 * _PADDING - indent, bottom - area.y - MARGIN - 2 * _PADDING - head
    wanted = paragraph_size(text, bold(size), text_width).y + MARGIN
    text_height = min(max(wanted, face - head), room - _PITCH * min(len(replies), 2))
    cursor = talk.cursor % max(len(replies), 1)
    rows = min(len(replies), _REPLIES_SHOWN, int((room - text_height) / _PITCH + 0.01))
    page = Page.of(len(replies), cursor, rows)
    height = 2 * _PADDING + head + text_height + _PITCH * rows
    box = Rect(area.center.x - width / 2, bottom - height, width, height)
    hud.panel(canvas, box, is_solid=True)
    inner = box.grown(-_PADDING)
    if speaker:
        hud.picture(canvas, art, Rect(inner.x, inner.y, face, face), speaker.picture_in(level.progress, level.project))
        name = Rect.from_edges(inner.x + face + _PADDING, inner.y - 3, inner.right, inner.y + head - 3)
        hud.label(canvas, name, speaker.display_title, size - 1, skin().accent, "left")
    words = Rect(inner.x + indent, inner.y + head, text_width, text_height)
    hud.paragraph(canvas, words.adjusted(0, 0, 0, 1 - MARGIN), text, size)

    def move_to(index: int, *then: str) -> list[str]:
        return [*steps(index - cursor, "up", "down"), *then]

    if not any(reply.can_be_said(level) for reply in replies):
        targets.append(Target(area, pressing("interact"), is_lit=False))
        tip = Vec2(box.right - 20, box.bottom - 8)
        canvas.draw_polygon([tip, tip - (7, 9), tip - (-7, 9)], skin().accent)
    row_width = words.width - _PITCH if page.number else words.width
    for place, index in enumerate(page.shown):
        row = Rect(words.x, words.bottom + _PITCH * place, row_width, TARGET)
        frame(canvas, row, chosen=index == cursor)
        _paint_reply(canvas, art, row, replies[index], level.party, size - 2)
        targets.append(Target(row, partial(move_to, index, "interact")))
    if page.number:
        button = Rect(inner.right - TARGET, words.bottom + _PITCH * (rows - 1), TARGET, TARGET)
        page_button(canvas, button, page, Vec2(0, 1))
        targets.append(Target(button, partial(move_to, page.next_start)))
    return box.y


def _paint_reply(canvas: Canvas, art: Art, row: Rect, reply: Reply, party: Party, size: int) -> None:
    """With what it requires and takes at the right."""
    words, missing, right = with_key_names(localize(reply.text), ON_SCREEN), reply.missing(party), row.right - 7
    for gift in map(Gift.parse, [*filter(None, [reply.requires]), *reply.takes][:_PRICES_SHOWN]):
        right -= 27
        hud.picture(canvas, art, Rect(right, row.center.y - 13.5, 27, 27), gift.picture(party.project))
        if gift.is_counter:
            width = hud.label_width(str(gift.amount), size) + 10
            right -= width
            hud.label(canvas, Rect(right, row.y, width, row.height), str(gift.amount), size, skin().accent)
    if missing:
        words += f" ({tr('You need: {item}', item=Gift.parse(missing).title(party.project))})"
    place = Rect(row.x + 12, row.y, right - row.x - 18, row.height)
    hud.paragraph(canvas, place, words, size, skin().dim if missing else skin().text, is_centred=True)
