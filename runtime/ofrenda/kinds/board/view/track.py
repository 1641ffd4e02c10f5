"""What is seen and heard of a board at each moment. Any moment can be drawn, so pausing and rewinding cost nothing."""

import math
from bisect import bisect_right, insort
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ofrenda.graphics.canvas import Canvas
from ofrenda.kinds.board.effect_table import EFFECTS, EffectRow
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.tables import SPECIALS
from ofrenda.kinds.board.view import idle
from ofrenda.kinds.board.view.banner import Banner
from ofrenda.kinds.board.view.blocker_look import blocker_looks
from ofrenda.kinds.board.view.blocker_track import BlockerTrack
from ofrenda.kinds.board.view.calaveras import Reaction
from ofrenda.kinds.board.view.fixtures import fixtures_of, floor_of
from ofrenda.kinds.board.view.lights import LIGHTS, Strike, glow
from ofrenda.kinds.board.view.motions import Motion
from ofrenda.kinds.board.view.pieces import CELL, Sprite, fixed_blockers_on, paint_board, paint_fixtures, pieces_on
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.sounds import SoundBank
from ofrenda.view.effects import MOTION, Effect, paint_effects
from ofrenda.view.particles import Particles, ParticleStyle

_SHAKE_SECONDS = 0.45
_STALE_SECONDS = 0.25
"""A sound that a seek has passed by more than this is not heard."""
_MAX_PARTICLES = 240
"""For one effect at the lowest multiplier, if each is 0.35 of a cell wide."""


class HudState(NamedTuple):
    """The numbers on the status panel at one moment."""

    score: int
    moves_left: int
    goals: tuple[int, ...]


class Phase(NamedTuple):
    """A stretch of an animation: until the next phase, `still` pieces stand and the others follow `motions`."""

    start: float
    still: dict[Cell, str]
    motions: list[Motion]


class Step(NamedTuple):
    """A captioned step that Try mode can stop at. It starts at `begins`, and is best seen at `time`."""

    begins: float
    time: float
    caption: str


class SoundCue(NamedTuple):
    """A sound, and when to play it."""

    time: float
    name: str
    volume: float = 1
    semitones: float = 0


T = TypeVar("T", Phase, Reaction, tuple[float, HudState])


def _index(entries: list[T], time: float) -> int:
    """The index of the entry that is in force at `time`."""
    return max(0, bisect_right(entries, time, key=lambda entry: entry[0]) - 1)


