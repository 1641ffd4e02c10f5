"""What happens to blockers, laid out in time: hits, growth, spreading, gifts, countdowns and finds."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ofrenda.i18n import tr
from ofrenda.kinds.board.blocker_table import BLOCKERS
from ofrenda.kinds.board.model.blocker_kind import IN_PLACE_OF_PIECES
from ofrenda.kinds.board.rules.blocker_events import Broken, CountedDown, Gave, Grew, Spread, Uncovered
from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.blocker_art import URGENT_MOVES
from ofrenda.kinds.board.view.blocker_tokens import ShownBlocker, is_blocker, parse_blocker
from ofrenda.kinds.board.view.calaveras import Reaction
from ofrenda.kinds.board.view.lights import Strike
from ofrenda.kinds.board.view.motions import Motion, Point, Style
from ofrenda.kinds.board.view.piece_animation import PieceAnimation
from ofrenda.kinds.board.view.pieces import CELL, Sprite, centre
from ofrenda.kinds.board.view.track import SoundCue, Step
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import MARIGOLD
from ofrenda.view.effects import FloatingText

_HIT_DELAY = 0.08
_HIT_SECONDS = 0.24
_GROW_SECONDS = 0.36
_SPREAD_GAP = 0.05
"""Between one cell of a spread and the next."""
_THROW_SECONDS = 0.45
_THROW_GAP = 0.05
_FIND_SECONDS = 0.95
_TICK_SECONDS = 0.22
_TIME_UP_SECONDS = 0.7


class BlockerAnimation(PieceAnimation):
    """The part of a board's animation that shows its blockers. It knows them only by the rows of their table."""

    def _add_blocker_events(self, alike: Sequence[Any]) -> bool:
        """Lay out events of one type that happen together. False if they are of no type that is laid out here."""
        stages: dict[type[Event], Callable[[Sequence[Any]], None]] = {
            Spread: self._spread,
            Uncovered: self._uncover,
            Gave: self._give,
            Grew: self._grow,
            CountedDown: self._count_down,
        }
        if stage := stages.get(type(alike[0])):
            stage(alike)
        return stage is not None

    def _break(self, broken: Sequence[Broken], reached: Mapping[Cell, float]) -> tuple[list[Motion], float]:
        """Lay out a step's hits, given when it `reached` each cell.

        Returns the motions to play among the pieces, and the time by which the last hit is seen.
        """
        moving = []
        times: dict[str, dict[Cell, float]] = defaultdict(dict)
        for hit in broken:
            cells = self._looks[hit.kind].cells(hit.at)
            time = min((reached[cell] for cell in cells if cell in reached), default=self.rest) + _HIT_DELAY
            times[hit.kind] |= dict.fromkeys(cells, time)
            before = self._blocker_at(hit.kind, hit.at)
            after = before._replace(layers=hit.layers_left) if hit.layers_left else None
            moving += self._change(before, after, hit.at, time, _HIT_SECONDS, motions.flinch)
        for id, struck in times.items():
            self._show_on(id, self._effect_of(id), struck)
        return moving, max((time + 0.15 for struck in times.values() for time in struck.values()), default=self.rest)

    def _spread(self, events: Sequence[Spread]) -> None:
        began = self.rest
        for event in events:
            times = {}
            for cell in event.cells:
                source = min(event.sources, key=lambda source: math.dist(source, cell), default=cell)
                times[cell] = began + _SPREAD_GAP * min(math.dist(source, cell), 4)
                self._arrive(event.kind, source, cell, times[cell], _GROW_SECONDS, motions.sprout)
            self._show_on(event.kind, self._effect_of(event.kind), times)
            self.rest = max(self.rest, max(times.values()) + _GROW_SECONDS / 2)
        self.steps.append(Step(began, self.rest, tr("Spreads: {blocker}", blocker=self._names(events))))

    def _uncover(self, events: Sequence[Uncovered]) -> None:
        """Each find leaves the floor, and rises in front of the pieces."""
        began, moving = self.rest, []
        for found in events:
            sprite = Sprite(self._blocker_at(found.kind, found.at).token, *found.at)
            self._blockers.add(Motion(sprite, found.at, began, 0.15, motions.fade), is_last=True)
            moving.append(Motion(sprite, found.at, began, _FIND_SECONDS, motions.rise))
            cells = self._looks[found.kind].cells(found.at)
            self._show_on(found.kind, self._effect_of(found.kind, "unearthed"), dict.fromkeys(cells, began))
        self.react(Reaction(began, "cheer", 1.5))
        self.steps.append(Step(began, began + _FIND_SECONDS / 2, tr("Found: {blocker}", blocker=self._names(events))))
        self._play(moving, {})

    def _give(self, events: Sequence[Gave]) -> None:
        moving: list[Motion] = []
        landed: dict[Cell, str] = {}
        landings: dict[Cell, float] = {}
        for gift in events:
            origin = self._looks[gift.kind].middle(gift.at)
            for index, (cell, token) in enumerate(gift.pieces):
                start = self.rest + index * _THROW_GAP
                landed[cell], landings[cell] = token, start + _THROW_SECONDS
                moving += self._displace([cell], landings[cell] - 0.15)
                moving.append(Motion(Sprite(token, *origin), cell, start, _THROW_SECONDS, motions.throw, start))
            if gift.blocker and gift.blocker_at:
                landings[gift.blocker_at] = self.rest + _THROW_SECONDS
                moving += self._arrive(gift.blocker, gift.at, gift.blocker_at, self.rest, _THROW_SECONDS, motions.throw)
            if gift.count:
                above = centre(origin) - (0, CELL / 3)
                self._texts.append(FloatingText(self.rest, 1, above, f"+{gift.count}", CELL * 0.55, MARIGOLD))
        self._show_at("gift", landings or {gift.at: self.rest for gift in events}, landed)
        self.react(Reaction(self.rest, "cheer"))
        caption = tr("A gift from: {blocker}", blocker=self._names(events))
        self._play(moving, landed | self._landed_blockers(moving), caption if moving else "")

    def _grow(self, events: Sequence[Grew]) -> None:
        self._strength = 1
        moving = []
        for growth in events:
            moving += self._arrive(growth.kind, growth.start, growth.at, self.rest, _GROW_SECONDS, motions.sprout)
            self._show_on(
                growth.kind, "web_spread", dict.fromkeys(self._looks[growth.kind].cells(growth.at), self.rest)
            )
        self.react(Reaction(self.rest, "sigh"))
        caption = tr("Spreads: {blocker}", blocker=self._names(events))
        self._play(moving, self._landed_blockers(moving), caption, at_least=_GROW_SECONDS)
        self._update_hud(self.rest, goals=events[-1].goals)

    def _count_down(self, events: Sequence[CountedDown]) -> None:
        self._strength = 1
        moving = []
        for tick in events:
            before = self._blocker_at(tick.kind, tick.at)
            after = before._replace(countdown=tick.moves_left)
            moving += self._change(before, after, tick.at, self.rest, _TICK_SECONDS, motions.throb)
        if min(tick.moves_left for tick in events) <= URGENT_MOVES:
            self.sounds.append(SoundCue(self.rest, "board/tick"))
            self.react(Reaction(self.rest, "gasp"))
        self._play(moving, self._landed_blockers(moving), tr("Countdown"), at_least=_TICK_SECONDS)
        if expired := [tick for tick in events if not tick.moves_left]:
            self._show_at("time_up", {tick.at: self.rest for tick in expired}, {})
            caption = tr("The countdown has run out: {blocker}", blocker=self._names(expired))
            self._play([], {}, caption, at_least=_TIME_UP_SECONDS)

    def _blocker_at(self, id: str, at: Cell) -> ShownBlocker:
        return parse_blocker(self._pieces[at]) if self._falls(id) else self._blockers.standing[id, at]

    def _is_held(self, cell: Cell) -> bool:
        """Whether a lock holds the piece in `cell`."""
        places = ((self._looks[id], at) for id, at in self._blockers.standing)
        return any(look.sits == "over" and cell in look.cells(at) for look, at in places)

    def _falls(self, id: str) -> bool:
        return self._looks[id].sits == "piece"

    def _change(
        self, before: ShownBlocker, after: ShownBlocker | None, at: Cell, time: float, seconds: float, style: Style
    ) -> list[Motion]:
        """Turn a blocker into `after`, or break it. Returns the motions to play among the pieces."""
        if after:
            motion = Motion(Sprite(after.token, *at), at, time, seconds, style, time)
        else:
            is_flat = self._looks[before.id].sits not in IN_PLACE_OF_PIECES
            ending = motions.fade if is_flat else motions.vanish
            motion = Motion(Sprite(before.token, *at), at, time, seconds, ending, time, time + seconds)
        if not self._falls(before.id):
            self._blockers.add(motion, is_last=after is None)
            return []
        waiting = self._lift(at, at, time, seconds, motions.slide)._replace(shown_until=time)
        return [waiting, motion]

    def _arrive(self, id: str, origin: Point, at: Cell, time: float, seconds: float, style: Style) -> list[Motion]:
        """Bring a new blocker to `at`. Returns the motions to play among the pieces."""
        row, look = self._project.table(BLOCKERS)[id], self._looks[id]
        token = ShownBlocker(id, look.layers, row.countdown or None).token
        moving = self._displace(look.cells(at), time + seconds - 0.25) if look.sits in IN_PLACE_OF_PIECES else []
        motion = Motion(Sprite(token, *origin), at, time, seconds, style, time)
        if self._falls(id):
            return [*moving, motion]
        self._blockers.add(motion)
        return moving

    def _displace(self, cells: Iterable[Cell], time: float) -> list[Motion]:
        return [self._lift(cell, cell, time, 0.2, motions.vanish) for cell in cells if cell in self._pieces]

    @staticmethod
    def _landed_blockers(moving: Iterable[Motion]) -> dict[Cell, str]:
        """The blockers that fall and are still there when these motions end."""
        return {
            (round(motion.target[0]), round(motion.target[1])): motion.sprite.token
            for motion in moving
            if motion.shown_until == math.inf and is_blocker(motion.sprite.token)
        }

    def _effect_of(self, id: str, otherwise: str = "blocker_hit") -> str:
        return self._project.table(BLOCKERS)[id].effect or otherwise

    def _show_on(self, id: str, effect: str, times: Mapping[Cell, float]) -> None:
        """An effect on each of these cells, in the blocker's colour unless it has its own."""
        row = self.effect_row(effect)
        colors = row.colors or (self._looks[id].tint,)
        self.show(row, [Strike(c, time, {c: time}, colors, row.seconds, self._strength) for c, time in times.items()])

    def _names(self, events: Iterable[Spread | Uncovered | Gave | Grew | CountedDown]) -> str:
        return ", ".join(dict.fromkeys(self._looks[event.kind].title for event in events))
