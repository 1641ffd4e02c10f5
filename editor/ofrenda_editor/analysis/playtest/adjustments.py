"""Changes that make a level easier or harder, and how far a designer lets them go."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ofrenda.i18n import tr
from ofrenda.scene.node import Node
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.properties import Integer
from ofrenda.scene.scene import Scene

TRIAL_SHARE = 0.1
"""How much Explain changes a limit or a goal by, to see what that does."""

_GOAL_STEP = 0.02


class Tunable(NamedTuple):
    """A whole number in a level that makes it easier or harder."""

    node: Node
    key: str
    caption: str = ""
    """What a goal counts, or the unit."""
    per_move: int = 1
    """Of a limit that is not counted in moves: how much of it a bot's move takes."""

    @property
    def value(self) -> int:
        return int(getattr(self.node, self.key))

    @property
    def bounds(self) -> tuple[int, int]:
        """The least value is never 0, which stands for "all" or "none"."""
        declared = self.node.properties[self.key]
        assert isinstance(declared, Integer)
        return max(declared.low, 1), declared.high

    def clamped(self, value: float) -> int:
        low, high = self.bounds
        return min(max(round(value), low), high)


class Adjustment(NamedTuple):
    """A new value for one property. It knows its node by id, so it applies to any copy of the scene."""

    node: str | None
    """None for the root."""
    key: str
    value: Any
    text: str
    """Such as "Moves 20 → 22"."""


Edit = tuple[Adjustment, ...]


def adjust(node: Node, key: str, value: Any, label: str = "", show: Callable[[Any], str] = str) -> Edit:
    """Empty if the node has that value already."""
    old = getattr(node, key)
    if value == old:
        return ()
    text = f"{label or tr(node.properties[key].label)} {show(old)} → {show(value)}"
    return (Adjustment(node.id if node.parent else None, key, value, text),)


def node_of(adjustment: Adjustment, scene: Scene) -> Node:
    node = scene.node(adjustment.node) if adjustment.node else scene.root
    assert node
    return node


def apply_edit(edit: Edit, scene: Scene) -> None:
    """For a scene that is not open in the editor."""
    for adjustment in edit:
        node_of(adjustment, scene).put(adjustment.key, adjustment.value)


def edit_text(edit: Edit) -> str:
    return "; ".join(adjustment.text for adjustment in edit)


class TuningLimits(NamedTuple):
    """What tuning may change."""

    fewest_moves: int = 1
    most_moves: int = 240
    goals: float = 0.2
    """The share by which a goal's count may rise or fall."""
    supply: float = 0.3
    """The same, for what the level deals: a board's colour weights, or the pace of a field's new rows."""
    stars: bool = True

    @classmethod
    def of(cls, settings: ProjectSettings) -> "TuningLimits":
        fewest, most = sorted((settings.tune_fewest_moves, settings.tune_most_moves))
        return cls(fewest, most, settings.tune_goals / 100, settings.tune_supply / 100, settings.tune_stars)


class Dial(NamedTuple):
    """Something that can be turned either way, in steps. Each list begins with its slightest edit."""

    easier: list[Edit]
    harder: list[Edit]
    keeps_play: bool = False
    """Whether a seed still gives much the same game, so that a small effect shows in few runs."""

    @classmethod
    def of(cls, eased: Callable[[float], Edit], step: float, most: float, *, keeps_play: bool = False) -> "Dial":
        """`eased` makes the level easier by a share, or harder by a negative one."""
        shares = [step * count for count in range(1, int(most / step + 1e-9) + 1)]
        return cls(_distinct(map(eased, shares)), _distinct(eased(-share) for share in shares), keeps_play)


def _distinct(edits: Iterable[Edit]) -> list[Edit]:
    return list(filter(None, dict.fromkeys(edits)))


def _scaled_goal(goal: Tunable, share: float, most: float) -> Edit:
    """The goal, greater by `share` as nearly as a round number can be. A goal that asks for all stays."""
    value = goal.clamped(float(f"{goal.value * (1 + share):.3g}"))
    if not goal.value or (value - goal.value) * share <= 0 or abs(value - goal.value) > most * goal.value + 1e-9:
        return ()
    return adjust(goal.node, goal.key, value, goal.caption)


def goal_dial(goals: Sequence[Tunable], most: float) -> Dial:
    """Turns all the goals together, so that they keep their proportions."""

    def eased(share: float) -> Edit:
        return tuple(adjustment for goal in goals for adjustment in _scaled_goal(goal, -share, most))

    return Dial.of(eased, _GOAL_STEP, most, keeps_play=True)


def nudged(tunable: Tunable, step: float) -> Edit:
    """It changes by 1 at least. One that asks for all stays."""
    value = tunable.clamped(tunable.value + math.copysign(max(abs(step), 1), step))
    return adjust(tunable.node, tunable.key, value, tunable.caption) if tunable.value else ()
