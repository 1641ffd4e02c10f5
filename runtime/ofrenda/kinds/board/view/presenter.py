"""A board as the player sees it."""

from collections.abc import Sequence
from functools import partial

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.i18n import language, tr, trn
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.rules.boosting import can_boost
from ofrenda.kinds.board.rules.inputs import Boost
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.kinds.board.sounds import SOUNDS
from ofrenda.kinds.board.view import calaveras
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.booster_art import extension_text, more_text
from ofrenda.kinds.board.view.controls import BoardControls, BoardInput, confirm_name
from ofrenda.kinds.board.view.guidance import Hint, best_swap, lesson_height, paint_guided, paint_lesson
from ofrenda.kinds.board.view.panel import LOW_SECONDS, BoardStatus
from ofrenda.kinds.board.view.pieces import CELL, board_area, cell_at, paint_plate
from ofrenda.kinds.board.view.pointing import paint_pointing
from ofrenda.kinds.board.view.queue import AnimationQueue
from ofrenda.rules.buttons import ACTION_BUTTONS, DIRECTIONS
from ofrenda.rules.events import Event
from ofrenda.rules.second_chances import PlayOn
from ofrenda.scene.project import Project
from ofrenda.view import hud
from ofrenda.view.bindings import arrows_name
from ofrenda.view.devices import HAND
from ofrenda.view.hud import hud_scale
from ofrenda.view.lessons import lesson_text_size
from ofrenda.view.presenter import Offer, Presenter
from ofrenda.view.stage import Needs, Stage, arrange
from ofrenda.view.status_panel import GoalStatus, Status, StatusPanel

_BUTTON, _SMALL_BUTTON = 58, 46
"""The side of a booster's button, in a large window and in a small one."""
_HURRY = 4
"""How many times faster the end of a level plays once the player has clicked through it."""
_LONG_CASCADE = 8
"""With more steps than this to come, a move plays faster."""