class AnimationTrack:
    """A board's pieces, effects and sounds over time, which can be drawn at any moment."""

    def __init__(self, board: Board, rules: BoardRules, hud_state: HudState, project: Project) -> None:
        self._rows = board.tokens()
        self._rules = rules
        self._floor, self._fixtures = floor_of(rules), fixtures_of(rules)
        self._project = project
        self._art = Art.of(project)
        self._sound_bank = SoundBank.of(project)
        self._idles = {id: self.effect_row(row.effect).idle for id, row in project.table(SPECIALS).items()}
        self._phases = [Phase(-math.inf, pieces_on(board), [])]
        self._looks = blocker_looks(project)
        self._blockers = BlockerTrack(fixed_blockers_on(board))
        self._hud_states = [(-math.inf, hud_state)]
        self._reactions = [Reaction(-math.inf, "calm")]
        self._shakes: list[tuple[float, float]] = []
        self.effects: list[Effect] = []
        self._texts: list[Effect] = []
        self._banners: list[Banner] = []
        self.sounds: list[SoundCue] = []
        self.steps: list[Step] = []
        self.rest = 0.0
        """When the pieces stop moving."""

    @property
    def end(self) -> float:
        """When the last particle is gone."""
        return max([self.rest, *(effect.end for effect in (*self.effects, *self._texts))])

    def effect_row(self, id: str) -> EffectRow:
        return self._project.table(EFFECTS).get(id) or EffectRow()

    def hud_state(self, time: float) -> HudState:
        return self._hud_states[_index(self._hud_states, time)][1]

    def reaction_at(self, time: float) -> Reaction:
        """What the calaveras last reacted to."""
        return self._reactions[_index(self._reactions, time)]

    def banner_at(self, time: float) -> Banner | None:
        """`paint` leaves it out, as its place is not on the board."""
        return max((banner for banner in self._banners if banner.start <= time < banner.end), default=None)

    def play_sounds(self, since: float, until: float) -> None:
        """Play what is heard between two moments, each sound once."""
        since = max(since, until - _STALE_SECONDS)
        for cue in {cue.name: cue for cue in self.sounds if since <= cue.time < until}.values():
            self._sound_bank.play(cue.name, cue.volume, cue.semitones)

    def paint(self, canvas: Canvas, time: float, nudges: Sequence[Motion] = ()) -> None:
        """`nudges` take the place of the still pieces at which they begin."""
        phase = self._phases[_index(self._phases, time)]
        nudged = {(nudge.sprite.x, nudge.sprite.y) for nudge in nudges}
        sprites = [Sprite(token, *cell) for cell, token in sorted(phase.still.items()) if cell not in nudged]
        sprites += [motion.at(time) for motion in (*phase.motions, *nudges)]
        if shake := self._shake(time):
            dx, dy = shake * math.sin(time * 71), shake * math.cos(time * 53)
            sprites = [Sprite(token, x + dx, y + dy, *more) for token, x, y, *more in sprites]
        paint_board(canvas, self._art, self._rows, sprites, self._blockers.sprites(time), self._looks, self._floor)
        paint_fixtures(canvas, self._art, self._fixtures)
        idle.paint(canvas, self._art, sprites, self._idles, time)
        paint_effects(canvas, self._art, [*self.effects, *self._texts], time)

    def forget(self, before: float) -> None:
        """Drop what is over by `before`, and will never be drawn again."""
        del self._phases[: _index(self._phases, before)]
        self._blockers.forget(before)
        del self._hud_states[: _index(self._hud_states, before)]
        del self._reactions[: _index(self._reactions, before)]
        self._shakes = [shake for shake in self._shakes if shake[0] + _SHAKE_SECONDS > before]
        self.effects = [effect for effect in self.effects if effect.end > before]
        self._texts = [text for text in self._texts if text.end > before]
        self._banners = [banner for banner in self._banners if banner.end > before]
        self.sounds = [cue for cue in self.sounds if cue.time >= before]
        self.steps = [step for step in self.steps if step.time > before]

    def react(self, reaction: Reaction) -> None:
        insort(self._reactions, reaction, key=lambda entry: entry.time)

    def show(self, effect_row: EffectRow, strikes: Sequence[Strike], semitones: float = 0) -> None:
        """Add an effect for things that happen together. They share its particles, its sound and its shake."""
        first, strength = min(strike.time for strike in strikes), strikes[0].strength
        light = LIGHTS.get(effect_row.light)
        reached: dict[str, dict[Cell, float]] = {}
        for strike in strikes:
            if light and strike.reached:
                self.effects += glow(strike) if MOTION.reduced else light(strike)
            for index, (cell, time) in enumerate(strike.reached.items()):
                reached.setdefault(strike.color(index), {}).setdefault(cell, time)
        cells = max(1, sum(map(len, reached.values())))
        count = min(
            effect_row.count * strength, _MAX_PARTICLES * strength**0.5 * 0.35 / max(effect_row.size, 0.35) / cells
        )
        reach = effect_row.reach * strength**0.5
        for name, share in ((effect_row.particle, 1), (effect_row.accent, 0.5)):
            if not name:
                continue
            style = ParticleStyle(
                name, max(1, round(count * share)), reach, effect_row.size, effect_row.fall, effect_row.seconds
            )
            for color, times in reached.items():
                origins = [((x + 0.5) * CELL, (y + 0.5) * CELL, time) for (x, y), time in times.items()]
                self.effects.append(Particles(style, origins, CELL, color))
        self.sounds.append(SoundCue(first, effect_row.sound, effect_row.volume / 100 * strength**0.3, semitones))
        if shake := effect_row.shake * strength + 0.03 * (strength - 1):
            self._shakes.append((first, shake))

    def _shake(self, time: float) -> float:
        ages = (((time - start) / _SHAKE_SECONDS, far) for start, far in self._shakes)
        return 0 if MOTION.reduced else max((far * (1 - age) ** 2 for age, far in ages if 0 < age < 1), default=0)
