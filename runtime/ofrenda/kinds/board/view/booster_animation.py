"""A booster's use, laid out in time."""

from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.model.tokens import EMPTY
from ofrenda.kinds.board.rules.booster_events import Boosted
from ofrenda.kinds.board.view import booster_art
from ofrenda.kinds.board.view.calaveras import Reaction
from ofrenda.kinds.board.view.power_animation import PowerAnimation, arrivals
from ofrenda.kinds.board.view.track import SoundCue, Step
from ofrenda.rules.second_chances import PlayedOn
from ofrenda.scene.grids import Cell

_POP_UP_SECONDS = 0.3


class BoosterAnimation(PowerAnimation):
    """The part of a board's animation that shows a booster arriving. What it sets off is shown as after any move."""

    def _boost(self, event: Boosted) -> dict[Cell, float]:
        """Returns when each cell that it hits is reached."""
        booster, began = self._rules.boosters[event.booster], self.rest
        picture, effect_row = booster_art.booster_art(self._art, booster), self.effect_row(booster.effect)
        self._strength = 1
        self.react(Reaction(began, "cheer"))
        if booster.action == "swap":
            start, end = event.targets
            self.effects.append(booster_art.carry(picture, start, end, began))
            self._show_at(booster.effect, dict.fromkeys(event.targets, began), self._pieces)
            self._rearrange([(start, end), (end, start)], booster_art.CARRY_SECONDS, booster.title)
            return {}
        geometry = self._rules.painted.geometry
        at = event.targets[0] if event.targets else (geometry.width // 2, geometry.height // 2)
        if booster.action == "hit":
            self.effects.append(booster_art.swing(picture, at, began))
            self.rest += booster_art.SWING_SECONDS
        else:
            self._texts.append(booster_art.pop_up(picture, at, began))
            self.rest += _POP_UP_SECONDS
        reached = arrivals(at, event.cells or (at,), self.rest, effect_row.spread)
        self.show(effect_row, [self._strike(effect_row, at, reached, self._pieces.get(at, EMPTY))])
        self.steps.append(Step(began, self.rest, booster.title))
        self._update_hud(self.rest, moves_left=event.moves_left)
        self._announce_booster(booster, began)
        return reached if event.cells else {}

    def _play_on(self, event: PlayedOn) -> None:
        is_timed = self._rules.time_limit > 0
        if not is_timed:
            self._update_hud(self.rest, moves_left=event.count)
        self.react(Reaction(self.rest, "cheer"))
        self.sounds.append(SoundCue(self.rest, "board/special"))
        self._announce(booster_art.more_text(event.count, is_timed=is_timed), self.rest)

    def _announce_booster(self, booster: BoosterRow, time: float) -> None:
        if booster.action == "extend":
            self._announce(booster_art.extension_text(booster, is_timed=self._rules.time_limit > 0), time)
