"""A project's difficulty curve, against the one that its designer wants."""

from typing import Literal

from ofrenda.rules.level import LevelNode, RatedLevelNode
from ofrenda_editor.analysis.playtest.results import Estimate

TOLERANCE = 0.15

Verdict = Literal["spike", "dip", ""]


def target_curve(first: float, last: float, levels: int) -> list[float]:
    return [first + (last - first) * index / max(levels - 1, 1) for index in range(levels)]


def own_target(node: LevelNode) -> float | None:
    """The win rate that a level asks for, in place of the curve's."""
    return node.target_win_rate / 100 if isinstance(node, RatedLevelNode) and node.target_win_rate else None


def verdict(estimate: Estimate, target: float) -> Verdict:
    """A spike is surely much harder than its target, and a dip surely much easier."""
    low, high = estimate.interval
    if high < target - TOLERANCE:
        return "spike"
    if low > target + TOLERANCE:
        return "dip"
    return ""
