"""A project's difficulty curve, against the one that its designer wants."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ofrenda.rules.level import LevelNode, RatedLevelNode
from ofrenda.scene.project import Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.analysis.playtest.results import Estimate

TOLERANCE = 0.15
USUAL_TARGET = 0.5
"""For a level that is on no curve."""

Verdict = Literal["spike", "dip", ""]


def target_curve(settings: ProjectSettings, levels: int) -> list[float]:
    """The win rate that the project's curve gives each of so many levels, in whole points from 1 % up."""
    places = np.arange(1, levels + 1)
    if settings.curve == "points" and settings.curve_points:
        points = sorted({point.level: point.win_rate for point in settings.curve_points}.items())
        rates = np.interp(places, *np.array(points).T)
    else:
        rates = np.linspace(settings.first_win_rate, settings.last_win_rate, levels)
    if settings.curve == "sawtooth":
        climbed = (places - 1) % settings.tooth_levels / (settings.tooth_levels - 1)
        rates = rates + settings.tooth_depth * (0.5 - climbed)
    return [round(rate) / 100 for rate in np.clip(rates, 1, 100).tolist()]


def corners(curve: Sequence[float]) -> dict[int, int]:
    """The points, as levels and percentages, between which a curve runs straight but for its rounding."""
    rates = [round(100 * rate) for rate in curve]
    bends = (
        index for index in range(1, len(rates) - 1) if abs(rates[index - 1] - 2 * rates[index] + rates[index + 1]) > 2
    )
    return {index + 1: rates[index] for index in (0, *bends, len(rates) - 1)} if rates else {}


def curve_targets(project: Project) -> Mapping[str, float]:
    """The curve's win rate for each level that bots play, by its path, in the order of play."""

    def find() -> dict[str, float]:
        paths = levels_in_order(project)
        return dict(zip(paths, target_curve(project.settings, len(paths)), strict=True))

    return project.remember(curve_targets, find)


def target_of(node: LevelNode, curve: Mapping[str, float]) -> float:
    """The level's own target, or else its place on `curve_targets`."""
    return own_target(node) or curve.get(node.scene.path, USUAL_TARGET)


def own_target(node: LevelNode) -> float | None:
    """The win rate that a level asks for, in place of the curve's."""
    return node.target_win_rate / 100 if isinstance(node, RatedLevelNode) and node.target_win_rate else None


class RatedLevel(NamedTuple):
    """A level at its place in a campaign."""

    rate: float
    target: float
    """That of the place."""
    mechanics: Collection[str]


def along_curve(levels: Sequence[RatedLevel], fixed: Collection[int] = ()) -> list[int]:
    """For each place, the index of the level that is to have it: the easiest where the target is highest, and so on.

    Those at `fixed` stay. So does one that introduces a mechanic, and no other with that mechanic goes before it.
    """
    lessons: dict[str, int] = {}
    earliest = np.array(
        [max((lessons.setdefault(name, at) for name in each.mechanics), default=0) for at, each in enumerate(levels)]
    )
    order = list(range(len(levels)))
    places = sorted({*order} - {*fixed, *lessons.values()})
    rates, is_waiting = np.array([level.rate for level in levels]), np.isin(order, places)
    easiest_first = sorted(rates[is_waiting], reverse=True)
    wanted = dict(zip(sorted(places, key=lambda place: -levels[place].target), easiest_first, strict=True))
    for place in places:
        order[place] = int(np.where(is_waiting & (earliest <= place), abs(rates - wanted[place]), np.inf).argmin())
        is_waiting[order[place]] = False
    return order


def verdict(estimate: Estimate, target: float) -> Verdict:
    """A spike is surely much harder than its target, and a dip surely much easier."""
    low, high = estimate.interval
    if high < target - TOLERANCE:
        return "spike"
    if low > target + TOLERANCE:
        return "dip"
    return ""
