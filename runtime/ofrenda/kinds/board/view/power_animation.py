"""Specials firing, laid out in time: wave after wave of charging, flying and blasting."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ofrenda.kinds.board.effect_table import EffectRow
from ofrenda.kinds.board.model.tokens import COLORS
from ofrenda.kinds.board.rules.events import PowerFired
from ofrenda.kinds.board.tables import COMBINATIONS, SPECIALS, CombinationRow, SpecialRow
from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.blocker_animation import BlockerAnimation
from ofrenda.kinds.board.view.calaveras import Reaction
from ofrenda.kinds.board.view.flight import FLIGHT_SECONDS, blast_origins, flights
from ofrenda.kinds.board.view.lights import Strike
from ofrenda.kinds.board.view.motions import Motion
from ofrenda.kinds.board.view.pieces import Sprite
from ofrenda.kinds.board.view.track import SoundCue, Step
from ofrenda.scene.grids import Cell


def arrivals(at: Cell, cells: Sequence[Cell], time: float, spread: float) -> dict[Cell, float]:
    """When a blast that leaves `at` at `time` reaches each of `cells`. It takes `spread` seconds to the farthest."""
    farthest = max((math.dist(at, cell) for cell in cells), default=0) or 1
    return {cell: time + spread * math.dist(at, cell) / farthest for cell in cells}


class PowerAnimation(BlockerAnimation):
    """The part of a board's animation that shows its specials firing."""

    def _fire(self, powers: list[PowerFired], gone: dict[Cell, float]) -> list[Motion]:
        """Lay out the waves, noting in `gone` when each cell is first hit. Returns the specials' own motions."""
        moving = []
        converted: dict[Cell, tuple[str, float]] = {}
        time = self.rest
        for _, group in groupby(powers, key=lambda power: power.wave):
            wave = list(group)
            effect_rows = self._effect_rows(wave)
            began, time = time, time + max(effect_row.anticipation for effect_row in effect_rows)
            strikes: dict[EffectRow, list[Strike]] = defaultdict(list)
            for power, effect_row in zip(wave, effect_rows, strict=True):
                token, since = converted.get(power.at) or (self._pieces.pop(power.at), -math.inf)
                sprite = Sprite(token, *power.at)
                moving.append(Motion(sprite, power.at, began, time - began, motions.charge, since, time))
                moving += flights(power, token, time)
                reached: dict[Cell, float] = {}
                for strike in self._strikes(power, effect_row, token, time):
                    strikes[effect_row].append(strike)
                    reached |= strike.reached
                gone |= {cell: min(when, gone.get(cell, when)) for cell, when in reached.items()}
                for cell in power.converted:
                    plain = self._lift(cell, cell, reached[cell], effect_row.spread / 4, motions.slide)
                    moving.append(plain._replace(shown_until=reached[cell]))
                    special = self._project.table(SPECIALS)[power.converted_to or ""]
                    converted[cell] = special.piece(COLORS.index(plain.sprite.token[0])).token, reached[cell]
            self._stage_wave(wave, strikes, began, time)
            if any(power.targets for power in wave):
                self.sounds.append(SoundCue(time, "power/flight"))
                time += FLIGHT_SECONDS
            time += max(effect_row.spread for effect_row in effect_rows)
        return moving

    def _strikes(self, power: PowerFired, effect_row: EffectRow, token: str, time: float) -> Iterator[Strike]:
        """Its blast; for a seeker, one from each target, once it has flown there."""
        if power.targets:
            time += FLIGHT_SECONDS
        for at, cells in blast_origins(power):
            if reached := arrivals(at, cells, time, effect_row.spread):
                yield self._strike(effect_row, at, reached, token)._replace(time=time)

    def _effect_rows(self, wave: list[PowerFired]) -> list[EffectRow]:
        """The effect of each power. A combination's replaces its special's, and its swapped partner's too."""
        own = [self._project.table(SPECIALS)[power.special].effect for power in wave]
        for index, power in enumerate(wave):
            if power.combination and (effect := self._row(power).effect):
                own[index] = effect
                if power.wave == 0 and index == 1:
                    own[0] = effect
        return list(map(self.effect_row, own))

    def _stage_wave(
        self, wave: list[PowerFired], strikes: Mapping[EffectRow, list[Strike]], began: float, time: float
    ) -> None:
        combination = next((power for power in wave if power.combination), None)
        for effect_row, alike in strikes.items():
            if combination and combination.wave == 0 and effect_row.id == self._row(combination).effect:
                # One light for the pair, over all that both hit.
                reached = {cell: when for strike in alike for cell, when in strike.reached.items()}
                alike = [alike[-1]._replace(reached=reached)]
            self.show(effect_row, alike)
        if combination:
            self._announce(self._row(combination).title, began)
        self.sounds.append(SoundCue(began, "board/charge"))
        self.react(Reaction(began, "gasp"))
        self.react(Reaction(time, "cheer", self._strength * (1.5 if combination else 1)))
        names = ", ".join(dict.fromkeys(self._row(power).title for power in wave))
        spread = (strike.time + effect_row.spread for effect_row, alike in strikes.items() for strike in alike)
        self.steps.append(Step(began, max(spread, default=time), names))

    def _row(self, power: PowerFired) -> CombinationRow | SpecialRow:
        if power.combination:
            return self._project.table(COMBINATIONS)[power.combination]
        return self._project.table(SPECIALS)[power.special]
