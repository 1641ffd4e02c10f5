"""The goals of a generated board, which follow from what is painted on it."""

from collections.abc import Collection, Iterator

from ofrenda.i18n import N_
from ofrenda.kinds.board.model.tokens import COLORS, OFFERING
from ofrenda.kinds.board.nodes.blocker_goals import BlockerGoal
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import CollectGoal, GoalNode, OfferingGoal, ScoreGoal, SpecialGoal
from ofrenda_editor.kinds.board.generate.sketch import Sketch

PAINTED, COLLECT, SPECIALS, SCORE = "painted", "collect", "specials", "score"
GOALS = {
    PAINTED: N_("What is painted"),
    COLLECT: N_("Collect pieces"),
    SPECIALS: N_("Fire specials"),
    SCORE: N_("Reach a score"),
}
MOST_GOALS = 3
_CHANCE_OF_MORE = 0.3


def draw_goals(sketch: Sketch, board: MatchBoard, allowed: Collection[str], *, is_brief: bool) -> list[GoalNode]:
    """A brief board, which could not otherwise last for its moves, gets a counted goal, even if none is allowed."""
    goals = list(_painted_goals(sketch))[:MOST_GOALS] if PAINTED in allowed else []
    counted = [name for name in (COLLECT, COLLECT, SPECIALS, SCORE) if name in allowed]
    is_brief = is_brief or any(kind.countdown for kind in sketch.blockers.values())
    wants_more = is_brief or (counted and sketch.rng.random() < _CHANCE_OF_MORE)
    if not goals or (wants_more and len(goals) < MOST_GOALS):
        goals += _counted_goals(sketch.rng.choice(counted or [COLLECT]), sketch, board, is_alone=not goals)
    return goals


def _painted_goals(sketch: Sketch) -> Iterator[GoalNode]:
    if (sketch.grid == OFFERING).any():
        yield OfferingGoal()
    kinds = sketch.blockers.values()
    buried = dict.fromkeys(kind.family or kind.id for kind in kinds if kind.sits == "buried")
    yield from (BlockerGoal(kind=name) for name in buried)
    for kind in kinds:
        if kind.is_for_spreading:
            bare = int(sketch.room("under").sum())
            yield BlockerGoal(kind=kind.id, count=max(1, round(bare * (0.7 + 0.25 * sketch.density))))
        elif kind.is_endless and kind.gift and kind.gift.amount and kind.gift.counts_for == kind.id:
            yield BlockerGoal(kind=kind.id, count=kind.gift.amount * 12)
        elif kind.can_be_removed and kind.sits != "buried" and not (buried and kind.sits == "under"):
            yield BlockerGoal(kind=kind.id)


def _counted_goals(name: str, sketch: Sketch, board: MatchBoard, *, is_alone: bool) -> list[GoalNode]:
    """The counts are a first guess, which playing corrects."""
    effort = (0.8 + 0.5 * sketch.density) * (5 / board.colors) ** 3
    if name == SCORE:
        return [ScoreGoal(score=100 * round(50 * effort))]
    if name == SPECIALS:
        return [SpecialGoal(count=round(7 * effort))]
    dealt = [color for color, weight in zip(COLORS[: board.colors], board.weights, strict=False) if weight]
    colors = sketch.rng.sample(dealt, min(len(dealt), sketch.rng.randint(2, 3) if is_alone else 1))
    return [CollectGoal(piece=color, count=5 * round(8 * effort)) for color in sorted(colors, key=COLORS.index)]
