"""What a board's panel shows: its moves, score, stars and goals."""

from ofrenda.i18n import localize, tr
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.goal_art import goal_image
from ofrenda.kinds.board.view.track import HudState
from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda.scene.project import Project
from ofrenda.view.hud import ICON_PIXELS
from ofrenda.view.status_panel import Figure, GoalStatus, Note, Status

LOW_SECONDS = 10
_LOW_MOVES = 3


class BoardStatus:
    """Words the state of a board for its panel."""

    def __init__(self, title: str, rules: BoardRules, project: Project) -> None:
        self._title, self._rules = title, rules
        self._pictures = [goal_image(project, goal.picture, ICON_PIXELS) for goal in rules.goals]

    def at(self, shown: HudState, seconds_left: int | None) -> Status:
        """With `seconds_left`, the clock takes the place of the moves."""
        if seconds_left is None:
            limit = Figure(tr("Moves"), str(shown.moves_left), shown.moves_left <= _LOW_MOVES)
        else:
            limit = Figure(tr("Time"), format_ticks(seconds_left * TICKS_PER_SECOND), seconds_left <= LOW_SECONDS)
        goals = tuple(
            GoalStatus(picture, localize(goal.caption) or goal.title, reached, goal.target)
            for picture, goal, reached in zip(self._pictures, self._rules.goals, shown.goals, strict=True)
        )
        notes = () if goals else (Note(tr("Free play: no goal")),)
        figures = limit, Figure(tr("Score"), str(shown.score))
        return Status(self._title, figures, goals, notes, tuple(self._rules.star_scores), shown.score)
