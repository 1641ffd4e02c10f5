"""Carrying out a shot's impact on a field, and counting what it earns."""

from ofrenda.kinds.bubbles import events as bubble_events
from ofrenda.kinds.bubbles.goals import BubbleTally
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.impact import NO_IMPACT, Blast
from ofrenda.kinds.bubbles.layout import Bits
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.tokens import PART, color_of
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


class Landing:
    """A shot that sticks in a cell. Making one changes the field and the tally; it then holds the events and gains."""

    def __init__(self, rules: BubbleRules, field: BubbleGrid, tally: BubbleTally, cell: Cell, token: str) -> None:
        self._rules, self._field, self._tally = rules, field, tally
        self.events: list[Event] = [bubble_events.BubbleAttached(cell, token)]
        self.gems = self.points = self.extra_shots = 0
        impact = field.impact(cell, token)
        self.had_effect = impact != NO_IMPACT
        field.put(cell, token)
        if not self.had_effect:
            return
        self.events += map(self._blast_event, impact.blasts)
        self._remove(impact.popped, fell=False)
        self._hit(impact.hit, impact.broken)
        self._remove(impact.fallen, fell=True)
        if self.points and rules.is_puzzle:
            self.events.append(bubble_events.PointsScored(cell, self.points))

    def _blast_event(self, blast: Blast) -> Event:
        layout = self._field.layout
        at = layout.last_cell(blast.centre)
        return bubble_events.Blasted(
            at, self._field.bubbles[at], tuple(layout.cells_of(blast.area)), layout.top_shifted
        )

    def _remove(self, cells: Bits, *, fell: bool) -> None:
        if not cells:
            return
        field, rules = self._field, self._rules
        removed = field.drop(field.layout.cells_of(cells))
        event_type = bubble_events.Dropped if fell else bubble_events.Popped
        self.events.append(event_type(removed, field.top_shifted))
        for cell, token in removed:
            if color := color_of(token):
                self._tally.count(color, fell=fell)
                self.points += rules.scoring.dropped if fell else rules.scoring.popped
            if token != color:
                self._collect_gem(cell, token)
                self._collect_special(cell, token, fell=fell)

    def _hit(self, cells: Bits, broken: Bits) -> None:
        field = self._field
        for cell in field.layout.cells_of(cells):
            token, is_broken = field.bubbles[cell], field.layout.bit[cell] & broken
            if token == PART:
                if is_broken:
                    field.drop([cell])
                continue
            layers = field.specials.layers_of(token) - 1
            self.events.append(bubble_events.SpecialHit(cell, token, layers, field.top_shifted))
            if left := field.specials.after_hit(token):
                field.put(cell, left)
            else:
                field.drop([cell])
            if is_broken:
                self._collect_special(cell, token, fell=False)

    def _collect_gem(self, cell: Cell, token: str) -> None:
        if value := self._rules.gems.value(token):
            self.gems += value
            self.points += value * self._rules.scoring.gem
            self.events.append(bubble_events.GemCollected(cell, value))

    def _collect_special(self, cell: Cell, token: str, *, fell: bool) -> None:
        if special := self._field.specials.in_token(token):
            self._tally.count(self._tally.key_of(special), fell=fell)
            self.points += special.row.points
            if special.row.extra_shots and self._rules.shots:
                self.extra_shots += special.row.extra_shots
                self.events.append(bubble_events.ShotsGained(cell, special.row.extra_shots))
