"""A field in play, drawn and heard: what the player and the editor's Try mode have in common."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles import events as bubble_events
from ofrenda.kinds.bubbles.goals import RemoveObjective
from ofrenda.kinds.bubbles.layout import ROW_HEIGHT, centre_of
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot, Switch
from ofrenda.kinds.bubbles.shot import WIDEST_ANGLE, trace
from ofrenda.kinds.bubbles.tokens import gem_of
from ofrenda.kinds.bubbles.view import pieces
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.effects import GemFlight, GoalFlight, PrizeFlight
from ofrenda.kinds.bubbles.view.impact_effects import blast_effects, hit_effects, removal_effects
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, to_scene
from ofrenda.kinds.bubbles.view.pointing import paint_taught_shot, paint_taught_swap
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.second_chances import PlayedOn
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, PINK
from ofrenda.theme.skin import skin
from ofrenda.theme.sounds import SoundBank
from ofrenda.view import hud
from ofrenda.view.effects import MOTION, Effect, FloatingText, paint_effects
from ofrenda.view.hud import outlined_text
from ofrenda.view.particles import Particles, ParticleStyle

APPEAR_SECONDS = 0.5
LOW_SHOTS = 3

_FLIGHT_SECONDS, _TEXT_SECONDS = 0.8, 0.9
_SCROLL_WAIT = 0.2
"""After a pop the view stands still for this long, so that the pop is seen."""
_ROWS_A_SECOND = 4
_DANGER_ROWS = 2
_TURNS = {"left": -1, "right": 1}
_DEGREES_A_SECOND = (14, 85)
"""A tap aims finely, and a held key speeds up."""
_SPEED_UP_SECONDS = 0.4
_SPARKLE = ParticleStyle("spark", count=8, reach=1.1, size=0.32, fall=0, seconds=0.6)
_SOUNDS: dict[type[Event], str] = {
    bubble_events.ShotFired: "shot",
    bubble_events.BubbleAttached: "stuck",
    bubble_events.Switched: "stuck",
    bubble_events.Popped: "pop",
    bubble_events.Dropped: "drop",
    bubble_events.RowPushed: "row",
    Won: "won",
    Lost: "lost",
}
_OVERSHOOT = 3


def _ease_out_back(progress: float) -> float:
    """From 0 to 1, by way of a bounce past it."""
    left = min(progress, 1) - 1
    return 1 + left**2 * ((_OVERSHOOT + 1) * left + _OVERSHOOT)


class FieldAnimation:
    """Draws a bubble field in play, with its effects and sounds, and holds the aim.

    It draws the rows in view with their corner at the origin, and takes points in those coordinates too.
    """

    def __init__(self, level: BubbleLevel, arena: str, project: Project) -> None:
        self.level = level
        self._arena = arena
        self.art = Art.of(project)
        self.bubbles = BubbleArt(project)
        self.area = pieces.whole_area(level.field.width, level.field.visible_rows)
        self.sounds = SoundBank.of(project)
        self.music = f"{arena}/music"
        self.is_muted = False
        self.angle = 0.0
        self.caption_size: float = pieces.CAPTION_SIZE
        """Of the words in the field. It grows where the field is shown small."""
        self.counter = Vec2()
        """Where in the scene collected gems fly to."""
        self.goal_counters = [Vec2()] * len(level.goals)
        self.scroll = pieces.view_offset(level.field)
        """How far the field is drawn from its top. It follows the rules' view, which moves at once."""
        self._scrolls_from = 0.0
        self.time = 0.0
        self.effects: list[Effect] = []
        self._births: dict[Cell, float] = {}
        self._rows_to_slide = 0.0
        self._turning: set[str] = set()
        self._turned_for = 0.0
        self._has_switched = False
        """Whether the two bubbles are the other way round than the last shot left them."""

    @property
    def gems_counted(self) -> int:
        """The value collected, less what is still in the air."""
        return self.level.gems - sum(effect.value for effect in self.effects if isinstance(effect, GemFlight))

    def gem_scale(self, cell: Cell) -> float:
        return _ease_out_back((self.time - self._births[cell]) / APPEAR_SECONDS) if cell in self._births else 1

    def aim(self, degrees: float) -> None:
        self.angle = min(max(degrees, -WIDEST_ANGLE), WIDEST_ANGLE)

    def aim_at(self, point: Vec2) -> None:
        self.aim(pieces.angle_towards(point + pieces.view_offset(self.level.field), self.level.field))

    def is_by_shooter(self, point: Vec2) -> bool:
        """Whether it is as low as the shooter, where there is nothing to aim at."""
        field = self.level.field
        return point.y + pieces.view_offset(field).y > pieces.shooter_in_scene(field).y - BUBBLE / 2

    def click(self, point: Vec2, *, secondary: bool) -> Shoot | Switch:
        dx, dy = point + pieces.view_offset(self.level.field) - pieces.next_position(self.level.field)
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
        if any(isinstance(effect, PrizeFlight) and effect.end <= self.time for effect in self.effects):
            self._play("gem/collected")
        self.effects = [effect for effect in self.effects if effect.end > self.time]
        self._births = {cell: born for cell, born in self._births.items() if self.time - born < APPEAR_SECONDS}
        self._rows_to_slide = max(0, self._rows_to_slide - seconds * _ROWS_A_SECOND * max(1, self._rows_to_slide))
        self._follow_view(seconds)

    def _follow_view(self, seconds: float) -> None:
        if self.time < self._scrolls_from:
            return
        goal = pieces.view_offset(self.level.field)
        gap = goal.y - self.scroll.y
        step = seconds * (4 * BUBBLE + 7 * abs(gap))
        self.scroll = goal if MOTION.reduced or step >= abs(gap) else self.scroll + Vec2(0, math.copysign(step, gap))

    def show(self, events: Sequence[Event]) -> None:
        sounds: list[str] = []
        for event in events:
            sounds += self._sounds_of(event)
            self.effects += self._effects_of(event)
            if isinstance(event, bubble_events.BubblesRemoved):
                self._scrolls_from = self.time + _SCROLL_WAIT
            elif isinstance(event, bubble_events.GemSpawned):
                self._births[event.at] = self.time
            elif isinstance(event, bubble_events.RowPushed):
                self._rows_to_slide += 1
                self._births = {(x, y + 1): born for (x, y), born in self._births.items()}
            elif isinstance(event, bubble_events.Switched | bubble_events.ShotFired):
                self._has_switched = isinstance(event, bubble_events.Switched) and not self._has_switched
        for sound in dict.fromkeys(sounds):
            self._play(sound)

    def _play(self, sound: str) -> None:
        if not self.is_muted:
            self.sounds.play(sound)

    def _sounds_of(self, event: Event) -> Iterator[str]:
        if type(event) in _SOUNDS:
            yield f"{self._arena}/{_SOUNDS[type(event)]}"
        tokens = []
        if isinstance(event, bubble_events.GemSpawned):
            yield "gem/golden" if event.golden else "gem/normal"
        elif isinstance(event, PlayedOn):
            yield "gem/golden"
        elif isinstance(event, bubble_events.SpecialHit):
            tokens = [event.token]
        elif isinstance(event, bubble_events.Popped):
            tokens = [token for _, token in event.bubbles]
        yield from (special.row.sound for special in map(self.bubbles.specials.in_token, tokens) if special)

    def _effects_of(self, event: Event) -> Iterator[Effect]:
        now, field = self.time, self.level.field
        if isinstance(event, bubble_events.BubblesRemoved):
            yield from removal_effects(event, self.bubbles, now)
            for cell, token in event.bubbles:
                at = to_scene(centre_of(cell, event.top_shifted))
                yield from self._prize_flights(token, at, fell=isinstance(event, bubble_events.Dropped))
        elif isinstance(event, bubble_events.SpecialHit):
            yield from hit_effects(event, self.bubbles, now)
            if not event.layers:
                yield from self._prize_flights(
                    event.token, to_scene(centre_of(event.at, event.top_shifted)), fell=False
                )
        elif isinstance(event, bubble_events.Blasted):
            yield from blast_effects(event, self.bubbles, now)
        elif isinstance(event, bubble_events.GemSpawned):
            yield Particles(_SPARKLE, [(*to_scene(field.centre(event.at)), now)], BUBBLE)
        elif isinstance(event, bubble_events.PointsScored):
            yield FloatingText(now, _TEXT_SECONDS, to_scene(field.centre(event.at)), f"+{event.points}", BUBBLE * 0.6)
        elif isinstance(event, bubble_events.ShotsGained | PlayedOn):
            text = trn("+{n} shot", "+{n} shots", event.count)
            source = pieces.shooter_in_scene(field) if isinstance(event, PlayedOn) else to_scene(field.centre(event.at))
            above = source - Vec2(0, BUBBLE)
            yield FloatingText(now, _TEXT_SECONDS, above, text, BUBBLE * 0.55, "#7be495")

    def _prize_flights(self, token: str, at: Vec2, *, fell: bool) -> Iterator[Effect]:
        origin = at - self.scroll
        if value := self.level.rules.gems.value(token):
            yield GemFlight(self.time, _FLIGHT_SECONDS, token, origin, lambda: self.counter, value)
        for index, goal in enumerate(self.level.goals):
            is_counted = isinstance(goal, RemoveObjective) and goal.specials and goal.worth_of(token)
            if is_counted and (fell or not goal.needs_fall):
                target = partial(self._goal_counter, index)
                yield GoalFlight(self.time, _FLIGHT_SECONDS, token, origin, target, self.bubbles)

    def _goal_counter(self, index: int) -> Vec2:
        return self.goal_counters[index]

    @contextmanager
    def _in_field(self, canvas: Canvas) -> Iterator[None]:
        """Within it, the canvas takes the coordinates of the whole field."""
        with canvas.saved():
            if self.level.field.scrolls:
                canvas.clip(self.area)
                canvas.translate(0, -self.scroll.y)
            yield

    def paint(self, canvas: Canvas) -> None:
        """The field; `paint_effects` draws what may fly out of it."""
        level, field = self.level, self.level.field
        near, offset = field.lowest_row >= field.depth - _DANGER_ROWS, pieces.view_offset(field)
        with self._in_field(canvas):
            if field.view.stop == field.depth:  # any lower, it would cross the shooter
                pieces.paint_danger_line(canvas, field, (1 + math.sin(self.time * 7)) / 2 if near else 0)
            if level.outcome == "playing" and not level.flight and not self._rows_to_slide and self.scroll == offset:
                pieces.paint_guide(canvas, field, trace(field, self.angle), level.loaded, self.time)
        with canvas.saved():
            canvas.translate(0, -offset.y)
            self._paint_shooter(canvas)
        with self._in_field(canvas):
            self._paint_bubbles(canvas)
            if flight := level.flight:
                at = flight.path.point_at(flight.flown * level.rules.shot_speed)
                pieces.paint_bubbles(canvas, self.bubbles, [(flight.color, to_scene(at))])
            crossed = field.layout.cells_of(field.filled & field.layout.rows[-1])
            pieces.ring(canvas, (to_scene(field.centre(cell)) for cell in crossed), PINK)
        if field.view.start:
            self._paint_rows_above(canvas, field.view.start)
        self._paint_hand(canvas)

    def _paint_hand(self, canvas: Canvas) -> None:
        lesson, field = self.level.lesson, self.level.field
        if lesson and lesson.angle is not None and self.scroll == pieces.view_offset(field):
            with canvas.saved():
                canvas.translate(0, -self.scroll.y)
                if lesson.swaps_first and not self._has_switched:
                    paint_taught_swap(canvas, self.art, field, self.time)
                else:
                    paint_taught_shot(canvas, self.art, field, lesson.angle, self.time)

    def paint_effects(self, canvas: Canvas) -> None:
        with self._in_field(canvas):
            paint_effects(canvas, self.art, [e for e in self.effects if not isinstance(e, PrizeFlight)], self.time)
        paint_effects(canvas, self.art, [e for e in self.effects if isinstance(e, PrizeFlight)], self.time)

    def _paint_shooter(self, canvas: Canvas) -> None:
        level, field, left = self.level, self.level.field, self.level.shots_left
        held = ("", "") if left == 0 else (level.loaded, level.next)
        pieces.paint_shooter(canvas, self.bubbles, field, self.angle, *held, self.caption_size)
        if left is not None:
            following = pieces.next_position(field)
            at = Vec2(self.area.width - following.x, following.y)
            outlined_text(canvas, at, str(left), BUBBLE * 0.66, PINK if left <= LOW_SHOTS else CREAM)
            pieces.paint_caption(canvas, at, tr("Shots"), self.caption_size)

    def _paint_rows_above(self, canvas: Canvas, rows: int) -> None:
        """On the field's top edge, where it hides no bubble's emblem."""
        text, size = trn("{n} row above", "{n} rows above", rows), self.caption_size
        plate = Rect.around((self.area.center.x, 0), hud.label_width(text, size) + 20, size * 1.4)
        hud.panel(canvas, plate)
        hud.label(canvas, plate, text, size, skin().muted)

    def _paint_bubbles(self, canvas: Canvas) -> None:
        field, row_height = self.level.field, ROW_HEIGHT * BUBBLE
        top = int(self.scroll.y / row_height)
        in_sight = field.layout.rows[max(0, top - 2) : top + field.visible_rows + 5]
        cells = field.layout.cells_of(field.filled & sum(in_sight))
        with canvas.saved():
            if self._rows_to_slide:
                canvas.clip(pieces.whole_area(field.width, field.depth))
                canvas.translate(0, -self._rows_to_slide * row_height)
            with SpriteBatch(canvas, BUBBLE) as batch:
                for token, at in pieces.bubble_positions(field, cells):
                    batch.draw(self.bubbles.image(token, batch.side), at.x, at.y)
                for cell in cells:
                    if gem_of(token := field.bubbles[cell]):
                        at = to_scene(field.centre(cell))
                        pieces.draw_gem(batch, self.art, token, at, self.time, self.gem_scale(cell))
