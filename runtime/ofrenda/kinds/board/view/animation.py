"""A board's events laid out in time."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from ofrenda.i18n import tr
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules import events as board_events
from ofrenda.kinds.board.rules.blocker_events import Broken
from ofrenda.kinds.board.rules.booster_events import Boosted, BoostRefused
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.tables import SPECIALS, pattern_title
from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.booster_animation import BoosterAnimation
from ofrenda.kinds.board.view.calaveras import Reaction
from ofrenda.kinds.board.view.conveying import conveyor_motions
from ofrenda.kinds.board.view.falling import FallPlanner
from ofrenda.kinds.board.view.motions import Motion
from ofrenda.kinds.board.view.pieces import CELL, Sprite, centre
from ofrenda.kinds.board.view.track import HudState, SoundCue, Step
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.second_chances import PlayedOn
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view.effects import FloatingText

SWAP_SECONDS = 0.18
VANISH_SECONDS = 0.26
APPEAR_SECONDS = 0.36

_RISING_NOTES = (0, 2, 5, 7, 9, 12, 14, 17)
"""How many semitones a match's sound rises with the multiplier. It stays in key."""

E = TypeVar("E", bound=Event)


def hud_state_of(engine: BoardEngine) -> HudState:
    return HudState(engine.tally.score, engine.moves_left, board_events.progress(engine.tally, engine.rules))


