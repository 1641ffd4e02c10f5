"""What a field's panel shows: those that apply of its shots, score, stars, goals, gems and row clock."""

from collections.abc import Iterator

from ofrenda.i18n import localize, tr
from ofrenda.kinds.bubbles.goals import colored_cells
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.view.animation import LOW_SHOTS, FieldAnimation
from ofrenda.view.hud import ICON_PIXELS
from ofrenda.view.status_panel import Figure, GoalStatus, Note, Status


class FieldStatus:
    """Words the state of a field for its panel. The gems are the last goal or, with no target, the last figure."""

    def __init__(self, node: BubbleField, animation: FieldAnimation) -> None:
        self._title, self._animation, self._level = node.display_title, animation, animation.level
        self._gems_title = node.gems_title
        self._pictures = [animation.bubbles.icon(goal.picture, ICON_PIXELS) for goal in self._level.goals]
        self._gem = animation.art.image("bubbles/star", ICON_PIXELS)

    def now(self) -> Status:
        stars, score = tuple(self._level.rules.scoring.stars), self._level.score
        return Status(self._title, tuple(self._figures()), tuple(self._goals()), tuple(self._notes()), stars, score)

    def goals(self) -> list[GoalStatus]:
        """For a menu. A field that asks for nothing else is to be cleared."""
        if goals := list(self._goals()):
            return goals
        picture = self._animation.art.image("bubbles/goal_clear", ICON_PIXELS)
        return [GoalStatus(picture, tr("Bubbles to clear"), 0, colored_cells(self._level.field).bit_count())]

    def _figures(self) -> Iterator[Figure]:
        level, rules = self._level, self._level.rules
        if level.shots_left is not None:
            yield Figure(tr("Shots"), str(level.shots_left), level.shots_left <= LOW_SHOTS)
        if rules.is_puzzle:
            yield Figure(tr("Score"), str(level.score))
        if rules.has_gems and not rules.gems.target:
            yield Figure(tr("Gems"), str(self._animation.gems_counted))

    def _goals(self) -> Iterator[GoalStatus]:
        level = self._level
        for picture, goal, reached in zip(self._pictures, level.goals, level.progress(), strict=True):
            yield GoalStatus(picture, localize(goal.caption) or goal.title, reached, goal.target)
        if level.rules.gems.target:
            title = localize(self._gems_title) or tr("Gems")
            yield GoalStatus(self._gem, title, self._animation.gems_counted, level.rules.gems.target)

    def _notes(self) -> Iterator[Note]:
        level, rules = self._level, self._level.rules
        if rules.has_gems and not rules.gems.target:
            yield Note(tr("Left to clear: {n}", n=colored_cells(level.field).bit_count()))
        if rules.row_ticks:
            share = round(max(0, level.next_row - level.clock) / rules.row_ticks * 200) / 200  # steps too small to see
            yield Note(tr("New row in {n} s", n=level.seconds_to_row), share)
        elif not rules.is_puzzle:
            yield Note(tr("No new rows"))
