"""A field in play, drawn and heard: what the player and the editor's Try mode have in common."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.bubbles import events as field_events
from ofrenda.kinds.bubbles.grid import ROW_HEIGHT, centre_of
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot, Switch
from ofrenda.kinds.bubbles.shot import WIDEST_ANGLE, trace
from ofrenda.kinds.bubbles.tokens import gem_of
from ofrenda.kinds.bubbles.view import pieces
from ofrenda.kinds.bubbles.view.effects import Falling, GemFlight, Popping
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, to_scene
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS, PINK
from ofrenda.theme.sounds import SoundBank
from ofrenda.view.effects import Effect, paint_effects
from ofrenda.view.particles import Particles, ParticleStyle

APPEAR_SECONDS = 0.5

_POP_SECONDS, _FALL_SECONDS, _FLIGHT_SECONDS = 0.45, 0.8, 0.8
_ROWS_A_SECOND = 4
_DANGER_ROWS = 2
_TURNS = {"left": -1, "right": 1}
_DEGREES_A_SECOND = (14, 85)
"""A tap aims finely, and a held key speeds up."""
_SPEED_UP_SECONDS = 0.4
_SHARDS = ParticleStyle("confetti", count=5, reach=1.0, size=0.26, fall=0.8, seconds=0.55)
_SPARKLE = ParticleStyle("spark", count=8, reach=1.1, size=0.32, fall=0, seconds=0.6)
_SOUNDS: dict[type[Event], str] = {
    field_events.ShotFired: "shot",
    field_events.BubbleAttached: "stuck",
    field_events.Switched: "stuck",
    field_events.Popped: "pop",
    field_events.Dropped: "drop",
    field_events.RowPushed: "row",
    Won: "won",
    Lost: "lost",
}
_OVERSHOOT = 3


def _ease_out_back(progress: float) -> float:
    """From 0 to 1, by way of a bounce past it."""
    left = min(progress, 1) - 1
    return 1 + left**2 * ((_OVERSHOOT + 1) * left + _OVERSHOOT)


class FieldAnimation:
    """Draws a bubble field in play, with its effects and sounds, and holds the aim."""

    def __init__(self, level: BubbleLevel, arena: str, project: Project) -> None:
        self.level = level
        self._arena = arena
        self.art = Art.of(project)
        self.sounds = SoundBank.of(project)
        self.music = f"{arena}/music"
        self.angle = 0.0
        self.counter = Vec2()
        """Where in the scene collected gems fly to."""
        self.time = 0.0
        self.effects: list[Effect] = []
        self._births: dict[Cell, float] = {}
        self._rows_to_slide = 0.0
        self._turning: set[str] = set()
        self._turned_for = 0.0

    @property
    def gems_counted(self) -> int:
        """The value collected, less what is still in the air."""
        return self.level.gems - sum(effect.value for effect in self.effects if isinstance(effect, GemFlight))

    def gem_scale(self, cell: Cell) -> float:
        return _ease_out_back((self.time - self._births[cell]) / APPEAR_SECONDS) if cell in self._births else 1

    def aim(self, degrees: float) -> None:
        self.angle = min(max(degrees, -WIDEST_ANGLE), WIDEST_ANGLE)

    def aim_at(self, point: Vec2) -> None:
        self.aim(pieces.angle_towards(point, self.level.field))

    def click(self, point: Vec2, *, secondary: bool) -> Shoot | Switch:
        dx, dy = point - pieces.next_position(self.level.field)
        on_next = abs(dx) + abs(dy) < BUBBLE * 0.7
        if secondary or on_next:
            return Switch()
        self.aim_at(point)
        return Shoot(self.angle)

    def button(self, name: str, down: bool) -> list[Shoot | Switch]:
        if name in _TURNS:
            self._turning = self._turning | {name} if down else self._turning - {name}
            return []
        return [Switch() if name == "down" else Shoot(self.angle)] if down else []

    def advance(self, seconds: float) -> None:
        self._turned_for = self._turned_for + seconds if self._turning else 0
        slow, fast = _DEGREES_A_SECOND
        speed = slow + (fast - slow) * min(1, self._turned_for / _SPEED_UP_SECONDS)
        self.aim(self.angle + sum(_TURNS[name] for name in self._turning) * speed * seconds)
        self.time += seconds
        if any(isinstance(effect, GemFlight) and effect.end <= self.time for effect in self.effects):
            self.sounds.play("gem/collected")
        self.effects = [effect for effect in self.effects if effect.end > self.time]
        self._births = {cell: born for cell, born in self._births.items() if self.time - born < APPEAR_SECONDS}
        self._rows_to_slide = max(0, self._rows_to_slide - seconds * _ROWS_A_SECOND * max(1, self._rows_to_slide))

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            self.sounds.play(self._sound_of(event))
            if isinstance(event, field_events.BubblesRemoved):
                self._remove(event)
            elif isinstance(event, field_events.GemSpawned):
                self._births[event.at] = self.time
                at = to_scene(self.level.field.centre(event.at))
                self.effects.append(Particles(_SPARKLE, [(at.x, at.y, self.time)], BUBBLE))
            elif isinstance(event, field_events.RowPushed):
                self._rows_to_slide += 1
                self._births = {(x, y + 1): born for (x, y), born in self._births.items()}

    def _sound_of(self, event: Event) -> str:
        if isinstance(event, field_events.GemSpawned):
            return "gem/golden" if event.golden else "gem/normal"
        return f"{self._arena}/{_SOUNDS[type(event)]}" if type(event) in _SOUNDS else ""

    def _remove(self, event: field_events.BubblesRemoved) -> None:
        bubbles = [(token, to_scene(centre_of(cell, event.top_shifted))) for cell, token in event.bubbles]
        if isinstance(event, field_events.Dropped):
            self.effects.append(Falling(self.time, _FALL_SECONDS, bubbles))
        else:
            timed = [(*bubble, 0.6 * index / len(bubbles)) for index, bubble in enumerate(reversed(bubbles))]
            self.effects.append(Popping(self.time, _POP_SECONDS, timed))
            origins = defaultdict(list)
            for token, at, moment in timed:
                origins[PIECE_COLORS[token[0]]].append((at.x, at.y, self.time + moment * _POP_SECONDS))
            self.effects += [Particles(_SHARDS, thrown, BUBBLE, paint) for paint, thrown in origins.items()]
        for token, at in bubbles:
            if value := self.level.rules.gems.value(token):
                self.effects.append(GemFlight(self.time, _FLIGHT_SECONDS, token, value, at, lambda: self.counter))

    def paint(self, canvas: Canvas) -> None:
        """The field; `paint_effects` draws what may fly out of it."""
        level, field = self.level, self.level.field
        near = field.lowest_row >= field.depth - _DANGER_ROWS
        pieces.paint_danger_line(canvas, field, (1 + math.sin(self.time * 7)) / 2 if near else 0)
        if level.outcome == "playing" and not level.flight and not self._rows_to_slide:
            pieces.paint_guide(canvas, field, trace(field, self.angle), level.loaded, self.time)
        pieces.paint_shooter(canvas, self.art, field, self.angle, level.loaded, level.next)
        with canvas.saved():
            if self._rows_to_slide:
                canvas.clip(pieces.whole_area(field.width, field.depth))
                canvas.translate(0, -self._rows_to_slide * ROW_HEIGHT * BUBBLE)
            self._paint_bubbles(canvas)
        if flight := level.flight:
            at = flight.path.point_at(flight.flown * level.rules.shot_speed)
            pieces.paint_bubbles(canvas, self.art, [(flight.color, to_scene(at))])
        crossed = (to_scene(field.centre(cell)) for cell in field.bubbles if cell[1] >= field.depth)
        pieces.ring(canvas, crossed, PINK)

    def paint_effects(self, canvas: Canvas) -> None:
        paint_effects(canvas, self.art, self.effects, self.time)

    def _paint_bubbles(self, canvas: Canvas) -> None:
        field = self.level.field
        pieces.paint_bubbles(canvas, self.art, [(token[0], at) for token, at in pieces.bubble_positions(field)])
        with SpriteBatch(canvas, BUBBLE) as batch:
            for cell, token in field.bubbles.items():
                if gem_of(token):
                    pieces.draw_gem(
                        batch, self.art, token, to_scene(field.centre(cell)), self.time, self.gem_scale(cell)
                    )
