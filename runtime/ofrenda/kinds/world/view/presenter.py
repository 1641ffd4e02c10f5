"""A world as the player sees it."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import cast

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.cues import cues_for
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.view import battle
from ofrenda.kinds.world.view.actors import draw_enemies, draw_hero, hero_depth
from ofrenda.kinds.world.view.book.book import BOOK_BUTTONS, Book
from ofrenda.kinds.world.view.camera import Camera
from ofrenda.kinds.world.view.effects import WorldEffects
from ofrenda.kinds.world.view.ground import Ground
from ofrenda.kinds.world.view.layers import Upright, world_area
from ofrenda.kinds.world.view.messages import message_for
from ofrenda.kinds.world.view.objects import depth_of, draw_object, rect_of
from ofrenda.kinds.world.view.slides import Slides
from ofrenda.kinds.world.view.touch_buttons import touch_button
from ofrenda.kinds.world.view.world_hud import WorldHud
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.theme.skin import skin
from ofrenda.theme.sprite import frame_of
from ofrenda.view.bindings import arrows_name, key_name
from ofrenda.view.devices import HAND
from ofrenda.view.effects import paint_effects
from ofrenda.view.hud import clear_of_thumbs, hud_scale
from ofrenda.view.presenter import Presenter, TouchButton
from ofrenda.view.prompts import SEPARATOR

_MESSAGE_SECONDS = 3.5

_WALKING_KEYS = {
    "up": N_("{arrows}: move"),
    "attack": N_("{attack}: attack"),
    "magic": N_("{magic}: spell"),
    "interact": N_("{interact}: use"),
    "next_hero": N_("{next_hero}: hero"),
    "inventory": N_("{inventory}: inventory"),
    "map": N_("{map}: map"),
    "journal": N_("{journal}: journal"),
}
_INVENTORY_KEYS = {
    "up": N_("{menu_arrows}: choose"),
    "interact": N_("{interact}: use or give"),
    "details": N_("{details}: details"),
    "next_hero": N_("{next_hero}: hero"),
    "inventory": N_("{inventory}: close"),
}
_LISTENING_KEYS = {"interact": N_("{interact}: go on")}
_REPLYING_KEYS = {"up": N_("{menu_arrows}: choose"), **_LISTENING_KEYS}


class WorldPresenter(Presenter):
    """Draws a world in play, sounds its events, and turns buttons and the pointer into its inputs."""

    is_hectic = True

    def __init__(self, world: World, level: WorldLevel, project: Project) -> None:
        super().__init__(project, world_area(world.size, world.tile_size), world.music)
        self._level, self._project = level, project
        self._tile = world.tile_size
        self._features = Features.of(project)
        self._time = self._time_in_play = 0.0
        self._effects = WorldEffects()
        self._slides = Slides()
        self._camera = Camera(world, level.player.position)
        self.message = "" if level.player.travelled or level.is_paused else world.display_title
        self._message_until = _MESSAGE_SECONDS
        self.book = Book(self.art, world, level)
        self.hud = WorldHud(self.art, level, self.book)
        self._to_hud = Transform()
        """From the world to the heads-up display, in the window that the camera was last asked about."""
        self._pressed: Rect | None = None
        """The target on which the pointer went down."""
        self._dragged_from: Vec2 | None = None
        self._had_menu = level.is_paused
        self._ground = Ground(world, project)

    @property
    def is_settled(self) -> bool:
        return not self._effects.effects

    @property
    def shows_menu(self) -> bool:
        return self._level.is_paused or self.book.page is not None

    @property
    def holds_play(self) -> bool:
        """A button that was let go as the book opened still reaches the rules."""
        return self.book.page is not None and not self.inputs

    def _uses(self, button: str) -> bool:
        """Whether it can do anything yet."""
        match button:
            case "attack":
                return self._level.player.has_weapon
            case "magic":
                return self._level.player.has_spell
            case "map":
                return self.book.has_map
            case "journal":
                return bool(self.transcript) or self._level.party.has_objectives
        return self._features.uses(button)

    @property
    def walks_freely(self) -> bool:
        return not self.shows_menu

    def touch_button(self, name: str) -> TouchButton | None:
        return touch_button(name, self._level)

    def controls(self) -> str:
        level, is_touch = self._level, HAND.device == "touch"
        if self.book.page:
            return self.book.controls()
        if is_touch or (HAND.device == "mouse" and level.is_paused):
            if level.inventory:
                return tr("Choose an item, or the hero who is to lead") if len(level.party.heroes) > 1 else ""
            if any(reply.can_be_said(level) for reply in level.talk.replies(level)):
                return tr("Tap a reply") if is_touch else tr("Click a reply")
            if not level.talk.line:
                return ""
            return tr("Tap to go on") if is_touch else tr("Click to go on")
        keys = _INVENTORY_KEYS if level.inventory else _WALKING_KEYS
        if level.talk.line:
            keys = _REPLYING_KEYS if level.talk.replies(level) else _LISTENING_KEYS
        names = {button: key_name(button) for button in keys}
        names["arrows"] = names["menu_arrows"] = arrows_name(in_menu=keys is not _WALKING_KEYS)
        return SEPARATOR.join(tr(words, **names) for button, words in keys.items() if self._uses(button))

    def summary(self) -> str:
        return tr("Experience: {points}", points=self._level.party.experience) if self._features.has_upgrades else ""

    def button(self, name: str, down: bool) -> None:
        if not down:
            if not (self.book.release(name) or name in BOOK_BUTTONS):
                self.inputs.append(Release(name))
        elif self.book.page:
            self.book.press(name)
        elif name not in BOOK_BUTTONS:
            self.inputs.append(Press(name))
        elif not self._level.is_paused and self._level.outcome == "playing":
            self.book.open(name, self.transcript)
        if down and self._level.inventory:
            self.message = ""

    def take_inputs(self) -> list[Action]:
        if any(isinstance(action, Press) for action in self.inputs):
            self.hud.targets = []  # they may no longer be where they were painted
        return super().take_inputs()

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        self.pointer_moved(point, dragging=True)
        if not secondary:
            target = self.hud.target_at(self._to_hud.map(point))
            self._pressed = target.area if target else None
            self._dragged_from = None if target else self._to_hud.map(point)
        elif self._level.inventory or self.book.page:
            self._press("back")

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        self.hud.pointer = self._to_hud.map(point)
        if self.book.page and self._dragged_from:
            self.book.page.scroll_by(self._dragged_from - self.hud.pointer)
            self._dragged_from = self.hud.pointer

    def wheel(self, distance: float) -> None:
        if self.book.page:
            self.book.page.scroll_by(Vec2(0, distance))

    def pointer_up(self, point: Vec2) -> None:
        target = self.hud.target_at(self._to_hud.map(point))
        is_up_to_date = not any(isinstance(action, Press) for action in self.inputs)
        if target and self._pressed and target.area == self._pressed and is_up_to_date:
            self._press(*target.buttons())
        self.pointer_cancelled()

    def pointer_cancelled(self) -> None:
        self._pressed = self._dragged_from = None
        if HAND.device == "touch":
            self.hud.pointer = None

    def _press(self, *buttons: str) -> None:
        for button in buttons:
            self.button(button, True)
            self.button(button, False)

    def advance(self, seconds: float) -> None:
        self._time += seconds
        self.book.advance(seconds)
        if not self.shows_menu:
            self._time_in_play += seconds
            self.hud.objective.advance(seconds)
        self._camera.follow(self._level.player.position, seconds)
        self._ground.show_time(self._time)
        self._effects.drop_spent(self._time)
        opened_inventory = self._level.inventory and not self._had_menu
        self._had_menu = self.shows_menu
        if self._time > self._message_until or opened_inventory:
            self.message = ""

    def show(self, events: Sequence[Event]) -> None:
        if message := message_for(events, self._level):
            self.message, self._message_until = message, self._time + max(_MESSAGE_SECONDS, len(message) / 14)
        self.hud.objective.show(events)
        self._slides.add(events, self._time_in_play)
        self._effects.add(events, self._level, self._time)
        for name, volume in cues_for(events, self._project).items():
            self.sounds.play(name, volume)

    def camera(self, window: Vec2) -> Transform:
        self._camera.follow(self._level.player.position)
        camera = self._camera.transform(window, clear_of_thumbs(window) if HAND.device == "touch" else None)
        self._to_hud = Transform(*(each / hud_scale(window) for each in camera))
        return camera

    def in_view(self, view: Box) -> list[Upright | Interactable | Enemy | Player]:
        """From the back to the front."""
        level, (left, top, right, bottom) = self._level, view
        moved = ((node, level.layout.box_of(node, level.progress)) for node in level.layout.movables)
        nodes = [*level.layout.interactables.within(view).items(), *(each for each in moved if each[1].overlaps(view))]
        uprights = self._ground.raised.uprights(rect_of(view))
        found: list[tuple[float, Upright | Interactable | Enemy | Player]] = [(each.depth, each) for each in uprights]
        found += [(depth_of(node, box, level.progress), node) for node, box in nodes if node.is_present(level.progress)]
        enemies = [
            e
            for e in level.enemies
            if left - e.half < e.x < right + e.half and top - e.half < e.y < bottom + 2 * e.half
        ]
        found += [(e.y + e.half, e) for e in enemies]
        found.append((hero_depth(level.player, enemies), level.player))
        return [each for _, each in sorted(found, key=itemgetter(0))]

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        self._ground.paint(canvas, visible)
        level, tile, time = self._level, self._tile, self._time_in_play
        view = Box(visible.x, visible.y, visible.right, visible.bottom).grown(tile)
        in_view = self.in_view(view)
        battle.paint_under_actors(canvas, self.art, level, view, time)
        with SpriteBatch(canvas, tile) as batch:
            for kind, alike in groupby(in_view, lambda each: Enemy if isinstance(each, Enemy) else type(each)):
                if kind is Enemy:
                    draw_enemies(batch, self.art, cast(Iterable[Enemy], alike), level.player, time)
                elif kind is Upright:
                    for upright in cast(Iterable[Upright], alike):
                        upright.draw(batch)
                elif kind is Player:
                    draw_hero(batch, self.art, level.player, time)
                else:
                    bob = tile * 0.05 * (1 + math.sin(time * 3))
                    for node in cast(Iterable[Interactable], alike):
                        box, lift = self._slides.shown_box(node, level, time), bob if node.floats else 0
                        picture = frame_of(node.picture_in(level.progress, self._project), time)
                        draw_object(batch, self.art, node, box, picture, lift=lift)
        battle.paint_over_actors(canvas, self.art, level, [each for each in in_view if isinstance(each, Enemy)], time)
        paint_effects(canvas, self.art, self._effects.effects, self._time)
        self._ground.raised.paint_above(canvas, visible)
        self._camera.paint_mask(canvas, visible)

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        if not self.camera(window.size).map_rect(self.bounds).encloses(window):
            canvas.draw_rect(window, skin().dark)

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        self.hud.paint(canvas, area, self._to_hud, self.message, next(filter(self._uses, BOOK_BUTTONS), ""))
