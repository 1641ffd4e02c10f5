"""The sprites. Each wraps the class of the same name in `ofrenda.kinds.world`, so the rules are the player's own."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pygame

from ofrenda.diagnostics import refuse_errors
from ofrenda.i18n import tr
from ofrenda.kinds.world.cues import cues_for
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.model.obstacles import length
from ofrenda.kinds.world.rules import enemy, entities, player
from ofrenda.kinds.world.rules.flow_field import MAX_PATH_TILES
from ofrenda.kinds.world.rules.pathfinder import Pathfinder, PathsToGoal
from ofrenda.kinds.world.tables import BODY, MONSTERS
from ofrenda.pygame import mixer
from ofrenda.pygame.obstacles import SpriteObstacles
from ofrenda.rules.events import Event
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda.scene.references import suggestion
from ofrenda.scene.storage import Folder

Sprites = Iterable[pygame.sprite.Sprite]
Groups = Iterable["pygame.sprite.AbstractGroup[Any]"]
Animations = Mapping[str, Sequence[pygame.Surface]]

_TICKS_PER_FRAME = 8
_KEYS = {
    "up": (pygame.K_UP, pygame.K_w),
    "down": (pygame.K_DOWN, pygame.K_s),
    "left": (pygame.K_LEFT, pygame.K_a),
    "right": (pygame.K_RIGHT, pygame.K_d),
    "attack": (pygame.K_SPACE,),
    "magic": (pygame.K_LCTRL,),
    "next_weapon": (pygame.K_q,),
    "next_spell": (pygame.K_e,),
}


class Entity(pygame.sprite.Sprite):
    """A sprite that walks in its `direction`, and slides along `obstacle_sprites`. Update it 60 times a second."""

    _color = "#fff3dc"

    def __init__(
        self,
        position: Sequence[float],
        groups: Groups = (),
        obstacle_sprites: Sprites = (),
        *,
        animations: Animations | None = None,
        tile_size: int = 32,
    ) -> None:
        super().__init__(*groups)
        self.obstacle_sprites = obstacle_sprites
        self.animations = animations or {"idle": [_disc(tile_size, self._color)]}
        self._body = self._make_body((position[0], position[1]), tile_size)
        self._ticks = 0
        self.animate()

    def _make_body(self, position: tuple[float, float], tile: int) -> entities.Entity:
        return entities.Entity(position, tile, 4)

    @property
    def position(self) -> tuple[float, float]:
        return self._body.position

    @position.setter
    def position(self, position: Sequence[float]) -> None:
        self._body.x, self._body.y = position

    @property
    def direction(self) -> tuple[float, float]:
        """Of any length; only where it points counts."""
        return self._body.direction

    @direction.setter
    def direction(self, direction: Sequence[float]) -> None:
        self._body.direction = (direction[0], direction[1])

    @property
    def speed(self) -> float:
        """In tiles a second."""
        return self._body.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._body.speed = speed

    @property
    def status(self) -> str:
        """`idle`, `move` or `attack`."""
        return self._body.status

    @property
    def hitbox(self) -> pygame.FRect:
        left, top, right, bottom = self._body.box
        return pygame.FRect(left, top, right - left, bottom - top)

    def move(self) -> None:
        self._body.move(self._obstacles(0))

    def collide(self, dx: float, dy: float) -> None:
        """Travel as much of (`dx`, `dy`) as the obstacles allow: across, and then down."""
        self._body.collide(self._obstacles(length(dx, dy) / self._body.tile), dx, dy)

    def wave_value(self) -> float:
        """1; or while invulnerable, a wave between 0 and 1."""
        return self._body.wave_value()

    def animate(self) -> None:
        """Set `image` and `rect`, from the first of `STATUS_FACING`, `STATUS` and `idle` that `animations` has."""
        names = (f"{self.status}_{self._facing}", self.status, "idle")
        frames = next(filter(None, (*map(self.animations.get, names), *self.animations.values())))
        image = frames[self._ticks // _TICKS_PER_FRAME % len(frames)]
        if self._body.invulnerable:
            image = image.copy()  # other sprites share the frame
            image.set_alpha(round(255 * self.wave_value()))
        self.image, self.rect = image, image.get_frect(center=self.position)
        self._ticks += 1

    @property
    def _facing(self) -> str:
        return ""

    def update(self, *args: Any, **kwargs: Any) -> None:
        self._body.status = "move" if any(self.direction) else "idle"
        self.move()
        self.animate()

    def _obstacles(self, tiles: float) -> SpriteObstacles:
        """Those within `tiles`, and a tick's travel."""
        body = self._body
        reach = (tiles + 1 + body.speed / TICKS_PER_SECOND) * body.tile + length(*body.knockback)
        others = (sprite for sprite in self.obstacle_sprites if sprite is not self)
        return SpriteObstacles(others, body.box.grown(reach), body.tile)


