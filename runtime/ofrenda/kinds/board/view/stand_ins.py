"""What is drawn for a blocker that has no picture: a shape that says how it sits, with its name and colour.

Lengths are in hundredths of a cell.
"""

from collections.abc import Callable

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, RadialGradient, Stroke, bold, brightened, halfway_to_white, with_opacity
from ofrenda.graphics.text import elided, text_width
from ofrenda.kinds.board.view.blocker_look import BlockerLook
from ofrenda.theme.palette import CREAM, INK
from ofrenda.view.hud import outlined_text

_OUTLINE = Stroke(INK, 3)
_SMALLEST_NAME = 21


def paint_stand_in(canvas: Canvas, look: BlockerLook, area: Rect) -> None:
    _SHAPES[look.sits](canvas, area, look.tint, look.title)


def initials(title: str) -> str:
    """`Ice block` is `IB`, and `Cookie` is `Co`, as is `Cookie (2×2)`."""
    words = title.replace("_", " ").split()
    words[1:] = [word for word in words[1:] if word[0].isalpha() or word.isdecimal()]
    return (words[0][0] + words[1][0]).upper() if len(words) > 1 else "".join(words)[:2].capitalize()


def _write_name(canvas: Canvas, center: Vec2, width: float, title: str) -> None:
    """The name, if it can be read in that `width`; else its initials."""
    size = min(38, 38 * width / max(1, text_width(title, bold(38))))
    if size >= _SMALLEST_NAME:
        outlined_text(canvas, center, title, size, CREAM)
    elif width > 100:
        outlined_text(canvas, center, elided(title, bold(_SMALLEST_NAME), width), _SMALLEST_NAME, CREAM)
    else:
        outlined_text(canvas, center, initials(title), 34, CREAM)


def _shading(area: Rect, color: Color) -> RadialGradient:
    light = area.top_left + Vec2(area.width * 0.38, area.height * 0.3)
    return RadialGradient(
        light, 0.8 * max(area.size), ((0, halfway_to_white(color)), (0.5, color), (1, brightened(color, 0.55)))
    )


def _corners(area: Rect) -> list[Vec2]:
    return [Vec2(x, y) for x in (area.x, area.right) for y in (area.y, area.bottom)]


def _block(canvas: Canvas, area: Rect, color: Color, title: str) -> None:
    canvas.draw_rect(area.grown(-5), _shading(area, color), _OUTLINE, radius=9)
    canvas.draw_rect(area.grown(-17), with_opacity(INK, 0.16), Stroke(brightened(color, 0.5), 2), radius=5)
    for corner in _corners(area.grown(-13)):
        canvas.draw_circle(corner, 3.2, CREAM, Stroke(INK, 1.5))
    _write_name(canvas, area.center, area.width * 0.74, title)


def _token(canvas: Canvas, area: Rect, color: Color, title: str) -> None:
    canvas.draw_ellipse(area.grown(-8), _shading(area, color), _OUTLINE)
    canvas.draw_ellipse(area.grown(-15), None, Stroke(with_opacity(CREAM, 0.8), 2.6, "dotted", "round"))
    _write_name(canvas, area.center, area.width - 32, title)


def _frame(canvas: Canvas, area: Rect, color: Color, title: str) -> None:
    """Braced at the corners and open in the middle, so that the piece shows."""
    inside = area.grown(-6)
    braces = []
    for corner in _corners(inside):
        across, down = (26 if corner.x == inside.x else -26), (26 if corner.y == inside.y else -26)
        braces.append((corner + Vec2(across, 0), corner + Vec2(0, down)))
    canvas.draw_rect(inside, with_opacity(color, 0.16), radius=10)
    for stroke in (Stroke(INK, 9, cap="round"), Stroke(color, 5.5, cap="round")):
        canvas.draw_lines(braces, stroke)
        canvas.draw_rect(inside, None, stroke, radius=10)
    tag = Rect.around((area.center.x, area.y + 15), 42, 26)
    canvas.draw_rect(tag, color, Stroke(INK, 2.5), radius=7)
    outlined_text(canvas, tag.center, initials(title), 20, CREAM)


def _mat(canvas: Canvas, area: Rect, color: Color, title: str) -> None:
    """Dark in the middle, where the piece lies."""
    stops = ((0, brightened(color, 0.16)), (0.55, brightened(color, 0.24)), (1, brightened(color, 0.7)))
    canvas.draw_rect(area.grown(-3.5), RadialGradient(area.center, 0.72 * max(area.size), stops), Stroke(color, 4), 8)
    outlined_text(canvas, Vec2(area.right - 15, area.bottom - 15), initials(title)[:1], 21, halfway_to_white(color))
    outlined_text(canvas, area.center, initials(title), 34, color)


def _gem(canvas: Canvas, area: Rect, color: Color, title: str) -> None:
    def cut(box: Rect, corner: float) -> list[Vec2]:
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        upper = [(left, top + corner), (left + corner, top), (right - corner, top), (right, top + corner)]
        return [Vec2(*point) for point in upper] + [Vec2(x, top + bottom - y) for x, y in reversed(upper)]

    outer, inner = cut(area.grown(-8), 24), cut(area.grown(-22), 15)
    facet = Stroke(halfway_to_white(color), 2)
    canvas.draw_polygon(outer, _shading(area, color))
    canvas.draw_lines(list(zip(outer, inner, strict=True)), facet)
    canvas.draw_polygon(inner, with_opacity(CREAM, 0.2), facet)
    canvas.draw_polygon(outer, None, _OUTLINE)
    _write_name(canvas, area.center, area.width - 34, title)


_SHAPES: dict[str, Callable[[Canvas, Rect, Color, str], None]] = {
    "cell": _block,
    "piece": _token,
    "over": _frame,
    "under": _mat,
    "buried": _gem,
}
