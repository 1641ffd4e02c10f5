"""What the built-in bots think a shot is worth. The unit is about one bubble popped."""

from collections.abc import Iterable

from ofrenda.kinds.bubbles.impact import NO_IMPACT, SMALLEST_POP, Impact, resolve
from ofrenda.kinds.bubbles.layout import Bits
from ofrenda.kinds.bubbles.tokens import color_of
from ofrenda.kinds.bubbles.turn import BubbleTurn
from ofrenda.scene.grids import Cell

_ANY_POP = 2
_PRIZE = 8
"""A gem of value 1, or one of a goal's few bubbles."""
_LAYER = 0.5
"""Taking a layer off something, as a share of removing it."""


class ShotValues:
    """Weighs the shots of one turn."""

    def __init__(self, turn: BubbleTurn) -> None:
        self._field = field = turn.field
        self._masks, self._layout = field.masks, field.layout
        self._prizes: list[tuple[Bits, float]] = [(cells, _PRIZE * worth) for cells, worth in turn.gems()]
        self._prizes_if_fallen: list[tuple[Bits, float]] = []
        for goal in turn.goals():
            if cells := goal.cells(field):
                prize = cells, min(_PRIZE, field.filled.bit_count() / cells.bit_count())
                (self._prizes_if_fallen if goal.needs_fall else self._prizes).append(prize)
        self._beside_targets = self._layout.grown(self._masks.harmed_by["shot"])
        self._by_cluster: dict[Bits, float] = {}

    def of(self, token: str, cells: Iterable[Cell]) -> list[float]:
        """The worth of that bubble in each of `cells`. One that does nothing is best placed high, beside its like."""
        layout, color = self._layout, color_of(token)
        alike = self._masks.matching(color) if color else 0
        beside_alike = layout.grown(alike)
        needs_impact = self._beside_targets if color else layout.all
        values = []
        for cell in cells:
            shot, value = layout.bit[cell], 1 - cell[1] / layout.depth
            if shot & needs_impact:
                if (impact := self._field.impact(cell, token)) != NO_IMPACT:
                    value = self._of_impact(impact)
            elif shot & beside_alike:
                value = self._of_cluster(layout.flood(shot, alike), shot, color, value)
            values.append(value)
        return values

    def _of_cluster(self, cluster: Bits, shot: Bits, color: str | None, room_below: float) -> float:
        if cluster.bit_count() < SMALLEST_POP:
            return cluster.bit_count() * room_below
        # Several openings mostly reach the same cluster, and then differ by little more than the shot's own row.
        if (others := cluster ^ shot) not in self._by_cluster:
            self._by_cluster[others] = self._of_impact(resolve(self._masks, shot, color)) + room_below
        return self._by_cluster[others] - room_below

    def _of_impact(self, impact: Impact) -> float:
        gone = impact.popped | impact.broken | impact.fallen
        damaged = impact.hit & ~gone
        lowness = self._layout.row_total(gone) / self._layout.depth  # a bubble at the line counts twice
        value = _ANY_POP + gone.bit_count() + _LAYER * damaged.bit_count() + lowness
        for cells, prize in self._prizes:
            value += prize * ((cells & gone).bit_count() + _LAYER * (cells & damaged).bit_count())
        for cells, prize in self._prizes_if_fallen:
            value += prize * (cells & impact.fallen).bit_count()
        return value
