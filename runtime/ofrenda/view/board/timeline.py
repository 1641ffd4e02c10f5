"""A board's events laid out in time. Any moment can be drawn, so pausing and rewinding cost nothing."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ofrenda.board.events import (
    Cleared,
    Fell,
    Matched,
    PowerFired,
    Shuffled,
    SpecialMade,
    Swapped,
    SwapRefused,
)
from ofrenda.board.tables import COMBINATIONS, SPECIALS, pattern_title
from ofrenda.board.tokens import COLORS, HOLE, Piece
from ofrenda.i18n import tr
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view.board import motions
from ofrenda.view.board.effects import CONFETTI, SPARKS, SPREAD_SECONDS, arrivals, power_effects, thrown_from
from ofrenda.view.board.motions import Motion, Style
from ofrenda.view.board.pieces import CELL, Rows, Sprite, board_area, centre, paint_board, paint_of, pieces_in
from ofrenda.view.drawing import MARIGOLD
from ofrenda.view.effects import Effect, FloatingText, Particles, Shockwave, paint_effects

SWAP_SECONDS = 0.18
VANISH_SECONDS = 0.26
CHARGE_SECONDS = 0.24
APPEAR_SECONDS = 0.32


class Standing(NamedTuple):
    score: int
    moves_left: int
    goals: tuple[int, ...]


class Phase(NamedTuple):
    """From `start` until the next phase, `still` pieces stand and the others follow `motions`."""

    start: float
    still: dict[Cell, str]
    motions: list[Motion]
    standing: Standing


class Beat(NamedTuple):
    """Something that happens from `begins` on, and the `time` at which a pause shows it best."""

    begins: float
    time: float
    caption: str


class Timeline:
    def __init__(self, rows: Rows, standing: Standing, project: Project) -> None:
        self._rows = rows
        self._project = project
        self._pieces = pieces_in(rows)
        self._standing = standing
        self._phases = [Phase(-math.inf, self._pieces.copy(), [], standing)]
        self._effects: list[Effect] = []
        self.beats: list[Beat] = []
        self.rest = 0.0
        """When the pieces stop moving."""

    @property
    def end(self) -> float:
        """When the last particle is gone."""
        return max([self.rest, *(effect.end for effect in self._effects)])

    def standing(self, time: float) -> Standing:
        return self._phase(time).standing

    def paint(self, painter: QPainter, time: float) -> None:
        phase = self._phase(time)
        sprites = [Sprite(token, *cell) for cell, token in phase.still.items()]
        paint_board(painter, self._rows, sprites + [motion.at(time) for motion in phase.motions])
        paint_effects(painter, self._effects, time)

    def forget(self, before: float) -> None:
        """Drop what is over by `before`, and will never be drawn again."""
        del self._phases[: self._index(before)]
        self._effects = [effect for effect in self._effects if effect.end > before]
        self.beats = [beat for beat in self.beats if beat.time > before]

    def add(self, events: Sequence[Event], not_before: float = 0) -> None:
        self.rest = max(self.rest, not_before)
        causes: list[Matched | PowerFired] = []
        for event in events:
            match event:
                case Swapped():
                    self._standing = self._standing._replace(moves_left=event.moves_left)
                    self._rearrange([(event.start, event.end), (event.end, event.start)], SWAP_SECONDS, tr("Swap"))
                case SwapRefused():
                    self._refuse(event)
                case Shuffled():
                    self._announce(tr("No swaps left: shuffling"), self.rest)
                    self._rearrange(event.moves, 0.9, tr("Shuffle"))
                case Matched() | PowerFired():
                    causes.append(event)
                case Cleared():
                    self._clear(event, causes)
                    causes = []
                case SpecialMade():
                    self._make(event)
                case Fell():
                    self._fall(event)

    def _index(self, time: float) -> int:
        return max(0, bisect_right(self._phases, time, key=lambda phase: phase.start) - 1)

    def _phase(self, time: float) -> Phase:
        return self._phases[self._index(time)]

    def _play(self, moving: list[Motion], landed: dict[Cell, str], caption: str = "") -> None:
        """Add a phase in which `moving` play among the pieces that are left, and end as `landed`."""
        self._phases.append(Phase(self.rest, self._pieces.copy(), moving, self._standing))
        self.rest = max([self.rest, *(motion.end for motion in moving)])
        self._pieces |= landed
        self._phases.append(Phase(self.rest, self._pieces.copy(), [], self._standing))
        if caption:
            self.beats.append(Beat(self._phases[-2].start, self.rest, caption))

    def _lift(self, cell: Cell, target: Cell, start: float, seconds: float, style: Style) -> Motion:
        return Motion(Sprite(self._pieces.pop(cell), *cell), target, start, seconds, style)

    def _rearrange(self, moves: Sequence[tuple[Cell, Cell]], seconds: float, caption: str) -> None:
        landed = {end: self._pieces[start] for start, end in moves}
        self._play([self._lift(*move, self.rest, seconds, motions.slide) for move in reversed(moves)], landed, caption)

    def _refuse(self, event: SwapRefused) -> None:
        moves = {event.end: event.start, event.start: event.end}
        landed = {cell: self._pieces[cell] for cell in moves if cell in self._pieces}
        moving = [self._lift(cell, moves[cell], self.rest, 0.3, motions.bounce_back) for cell in landed]
        self._play(moving, landed, tr("Not a legal swap"))

    def _fall(self, event: Fell) -> None:
        def seconds(rows: float) -> float:
            return 0.17 * math.sqrt(rows) + 0.04

        landed = {end: self._pieces[start] for start, end in event.moves} | dict(event.entered)
        moving = [self._lift(a, b, self.rest, seconds(b[1] - a[1]), motions.fall) for a, b in event.moves]
        queued: Counter[int] = Counter()
        for (x, y), token in reversed(event.entered):
            top = next(row for row, tokens in enumerate(self._rows) if tokens[x] != HOLE)
            queued[x] += 1
            above = Sprite(token, x, top - queued[x])
            moving.append(Motion(above, (x, y), self.rest, seconds(y - above.y), motions.enter_at(top)))
        self._play(moving, landed, tr("Pieces fall"))

    def _clear(self, event: Cleared, causes: list[Matched | PowerFired]) -> None:
        matches = [cause for cause in causes if isinstance(cause, Matched)]
        gone = {cell: self.rest for match in matches for cell in match.cells}
        targets = {cell: match.at for match in matches for cell in match.cells if match.at}
        if matches:
            names = ", ".join(dict.fromkeys(pattern_title(match.pattern, self._project) for match in matches))
            self.beats.append(Beat(self.rest, self.rest + VANISH_SECONDS / 4, names))
        moving = self._fire([cause for cause in causes if isinstance(cause, PowerFired)], gone)

        confetti: dict[str, dict[Cell, float]] = defaultdict(dict)
        for cell in event.cells:
            if cell in self._pieces:
                confetti[paint_of(self._pieces[cell])][cell] = gone[cell] + VANISH_SECONDS / 4
                moving.append(self._lift(cell, targets.get(cell, cell), gone[cell], VANISH_SECONDS, motions.vanish))
        spray = replace(CONFETTI, count=CONFETTI.count + min(event.multiplier, 5) - 1)
        self._effects += [Particles(spray, thrown_from(cells), CELL, paint) for paint, cells in confetti.items()]
        self._play(moving, {})
        self._score(event)

    def _fire(self, powers: list[PowerFired], gone: dict[Cell, float]) -> list[Motion]:
        """Lay out the waves, noting in `gone` when each cell is first hit. Returns the specials' own motions."""
        moving = []
        converted: dict[Cell, tuple[str, float]] = {}
        time = self.rest
        for _, group in groupby(powers, key=lambda power: power.wave):
            wave = list(group)
            time += CHARGE_SECONDS
            for power in wave:
                token, since = converted.get(power.at) or (self._pieces.pop(power.at), -math.inf)
                sprite = Sprite(token, *power.at)
                moving.append(
                    Motion(sprite, power.at, time - CHARGE_SECONDS, CHARGE_SECONDS, motions.charge, since, time)
                )
                self._effects += power_effects(power, time, paint_of(token))
                reached = arrivals(power, time)
                gone |= {cell: min(when, gone.get(cell, when)) for cell, when in reached.items()}
                for cell in power.converted:
                    plain = self._lift(cell, cell, reached[cell], SPREAD_SECONDS, motions.slide)
                    moving.append(plain._replace(shown_until=reached[cell]))
                    converted[cell] = (
                        Piece(COLORS.index(plain.sprite.token[0]), power.converted_to).token,
                        reached[cell],
                    )
            if combination := next((power for power in wave if power.combination), None):
                self._announce(self._title(combination), time - CHARGE_SECONDS)
            self.beats.append(
                Beat(time - CHARGE_SECONDS, time + SPREAD_SECONDS, ", ".join(dict.fromkeys(map(self._title, wave))))
            )
            time += SPREAD_SECONDS
        return moving

    def _title(self, power: PowerFired) -> str:
        if power.combination:
            return self._project.table(COMBINATIONS)[power.combination].title
        return self._project.table(SPECIALS)[power.special].title

    def _announce(self, text: str, time: float) -> None:
        area = board_area(self._rows)
        size = min(CELL * 0.62, 1.5 * area.width() / len(text))
        self._effects.append(FloatingText(time, 1.3, QPointF(area.center().x(), CELL * 1.2), text, size, MARIGOLD))

    def _score(self, event: Cleared) -> None:
        if points := event.score - self._standing.score:
            xs, ys = zip(*event.cells, strict=True)
            middle = centre((sum(xs) / len(xs), sum(ys) / len(ys)))
            text = f"+{points}" if event.multiplier == 1 else f"+{points} (×{event.multiplier})"
            self._effects.append(FloatingText(self.rest - VANISH_SECONDS / 2, 0.9, middle, text, CELL * 0.4))
        self._standing = self._standing._replace(score=event.score, goals=event.goals)
        self._play([], {})

    def _make(self, new: SpecialMade) -> None:
        self._effects.append(Shockwave(self.rest, APPEAR_SECONDS, centre(new.at), CELL, paint_of(new.token)))
        self._effects.append(Particles(SPARKS, thrown_from({new.at: self.rest}), CELL))
        moving = [Motion(Sprite(new.token, *new.at), new.at, self.rest, APPEAR_SECONDS, motions.appear)]
        name = self._project.table(SPECIALS)[new.special].title
        self._play(moving, {new.at: new.token}, tr("New: {special}", special=name))
