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
from ofrenda.kinds.world.view import battle, status
from ofrenda.kinds.world.view.actors import draw_enemies, draw_hero
from ofrenda.kinds.world.view.camera import DARK, Camera
from ofrenda.kinds.world.view.effects import WorldEffects
from ofrenda.kinds.world.view.ground import Ground
from ofrenda.kinds.world.view.inventory import InventoryPage
from ofrenda.kinds.world.view.layers import Upright, world_area
from ofrenda.kinds.world.view.messages import message_for
from ofrenda.kinds.world.view.objects import depth_of, draw_object, rect_of
from ofrenda.kinds.world.view.slides import Slides
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.buttons import BUTTONS
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.theme.palette import CREAM, MARIGOLD
from ofrenda.theme.sprite import frame_of
from ofrenda.view.bindings import key_name
from ofrenda.view.effects import paint_effects
from ofrenda.view.hud import outlined_text
from ofrenda.view.presenter import Presenter

_MESSAGE_SECONDS = 3.5
_BOSS_BAR_WIDTH = 560

_WALKING_KEYS = {
    "up": N_("Arrows or WASD: move"),
    "attack": N_("{attack}: attack"),
    "magic": N_("{magic}: spell"),
    "interact": N_("{interact}: use"),
    "next_hero": N_("{next_hero}: hero"),
    "inventory": N_("{inventory}: inventory"),
}
_INVENTORY_KEYS = {
    "up": N_("Arrows: choose"),
    "interact": N_("{interact}: use or give"),
    "details": N_("D: details"),
    "next_hero": N_("{next_hero}: hero"),
    "inventory": N_("{inventory}: close"),
}
_TALKING_KEYS = {"up": N_("Arrows: choose"), "interact": N_("{interact}: go on")}


class WorldPresenter(Presenter):
    """Draws a world in play, sounds its events, and turns buttons into its inputs."""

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
        self._corners = status.CornerPanels(self.art)
        self._had_menu = level.is_paused
        self._ground = Ground(world, project)

    @property
    def is_settled(self) -> bool:
        return not self._effects.effects

    @property
    def shows_menu(self) -> bool:
        return self._level.is_paused

    def controls(self) -> str:
        level = self._level
        keys = _TALKING_KEYS if level.talk.line else _INVENTORY_KEYS if level.inventory else _WALKING_KEYS
        names = {button: key_name(button) for button in BUTTONS}
        return " · ".join(tr(words, **names) for button, words in keys.items() if self._features.uses(button))

    def summary(self) -> str:
        return tr("Experience: {points}", points=self._level.party.experience) if self._features.has_upgrades else ""

    def button(self, name: str, down: bool) -> None:
        self.inputs.append(Press(name) if down else Release(name))
        if down and self._level.inventory:
            self.message = ""

    def advance(self, seconds: float) -> None:
        self._time += seconds
        if not self._level.is_paused:
            self._time_in_play += seconds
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
        self._slides.add(events, self._time_in_play)
        self._effects.add(events, self._level, self._time)
        for name, volume in cues_for(events, self._project).items():
            self.sounds.play(name, volume)

    def camera(self, window: Vec2) -> Transform:
        self._camera.follow(self._level.player.position)
        return self._camera.transform(window)

    def in_view(self, view: Box) -> list[Upright | Interactable | Enemy | Player]:
        """From the back to the front."""
        level, (left, top, right, bottom) = self._level, view
        moved = ((node, level.layout.box_of(node, level.progress)) for node in level.layout.movables)
        nodes = [*level.layout.interactables.within(view).items(), *(each for each in moved if each[1].overlaps(view))]
        uprights = self._ground.raised.uprights(rect_of(view))
        found: list[tuple[float, Upright | Interactable | Enemy | Player]] = [(each.depth, each) for each in uprights]
        found += [(depth_of(node, box), node) for node, box in nodes if node.is_present(level.progress)]
        found += [
            (e.y + e.half, e)
            for e in level.enemies
            if left - e.half < e.x < right + e.half and top - e.half < e.y < bottom + 2 * e.half
        ]
        found.append((level.player.y + level.player.half, level.player))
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
        if not level.is_paused and (near := level.interactable_in_reach()):
            self._paint_prompt(canvas, near)

    def _paint_prompt(self, canvas: Canvas, near: Interactable) -> None:
        """Over the object; or under it, where it would hide the hero or leave the world."""
        level, tile = self._level, self._tile
        box = level.layout.boxes[near]
        is_under = box.top < tile or (level.player.y < box.top and box.bottom < self.bounds.height - tile)
        canvas.translate(box.centre[0], box.bottom + tile * 0.2 if is_under else box.top - tile * 0.15)
        canvas.scale(tile / 128)
        outlined_text(canvas, Vec2(), f"{key_name('interact')}: {tr(near.verb)}", 32, MARIGOLD)
        if caption := near.prompt_caption(level.progress, self._project):
            outlined_text(canvas, Vec2(0, 42 if is_under else -42), caption, 30, CREAM)

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        if not self.camera(window.size).map_rect(self.bounds).encloses(window):
            canvas.draw_rect(window, DARK)

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        level, bottom = self._level, area.bottom - 60
        if level.inventory:
            InventoryPage(canvas, self.art, area, level.inventory, level.party).paint(self.message)
            return
        self._corners.paint(canvas, area, level.player, hands=not level.talk.line)
        width = min(_BOSS_BAR_WIDTH, area.width - 2 * status.CORNER_WIDTH)
        battle.paint_boss_bars(
            canvas, Rect(area.x + (area.width - width) / 2, 16, width, 0), battle.fighting_bosses(level)
        )
        if level.talk.line:
            bottom = status.paint_talk(canvas, self.art, area, level) - 10
        if self.message:
            status.paint_message(canvas, area, self.message, bottom)
