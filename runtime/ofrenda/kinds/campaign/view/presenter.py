"""A campaign as the player sees it: a calavera walks the trail to the stop that is chosen."""

import math
from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.chunks import ChunkedDrawing
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.style import bold
from ofrenda.graphics.text import paragraph_size
from ofrenda.i18n import tr, trn
from ofrenda.kinds.campaign.level import MAX_STARS, CampaignLevel, StopUnlocked, Visit, VisitRefused
from ofrenda.kinds.campaign.nodes import STOP_RADIUS, Campaign
from ofrenda.kinds.campaign.view.land import Land, paint_art
from ofrenda.kinds.campaign.view.stops import paint_stars, paint_stars_needed, paint_stop, stop_area
from ofrenda.rules.boosters import granted_in, list_boosters
from ofrenda.rules.events import Event
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import scene_stem
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PINK
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import arrows_name, key_name
from ofrenda.view.devices import HAND
from ofrenda.view.effects import MOTION
from ofrenda.view.hud import hud_scale
from ofrenda.view.presenter import Presenter

_STEPS = {"right": 1, "up": 1, "left": -1, "down": -1}
_SMALLEST_ZOOM = 0.7
_NIGHT = "#110d33"
_FOOTER = 190
"""This much land is shown below the lowest stop, so that the card does not cover it."""
_REFUSAL_SECONDS = 0.45
_UNLOCK_SECONDS = 1.6
_SLOP = 12
"""A press that moves less than this is a click."""