class Player(Entity):
    """The first hero of `project`'s tables, or of the built-in ones, steered with the keyboard.

    `on_event` is given each event as a dict, with the keys that `ofrenda replay --json` shows.
    """

    _color = "#ffab2e"
    _body: player.Player

    def __init__(
        self,
        position: Sequence[float],
        groups: Groups = (),
        obstacle_sprites: Sprites = (),
        *,
        animations: Animations | None = None,
        tile_size: int = 32,
        project: str | os.PathLike[str] | None = None,
        on_event: Callable[[dict[str, object]], object] | None = None,
    ) -> None:
        # A lone scene has no tables of its own.
        self._project = Project(Folder(Path(project))) if project else Project(Folder(Path()), lone_scene="none")
        refuse_errors(self._project.table_problems())
        super().__init__(position, groups, obstacle_sprites, animations=animations, tile_size=tile_size)
        self.volume = 1.0
        self._on_event = on_event or (lambda event: None)
        self._enemies: dict[Enemy, None] = {}
        self._held: set[str] = set()

    def _make_body(self, position: tuple[float, float], tile: int) -> player.Player:
        return player.Player(position, tile, Party(self._project), self._project)

    @property
    def health(self) -> int:
        return self._body.hero.health

    @property
    def energy(self) -> float:
        return self._body.hero.energy

    @property
    def experience(self) -> int:
        return self._body.party.experience

    @property
    def weapon(self) -> str:
        return self._body.weapon.id

    @property
    def spell(self) -> str:
        return self._body.spell.id

    @property
    def _facing(self) -> str:
        return self._body.facing

    def input(self) -> set[str]:
        """The buttons that are down. Override it for other controls."""
        down = pygame.key.get_pressed()
        return {button for button, keys in _KEYS.items() if any(down[key] for key in keys)}

    def update(self, *args: Any, **kwargs: Any) -> None:
        body = self._body
        held = self.input() if self.health else set()
        self._enemies = dict.fromkeys(sprite for sprite in self._enemies if sprite.alive())
        obstacles = self._obstacles(max(body.weapon.reach, body.weapon.width, body.spell.reach))
        self._report(body.act(held, held - self._held, [sprite._body for sprite in self._enemies], obstacles))
        self._held = held
        for sprite in self._enemies:
            if not sprite.health:
                sprite.kill()
        self.animate()

    def _report(self, events: list[Event]) -> None:
        for name, volume in cues_for(events, self._project).items():
            mixer.play(name, volume * self.volume, self._project)
        for event in events:
            self._on_event(event.to_json(self._ticks))


class Enemy(Entity):
    """A monster's sprite, which hunts `player`. It fights while it is in a group, and leaves every group on dying."""

    _color = "#ff5c9a"
    _body: enemy.Enemy

    def __init__(
        self,
        monster: str,
        position: Sequence[float],
        groups: Groups,
        obstacle_sprites: Sprites,
        player: Player,
        *,
        animations: Animations | None = None,
    ) -> None:
        monsters = player._project.table(MONSTERS)
        if monster not in monsters:
            raise ValueError(tr("There is no monster `{id}`.", id=monster) + suggestion(monster, monsters))
        self._monster, self._player = monsters[monster], player
        super().__init__(position, groups, obstacle_sprites, animations=animations, tile_size=player._body.tile)
        player._enemies[self] = None

    def _make_body(self, position: tuple[float, float], tile: int) -> enemy.Enemy:
        return enemy.Enemy(position, tile, self._monster)

    @property
    def health(self) -> int:
        return self._body.health

    @property
    def _facing(self) -> str:
        return self._body.facing(self._player._body)

    def update(self, *args: Any, **kwargs: Any) -> None:
        self._player._enemies[self] = None  # it may have been out of every group for a while
        body, hero = self._body, self._player._body
        is_near = length(hero.x - body.x, hero.y - body.y) <= self._monster.notice_radius * body.tile
        if self._player.health and (
            is_near or body.status != "idle" or body.invulnerable or body.knocked or body.cooldown
        ):
            obstacles = self._obstacles(min(2 * self._monster.notice_radius, MAX_PATH_TILES))
            to_hero = PathsToGoal(Pathfinder(obstacles), hero.position)
            self._player._report(body.act(hero, obstacles, to_hero))
        self.animate()


def _disc(side: int, color: str) -> pygame.Surface:
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.circle(surface, color, (side / 2, side / 2), side * BODY / 2)
    return surface