def _only(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


class BoardAnimation(BoosterAnimation):
    """Turns a board's events into motions, effects and sounds on its track."""

    def __init__(self, board: Board, rules: BoardRules, hud_state: HudState, project: Project) -> None:
        super().__init__(board, rules, hud_state, project)
        self._fall_planner = FallPlanner(rules)
        self._last_event: Event | None = None
        self._boosted_cells: dict[Cell, float] = {}
        """When the booster that began this step reaches each cell that it hits."""

    def add(self, events: Sequence[Event], not_before: float = 0) -> None:
        self.rest = max(self.rest, not_before)
        causes: list[Event] = []
        for kind, group in groupby(events, type):
            alike = list(group)
            if kind is board_events.Fell:
                self._fall(_only(board_events.Fell, alike))
            elif kind is board_events.SpecialMade:
                self._appear({new.at: new.token for new in _only(board_events.SpecialMade, alike)}, 0)
                self._name_new(_only(board_events.SpecialMade, alike))
            elif kind in (board_events.Matched, board_events.PowerFired, Broken, board_events.Delivered):
                causes += alike
            elif not self._add_blocker_events(alike):
                for event in alike:
                    self._add(event, causes)
                    causes = []
                    self._last_event = event

    def _add(self, event: Event, causes: list[Event]) -> None:
        match event:
            case board_events.Swapped():
                self._update_hud(self.rest, moves_left=event.moves_left)
                self.sounds.append(SoundCue(self.rest, "board/swap"))
                self._rearrange([(event.start, event.end), (event.end, event.start)], SWAP_SECONDS, tr("Swap"))
            case board_events.SwapRefused():
                self._refuse(event)
            case board_events.Tapped():
                self._update_hud(self.rest, moves_left=event.moves_left)
            case Boosted():
                self._boosted_cells = self._boost(event)
            case PlayedOn():
                self._play_on(event)
            case board_events.TapRefused() | BoostRefused():
                self.sounds.append(SoundCue(self.rest, "board/refused"))
                self.react(Reaction(self.rest, "sigh"))
                self._play([], {}, tr(event.label), at_least=0.3)
            case board_events.Conveyed():
                self._convey(event)
            case board_events.Shuffled():
                if not self._follows_shuffle_booster():
                    self._announce(tr("No swaps left: shuffling"), self.rest)
                self.sounds.append(SoundCue(self.rest, "board/shuffle"))
                self._rearrange(event.moves, 0.9, tr("Shuffle"))
            case board_events.Cleared():
                self._clear(event, causes)
            case board_events.FinaleBegan():
                self._finale(event)
            case Won() | Lost():
                self.sounds.append(SoundCue(self.rest, f"board/{event.type}"))
                self.react(Reaction(self.rest, "dance" if isinstance(event, Won) else "sigh"))

    def _follows_shuffle_booster(self) -> bool:
        last = self._last_event
        return isinstance(last, Boosted) and self._rules.boosters[last.booster].action == "shuffle"

    def _refuse(self, event: board_events.SwapRefused) -> None:
        moves = {event.end: event.start, event.start: event.end}
        movable = (cell for cell in moves if cell in self._pieces and not self._is_held(cell))
        landed = {cell: self._pieces[cell] for cell in movable}
        style = motions.knock if self._is_walled(event.start, event.end) else motions.bounce_back
        moving = [self._lift(cell, moves[cell], self.rest, 0.3, style) for cell in landed]
        self.sounds.append(SoundCue(self.rest, "board/refused"))
        self.react(Reaction(self.rest, "sigh"))
        self._play(moving, landed, tr("Not a legal swap"))

    def _is_walled(self, one: Cell, other: Cell) -> bool:
        geometry = self._rules.painted.geometry
        return (
            geometry.contains(one) and geometry.contains(other) and geometry.is_walled(*map(geometry.bit, (one, other)))
        )

    def _fall(self, rounds: list[board_events.Fell]) -> None:
        moving = self._fall_planner.motions(rounds, self._pieces, self.rest)
        self._play(list(moving.values()), {cell: m.sprite.token for cell, m in moving.items()}, tr("Pieces fall"))
        self.sounds.append(SoundCue(self.rest - 0.08, "board/land"))

    def _convey(self, event: board_events.Conveyed) -> None:
        self.sounds.append(SoundCue(self.rest, "board/conveyor"))
        moving = conveyor_motions(event, self._pieces, self._rules, self.rest)
        self._play(list(moving.values()), {cell: m.sprite.token for cell, m in moving.items()}, tr("Conveyors advance"))

    def _clear(self, event: board_events.Cleared, causes: list[Event]) -> None:
        self._strength = 1 + 0.25 * (min(event.multiplier, 7) - 1)
        began, matches = self.rest, _only(board_events.Matched, causes)
        gone = self._boosted_cells | {cell: began for match in matches for cell in match.cells}
        self._boosted_cells = {}
        targets = {cell: match.at for match in matches for cell in match.cells if match.at}
        if matches:
            names = ", ".join(dict.fromkeys(pattern_title(match.pattern, self._project) for match in matches))
            self.steps.append(Step(began, began + VANISH_SECONDS / 4, names))
            self.react(Reaction(began, "cheer" if event.multiplier > 2 else "nod", self._strength))
        moving = self._fire(_only(board_events.PowerFired, causes), gone)
        flinching, broken_by = self._break(_only(Broken, causes), gone)

        removed = {cell: gone[cell] for cell in event.cells if cell in self._pieces}
        note = _RISING_NOTES[min(event.multiplier, len(_RISING_NOTES)) - 1]
        self._show_at("match", {cell: time + VANISH_SECONDS / 4 for cell, time in removed.items()}, self._pieces, note)
        moving += [
            self._lift(c, targets.get(c, c), time, VANISH_SECONDS, motions.vanish) for c, time in removed.items()
        ]
        delivered = {delivery.at: began for delivery in _only(board_events.Delivered, causes)}
        self._show_at("delivered", delivered, {})
        moving += [self._lift(c, self._fall_planner.ahead(c, 1), began, 0.5, motions.depart) for c in delivered]
        if delivered:
            self.steps.append(Step(began, began + 0.2, tr("An offering is delivered")))
            self.react(Reaction(began, "cheer"))
        self._play(flinching + moving, self._landed_blockers(flinching))
        self.rest = max(self.rest, broken_by)
        self._score(event, [*event.cells, *delivered] or list(gone))

    def _finale(self, event: board_events.FinaleBegan) -> None:
        self._strength = 1
        self._announce(tr("Grand finale!"), self.rest)
        self.sounds.append(SoundCue(self.rest, "board/finale"))
        self.react(Reaction(self.rest, "dance"))
        began, gap, spare = self.rest, 0.09, self._hud_states[-1][1].moves_left
        self.rest += 0.5
        for index in range(len(event.candles)):
            self._update_hud(self.rest + index * gap, moves_left=spare - index - 1)
        self._appear(dict(event.candles), gap)
        self._update_hud(self.rest, moves_left=0, score=event.score)
        self.steps.append(Step(began, self.rest, tr("Grand finale!")))

    def _appear(self, tokens: Mapping[Cell, str], gap: float) -> None:
        """Specials appear, `gap` seconds apart, in place of whatever is in their cells."""
        times = {cell: self.rest + index * gap for index, cell in enumerate(tokens)}
        self._show_at("special_made", times, tokens)
        old = [
            self._lift(cell, cell, time, 0.1, motions.vanish) for cell, time in times.items() if cell in self._pieces
        ]
        new = [
            Motion(Sprite(tokens[c], *c), c, time, APPEAR_SECONDS, motions.appear, time) for c, time in times.items()
        ]
        self._play(old + new, tokens)

    def _name_new(self, made: list[board_events.SpecialMade]) -> None:
        names = ", ".join(dict.fromkeys(self._project.table(SPECIALS)[new.special].title for new in made))
        self.steps.append(Step(self.rest - APPEAR_SECONDS, self.rest, tr("New: {special}", special=names)))

    def _score(self, event: board_events.Cleared, cells: list[Cell]) -> None:
        if (points := event.score - self._hud_states[-1][1].score) and cells:
            xs, ys = zip(*cells, strict=True)
            middle = centre((sum(xs) / len(xs), sum(ys) / len(ys)))
            text = f"+{points}" if event.multiplier == 1 else f"+{points} (×{event.multiplier})"
            size = CELL * 0.4 * self._strength**0.5
            self._texts.append(FloatingText(self.rest - VANISH_SECONDS / 2, 0.9, middle, text, size))
        self._update_hud(self.rest, score=event.score, goals=event.goals)