class BoardPresenter(Presenter):
    """Shows a board to the player, and turns the pointer and the keys into its inputs."""

    def __init__(self, node: MatchBoard, level: BoardLevel, project: Project) -> None:
        engine = level.engine
        self._rows = engine.board.tokens()
        super().__init__(project, board_area(self._rows), node.music)
        self._panel = StatusPanel(self.art)
        self._status = BoardStatus(node.display_title, engine.rules, project)
        self._plate = CachedDrawing()
        self._hint_seconds = node.hint_seconds
        self._level = level
        self.animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project)
        self.time = 0.0
        self.hint: Hint | None = None
        self._last_input = 0.0
        self._pace = 1
        self._queue = AnimationQueue(self.animation)
        self.board_controls = BoardControls(level)
        self._staged: tuple[object, Stage] | None = None
        self.is_hectic = engine.rules.time_limit > 0
        self._seconds_heard = level.seconds_left
        self._unmade_sounds = list(SOUNDS)

    @property
    def needs_stick(self) -> bool:
        return False

    @property
    def has_cursor(self) -> bool:
        return self.is_settled and not self.board_controls.focused

    @property
    def is_settled(self) -> bool:
        return self.time >= self.animation.rest and not self._queue and not self.inputs

    def controls(self) -> str:
        if caption := self.board_controls.caption(self._level):
            return caption
        if HAND.device in ("mouse", "touch"):
            return tr("Drag a piece onto its neighbour")
        parts = [tr("{arrows}: move · {key}: pick up a piece", arrows=arrows_name(), key=confirm_name())]
        if self.board_controls.bar.boosters:
            parts.append(tr("Boosters: past the last row"))
        return " · ".join(parts)

    def prompt_area(self, area: Rect) -> Rect:
        return self.stage(area).prompt

    def summary(self) -> str:
        return tr("Score: {score}", score=self._level.score)

    def goals(self) -> list[GoalStatus]:
        return list(self._status.at(hud_state_of(self._level.engine), self._level.seconds_left).goals)

    def terms(self) -> str:
        if (seconds := self._level.seconds_left) is not None:
            return trn("You have {n} second.", "You have {n} seconds.", seconds)
        return trn("You have {n} move.", "You have {n} moves.", self._level.engine.moves_left)

    def stars(self) -> int | None:
        level = self._level
        return level.stars if level.outcome == "won" and any(level.engine.rules.star_scores) else None

    def offers(self) -> list[Offer]:
        """Nobody would spend a booster while there is a second chance."""
        level, offers = self._level, []
        is_timed = level.seconds_left is not None
        if level.second_chance:
            return [Offer(more_text(level.second_chance, is_timed=is_timed), tr("Free"), PlayOn())]
        for booster in self.board_controls.bar.boosters:
            count = level.boosters.count(booster.id)
            if level.outcome == "lost" and count and can_boost(level.engine, booster, ()):
                text = extension_text(booster, is_timed=is_timed)
                offers.append(Offer(text, trn("{n} left", "{n} left", count), Boost(booster.id)))
        return offers

    def show(self, events: Sequence[Event]) -> None:
        self.hint = None
        if self._level.outcome == "playing":
            self._pace = 1
        else:
            self.board_controls.cancel()
        self._queue.add(events, self.time)
        self._queue.lay_out(self.time)

    def advance(self, seconds: float) -> None:
        before, self.time = self.time, self.time + seconds * max(self._pace, len(self._queue) / _LONG_CASCADE)
        self.animation.forget(before)
        self._queue.lay_out(self.time)
        self.animation.play_sounds(before, self.time)
        self._sound_clock()
        if self._unmade_sounds:  # one a frame, so that none is made in the middle of a blast
            self.sounds.get(self._unmade_sounds.pop())
        waited = self.time - max(self._last_input, self.animation.rest)
        is_due = self._hint_seconds > 0 and waited > self._hint_seconds and self._level.outcome == "playing"
        if is_due and not self.hint and (swap := best_swap(self._level.engine)):
            self.hint = Hint(swap, self.time)

    def _sound_clock(self) -> None:
        seconds = self._level.seconds_left
        if seconds != self._seconds_heard and seconds and seconds <= LOW_SECONDS:
            self.sounds.play("board/clock")
        self._seconds_heard = seconds

    def _is_ready(self) -> bool:
        """Whether the board takes an input now. One that comes after the end hurries it instead."""
        self._last_input = self.time
        if self._level.outcome != "playing":
            self._pace = _HURRY
            return False
        return self.is_settled

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        if secondary:
            self.board_controls.cancel()
        elif self._is_ready():
            self._send(self.board_controls.press(point, self._level))

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        self.board_controls.hover(point)
        if dragging:
            self._send(self.board_controls.drag(point, self._level))

    def pointer_up(self, point: Vec2) -> None:
        self._send(self.board_controls.release(self._level))
        if HAND.device == "touch":
            self.board_controls.leave()

    def pointer_cancelled(self) -> None:
        self.board_controls.gesture.held = None
        self.board_controls.leave()

    def button(self, name: str, down: bool) -> None:
        controls = self.board_controls
        if not down or name not in (*DIRECTIONS, *ACTION_BUTTONS):
            return
        if controls.cursor is None:
            controls.cursor, controls.focused = controls.gesture.held or cell_at(self.bounds.center), None
        elif name in DIRECTIONS:
            self._send(controls.step(name, self._level))
        elif self._is_ready():
            self._send(controls.confirm(self._level))

    def _send(self, action: BoardInput | None) -> None:
        if action:
            self._last_input = self.time
            self.inputs.append(action)

    def _shown_status(self) -> Status:
        return self._status.at(self.animation.hud_state(self.time), self._level.seconds_left)

    def stage(self, area: Rect) -> Stage:
        """It is worked out, and the boosters are put in their place, when the window or the language has changed."""
        if self._staged is None or self._staged[0] != (area, language()):
            bar, button = self.board_controls.bar, _SMALL_BUTTON if hud.is_small(area) else _BUTTON
            lesson = partial(lesson_height, self._level.engine.rules, lesson_text_size(area))
            needs = Needs(self.bounds.size, self._shown_status(), lesson, partial(bar.height, button), has_cast=True)
            stage = arrange(area, needs)
            self._staged = (area, language()), stage
            to_scene = Transform(stage.level.width / self.bounds.width, *stage.level.top_left).inverse()
            is_beside = stage.tray.x > stage.level.right
            bar.arrange(to_scene.map_rect(stage.tray), button * to_scene.zoom, is_beside=is_beside)
        return self._staged[1]

    def camera(self, window: Vec2) -> Transform:
        board = self.stage(hud.hud_area(window)).level.scaled(hud_scale(window))
        zoom = max(1, int(board.width * CELL / self.bounds.width + 0.01)) / CELL  # whole pixels a cell
        return Transform(zoom, *(board.center - self.bounds.center * zoom).rounded())

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        self._plate.paint(canvas, self.bounds.grown(10), lambda own: paint_plate(own, self._rows))
        if self.time >= self.animation.rest:
            paint_guided(canvas, self.animation, self._level.engine, self.time, self.hint)
        else:
            self.animation.paint(canvas, self.time)
        self.board_controls.paint(canvas, self.art, self._level, self.time)
        if (rested := self.time - self.animation.rest) >= 0:
            paint_pointing(canvas, self.art, self._level.engine, self.board_controls, rested)

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        hud.backdrop(canvas, self.art, window, "backdrop")

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        stage = self.stage(area)
        if not (cast := stage.cast).is_empty:
            left, right = (Vec2(cast.center.x + side * cast.height * 0.45, cast.bottom) for side in (-1, 1))
            reaction = self.animation.reaction_at(self.time)
            calaveras.paint(canvas, self.art, (left, right), cast.height, reaction, self.time)
        self._panel.paint(canvas, self._shown_status(), stage.panel)
        if banner := self.animation.banner_at(self.time):
            banner.paint(canvas, stage.banner, self.time)
        elif self.time >= self.animation.rest:
            paint_lesson(canvas, self._level.engine, stage.lesson, lesson_text_size(area))