class CampaignPresenter(Presenter):
    """Shows a campaign's map to the player, and turns input into visits."""

    def __init__(self, node: Campaign, level: CampaignLevel, project: Project) -> None:
        self._land = Land(node, Art.of(project), lit=level.reached)
        super().__init__(project, self._land.bounds, "board/music")
        self._land_cache = ChunkedDrawing(self._land.paint, _NIGHT)
        self._title = node.display_title
        self._level = level
        self._project = project
        self._open = level.unlocked()
        self._points = self._land.trail.points
        lowest = max([self.bounds.bottom, *(point.y + _FOOTER for point in self._points)])
        self._shown = self.bounds._replace(height=lowest)
        self._time = 0.0
        self._refused_at = -math.inf
        self._just_unlocked = [event.stop - 1 for event in level.last_visit_events if isinstance(event, StopUnlocked)]
        self.reward = list_boosters(granted_in(level.last_visit_events), project)
        """The boosters that the last visit has earned, in words."""
        last = next((n for n, stop in enumerate(level.stops) if stop.id == level.visited), 0)
        self.chosen = next(iter(self._just_unlocked), last)
        """The index of the stop that the card describes, and that Enter visits."""
        self._walker = float(last)
        self._walk_to = self.chosen
        self._focus = self._land.trail.at(self._walker) if self._points else self._land.bounds.center
        self._follows_walker = True
        self._grabbed: Vec2 | None = None
        self._pressed_stop: int | None = None
        self._window = Vec2()

    @property
    def needs_stick(self) -> bool:
        return False

    @property
    def has_cursor(self) -> bool:
        return True

    def controls(self) -> str:
        if HAND.device == "touch":
            return tr("Tap a level · Drag the map")
        if HAND.device == "mouse":
            return tr("Click a level · Drag the map")
        return tr("{arrows}: choose a level · {key}: play", arrows=arrows_name(), key=key_name("interact"))

    def summary(self) -> str:
        return trn("{n} star", "{n} stars", self._level.total_stars)

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, VisitRefused) and 1 <= event.stop <= len(self._points):
                self.chosen, self._refused_at = event.stop - 1, self._time
                self.sounds.play("board/refused")

    def advance(self, seconds: float) -> None:
        if self._just_unlocked and seconds and not self._time:
            self.sounds.play("board/special")
        self._time += seconds
        ahead = self._walk_to - self._walker
        stride = max(1.6, 4 * abs(ahead)) * seconds
        self._walker = self._walk_to if abs(ahead) <= stride else self._walker + math.copysign(stride, ahead)
        if self._follows_walker and self._points:
            self._focus += (self._chosen_place - self._focus) * min(1, 5 * seconds)

    @property
    def _chosen_place(self) -> Vec2:
        return self._land.trail.at(self._walker) if self._open[self.chosen] else self._points[self.chosen]

    def button(self, name: str, down: bool) -> None:
        if not down or not self._points:
            return
        if name in _STEPS:
            self._follows_walker = True
            self._choose(min(max(self.chosen + _STEPS[name], 0), len(self._points) - 1))
        elif name in ("interact", "attack"):
            self.inputs.append(Visit(self.chosen + 1))

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        if not secondary:
            self._grabbed, self._pressed_stop = point, self._stop_at(point)
            self._follows_walker &= self._pressed_stop is None
            if self._pressed_stop is not None:
                self._choose(self._pressed_stop)

    def pointer_up(self, point: Vec2) -> None:
        if self._pressed_stop is not None:
            self.inputs.append(Visit(self._pressed_stop + 1))
        self.pointer_cancelled()

    def pointer_cancelled(self) -> None:
        self._grabbed = self._pressed_stop = None

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        if dragging and self._grabbed is not None:
            if self._pressed_stop is None or math.dist(point, self._grabbed) > _SLOP:
                shown = self.camera(self._window).inverse().map_rect(Rect(0, 0, *self._window))
                self._follows_walker, self._pressed_stop = False, None
                self._focus = shown.center + self._grabbed - point
        elif (index := self._stop_at(point)) is not None and index != self.chosen:
            self._follows_walker = False  # the map must not slide away from under the pointer
            self._choose(index)

    def _choose(self, index: int) -> None:
        if index != self.chosen:
            self.sounds.play("board/swap", volume=0.6)
        self.chosen = index
        if self._open[index]:
            self._walk_to = index

    def _stop_at(self, point: Vec2) -> int | None:
        return next((n for n, centre in enumerate(self._points) if stop_area(centre).contains(point)), None)

    def camera(self, window: Vec2) -> Transform:
        has_turned = (window.x < window.y) != (self._window.x < self._window.y)
        if has_turned and self._points:
            self._focus, self._follows_walker = self._chosen_place, True
        self._window = window
        bounds, scale = self._shown, hud_scale(window)
        zoom = min(window.x / bounds.width, window.y / bounds.height)
        if zoom < _SMALLEST_ZOOM * scale:
            zoom = scale * (_SMALLEST_ZOOM if hud.is_small(hud.hud_area(window)) else 1)
        x = _offset(self._focus.x * zoom, bounds.width * zoom, window.x)
        y = _offset(self._focus.y * zoom, bounds.height * zoom, window.y)
        return Transform(zoom, round(x), round(y))

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        """The land has no edges, and fills the window."""

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        self._land_cache.paint(canvas, visible)
        for index, centre in enumerate(self._points):
            if visible.intersects(Rect.around(centre, 6 * STOP_RADIUS)):
                self._paint_stop(canvas, index, centre)
        if self._points:
            hop = 0 if MOTION.reduced else 4 * math.sin(self._time * (3 if self._walker == self._walk_to else 16))
            paint_art(
                canvas, self.art, "walker", Rect.around(self._land.trail.at(self._walker) - Vec2(0, 66 + hop), 76)
            )

    def _paint_stop(self, canvas: Canvas, index: int, centre: Vec2) -> None:
        stop, is_open = self._level.stops[index], self._open[index]
        if index == self.chosen:
            paint_art(canvas, self.art, "glow", Rect.around(centre, 170 + 12 * math.sin(3 * self._time)))
            if (since := self._time - self._refused_at) < _REFUSAL_SECONDS and not MOTION.reduced:
                centre = centre + Vec2(7 * math.sin(45 * since) * (1 - since / _REFUSAL_SECONDS), 0)
        if index in self._just_unlocked and not MOTION.reduced and (grown := self._time / _UNLOCK_SECONDS) < 1:
            canvas.set_opacity(1 - grown**2)
            for turn in (math.tau * n / 10 + grown for n in range(10)):
                reach = STOP_RADIUS + 70 * math.sqrt(grown)
                paint_art(
                    canvas, self.art, "star", Rect.around(centre + Vec2(math.cos(turn), math.sin(turn)) * reach, 22)
                )
            canvas.set_opacity(1)
        paint_stop(canvas, self.art, centre, index + 1, is_open=is_open, optional=stop.optional)
        if best := self._level.best.get(stop.id):
            paint_stars(canvas, self.art, centre, best.stars)
        elif not is_open:
            paint_art(canvas, self.art, "lock", Rect.around(centre + Vec2(28, -26), 34))
            if stop.stars_needed > self._level.total_stars:
                paint_stars_needed(canvas, self.art, centre, stop.stars_needed)

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        level = self._level
        stars = f"{level.total_stars} / {MAX_STARS * len(level.stops)}"
        corner, width = hud.corner_button(area), hud.label_width(stars, 18) + 54
        tally = corner._replace(x=corner.x - hud.MARGIN - width, width=width)
        hud.panel(canvas, tally)
        paint_art(canvas, self.art, "star", Rect.around(Vec2(tally.x + 24, tally.center.y), 30))
        hud.label(canvas, tally.adjusted(42, 0, -10, 0), stars, 18)
        title = corner._replace(
            x=hud.MARGIN, width=min(hud.label_width(self._title, 22) + 28, tally.x - 2 * hud.MARGIN)
        )
        hud.panel(canvas, title)
        hud.paragraph(canvas, title.adjusted(10, 4, -10, -4), self._title, 22, skin().accent, "center", is_centred=True)
        top = self._paint_card(canvas, area)
        if self.reward:
            top = _paint_banner(canvas, area, tr("You got: {boosters}", boosters=self.reward), top)
        if level.is_complete:
            _paint_banner(canvas, area, tr("You have reached the end of the path!"), top)

    def _paint_card(self, canvas: Canvas, area: Rect) -> float:
        """Returns its top."""
        (heading, detail), width = self.card(), min(440, area.width - 2 * hud.MARGIN)
        height = 44 + paragraph_size(detail, bold(14), width - 28).y
        card = Rect(area.center.x - width / 2, area.bottom - 44 - height, width, height)
        hud.panel(canvas, card)
        hud.label(canvas, card.adjusted(14, 6, -14, 34 - height), heading, 20)
        is_refusal = bool(self._points) and not self._open[self.chosen]
        hud.paragraph(
            canvas, card.adjusted(14, 35, -14, -7), detail, 14, PINK if is_refusal else skin().muted, "center"
        )
        return card.y

    def card(self) -> tuple[str, str]:
        """The chosen stop's name, and a line about its status."""
        level = self._level
        if not level.stops:
            return tr("This campaign has no levels yet."), ""
        stop = level.stops[self.chosen]
        if best := level.best.get(stop.id):
            detail = tr("Best score: {score}", score=best.score) if best.score else tr("Won")
        elif self._open[self.chosen]:
            detail = tr("An optional level") if stop.optional else tr("Not won yet")
        elif self.chosen > level.reached:
            detail = tr("Win level {number} first", number=level.reached + 1)
        else:
            detail = trn("Earn {n} more star", "Earn {n} more stars", stop.stars_needed - level.total_stars)
        if not best and (reward := list_boosters(stop.boosters, self._project)):
            detail += " · " + tr("Reward: {boosters}", boosters=reward)
        return f"{self.chosen + 1} · {level_title(self._project, stop.scene)}", detail


def _paint_banner(canvas: Canvas, area: Rect, text: str, above: float) -> float:
    """Returns its top."""
    size = paragraph_size(text, bold(16), area.width - 4 * hud.MARGIN - 24) + Vec2(26, 16)
    banner = Rect(area.center.x - size.x / 2, above - hud.MARGIN - size.y, *size)
    hud.panel(canvas, banner)
    hud.paragraph(canvas, banner.adjusted(12, 8, -12, -6), text, 16, skin().accent, "center")
    return banner.y


def level_title(project: Project, path: str) -> str:
    scene = scene_at(path, project)
    return scene.root.display_title if scene and isinstance(scene.root, LevelNode) else scene_stem(path)


def _offset(focus: float, length: float, window: float) -> float:
    """Along one axis: centred if the map fits, else with `focus` as near the middle as the map's ends allow."""
    return (window - length) / 2 if length <= window else min(0, max(window - length, window / 2 - focus))
