"""Specials firing, wave after wave. No piece leaves the board until the last wave has been worked out."""

from dataclasses import dataclass

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.powers import Power
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.seeking import TargetFinder
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.rules.specials import Special
from ofrenda.kinds.board.tables import CombinationRow


@dataclass(slots=True)
class Blast:
    """One special's firing, and the cells that it hit."""

    wave: int
    at: Bits
    special: Special
    power: Power | None
    """None for a special that its partner absorbed."""
    cells: Bits
    combination: str | None = None
    converted: Bits = NO_CELLS
    converted_to: str | None = None
    targets: Bits = NO_CELLS
    """The cells that it flew to, if it seeks."""


class ChainReaction:
    """Works out a chain reaction: which specials fire in which wave, and what they hit."""

    __slots__ = (
        "_armed",
        "_board",
        "_factory",
        "_fired",
        "_rules",
        "_specials",
        "_swapped",
        "_tally",
        "_wave",
        "blasts",
        "hit",
    )

    def __init__(self, board: Board, rules: BoardRules, tally: Tally) -> None:
        """`tally` tells seekers which goals are still to be met."""
        self._board = board
        self._rules = rules
        self._tally = tally
        self._factory = rules.specials
        self._specials = board.specials.copy()  # grows when a combination converts pieces
        self._armed = board.all_specials & board.movable
        self._fired = NO_CELLS
        self._swapped = NO_CELLS  # a pair that fires together, so that neither seeks the other
        self._wave = 0
        self.blasts: list[Blast] = []
        self.hit = NO_CELLS

    def fire_swap(self, dragged: Bits, other: Bits) -> None:
        """Add to the first wave what a swap fires by itself. Both pieces are where they landed."""
        if dragged & self._armed and other & self._armed:
            self._swapped = dragged | other
            self._fire_pair(other, dragged)
            return
        for at, partner in ((dragged, other), (other, dragged)):
            if at & self._armed and self._special_at(at).id in self._factory.fired_by_swap:
                self._fire(at, aim=partner)

    def fire_tap(self, at: Bits) -> None:
        """Add the tapped special to the first wave."""
        self._fire(at)

    def strike(self, cells: Bits) -> None:
        """Hit `cells` from outside the board, as a booster does. The specials among them fire in the next wave."""
        self.hit |= cells

    def run(self, matched: Bits) -> None:
        """Fire the specials in `matched`, then all that they strike."""
        for at in iter_bits(matched & self._armed & ~self._fired):
            self._fire(at)
        wave_start = 0
        while struck := self.hit & self._armed & ~self._fired:
            strikers = sorted(self.blasts[wave_start:], key=lambda blast: blast.at)
            wave_start = len(self.blasts)
            self._wave += 1
            for at in iter_bits(struck):
                self._fire_struck(at, strikers)

    def _special_at(self, at: Bits) -> Special:
        for id, cells in self._specials.items():
            if cells & at:
                return self._factory.special(id)
        raise LookupError("no special is there")

    def _fire_pair(self, first: Bits, second: Bits) -> None:
        combination = self._factory.combination(self._special_at(first), self._special_at(second))
        if combination is None:
            first, second = second, first
            combination = self._factory.combination(self._special_at(first), self._special_at(second))
        if combination and combination.absorbs:
            self._add(Blast(self._wave, first, self._special_at(first), None, NO_CELLS))
        else:
            self._fire(first, aim=second)
        self._fire(second, first, combination)

    def _fire_struck(self, at: Bits, strikers: list[Blast]) -> None:
        special = self._special_at(at)
        for striker in strikers:
            if striker.cells & at and striker.power is striker.special.power:
                combination = self._factory.combination(striker.special, special)
                if combination and combination.on_impact:
                    self._fire(at, striker.at, combination)
                    return
        self._fire(at)

    def _fire(self, at: Bits, aim: Bits = NO_CELLS, combination: CombinationRow | None = None) -> None:
        """Fire the special at `at`; `aim` is the piece that it was swapped with or struck by."""
        special = self._special_at(at)
        power = (combination and self._factory.combination_power(combination)) or special.power
        color = self._board.color_at(aim) if aim else None
        if seeks := (combination and combination.seeks) or special.seeks:
            targets, cells = self._seek(at, power, color, seeks)
        else:
            targets, cells = NO_CELLS, power.area(self._board, at, color)
        converted, converted_to = NO_CELLS, None
        if combination and power.converts:
            converted, converted_to = cells & self._board.plain & ~self._armed, self._special_at(aim).id
            self._specials[converted_to] |= converted
            self._armed |= converted
        name = combination.id if combination else None
        self._add(Blast(self._wave, at, special, power, cells, name, converted, converted_to, targets))

    def _seek(self, at: Bits, power: Power, color: int | None, count: int) -> tuple[Bits, Bits]:
        """The cells that the seeker at `at` flies to, and all that it hits from them."""
        finder = TargetFinder(self._board, self._rules, self._tally)

        def area(target: Bits) -> Bits:
            return power.area(self._board, target, color) | target

        targets = cells = NO_CELLS
        for _ in range(count):
            if target := finder.find(area, self.hit | self._swapped | cells | at):
                targets |= target
                cells |= area(target)
        return targets, cells

    def _add(self, blast: Blast) -> None:
        self.blasts.append(blast)
        self._fired |= blast.at
        self.hit |= blast.cells | blast.at
