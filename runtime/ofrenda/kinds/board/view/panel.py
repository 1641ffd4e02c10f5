"""The panel beside a board: its moves, score, stars and goals."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.i18n import language, tr
from ofrenda.kinds.board.rules.goals import Goal
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.goal_art import goal_image
from ofrenda.kinds.board.view.track import HudState
from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, LAVENDER, MARIGOLD, PINK
from ofrenda.view import hud

LOW_SECONDS = 10
_LOW_MOVES = 3
_HEAD, _STARS, _GOAL, _ALL_GOALS = 192, 44, 56, 224


class StatusPanel:
    """The panel beside a board. It is drawn again only when what it shows has changed."""

    def __init__(self, title: str, rules: BoardRules, project: Project) -> None:
        self._title, self._rules, self._project = title, rules, project
        stars = _STARS if any(rules.star_scores) else 0
        self.height = _HEAD + stars + min(_GOAL * max(1, len(rules.goals)), _ALL_GOALS) + 8
        self._cache = CachedDrawing()

    def paint(self, canvas: Canvas, area: Rect, hud_state: HudState, seconds_left: int | None = None) -> None:
        """With `seconds_left`, the clock takes the place of the moves."""

        def draw(own: Canvas) -> None:
            _paint(own, self._project, area, self._title, self._rules, hud_state)
            _paint_limit(own, area, hud_state.moves_left, seconds_left)

        self._cache.paint(canvas, area.grown(1), draw, (hud_state, seconds_left, language()))


def _paint(canvas: Canvas, project: Project, area: Rect, title: str, rules: BoardRules, hud_state: HudState) -> None:
    hud.panel(canvas, area)
    x, y, width = area.x + 18, area.y, area.width - 36
    hud.label(canvas, Rect(x, y + 10, width, 34), title, 21, MARIGOLD)
    hud.label(canvas, Rect(x, y + 126, width, 20), tr("Score"), 15, LAVENDER)
    hud.label(canvas, Rect(x, y + 144, width, 38), str(hud_state.score), 30)
    y += _HEAD
    if any(rules.star_scores):
        hud.star_bar(canvas, Art.of(project), Rect(x, y - 4, width, 34), rules.star_scores, hud_state.score)
        y += _STARS
    if not rules.goals:
        hud.label(canvas, Rect(x, y, width, 44), tr("Free play: no goal"), 16, LAVENDER)
    step = min(_GOAL, _ALL_GOALS / max(len(rules.goals), 1))
    for index, (goal, progress) in enumerate(zip(rules.goals, hud_state.goals, strict=True)):
        _paint_goal(canvas, project, Rect(x, y + step * index, width, step * 0.86), goal, progress)


def _paint_limit(canvas: Canvas, area: Rect, moves_left: int, seconds_left: int | None) -> None:
    if seconds_left is None:
        heading, text, is_low = tr("Moves"), str(moves_left), moves_left <= _LOW_MOVES
    else:
        heading, text, is_low = tr("Time"), format_ticks(seconds_left * TICKS_PER_SECOND), seconds_left <= LOW_SECONDS
    x, width = area.x + 18, area.width - 36
    hud.label(canvas, Rect(x, area.y + 46, width, 20), heading, 15, LAVENDER)
    hud.label(canvas, Rect(x, area.y + 62, width, 62), text, 52, PINK if is_low else CREAM)


def _paint_goal(canvas: Canvas, project: Project, area: Rect, goal: Goal, progress: int) -> None:
    side = area.height
    canvas.draw_image(goal_image(project, goal.picture, hud.ICON_PIXELS), Rect(area.x, area.y, side, side))
    hud.goal_progress(canvas, area, goal.title, progress, goal.target)
