"""The hero whom the player steers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Literal, Protocol

from ofrenda.i18n import N_
from ofrenda.kinds.world.arms import FLAME_WIDTH, SPELLS, WEAPONS, Spell, Weapon
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.party import Hero, Party
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.edges import Side
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.rules.entities import DIRECTIONS, Entity, Positioned
from ofrenda.kinds.world.tables import Monster
from ofrenda.rules.events import Event
from ofrenda.rules.labels import Label
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.rules.state import state_field, transient_field
from ofrenda.rules.state_codecs import Count
from ofrenda.scene.project import Project

CAST_TICKS = 12
TAKEOVER_TICKS = 2 * TICKS_PER_SECOND
_FACING_WORDS = {"up": N_("up"), "down": N_("down"), "left": N_("left"), "right": N_("right")}


class Hittable(Protocol):
    """What the hero's weapons and spells can hit."""

    x: float
    y: float
    half: float
    invulnerable: int

    def take_hit(self, player: Player, damage: int, knockback: float) -> Iterator[Event]: ...


class Player(Entity):
    """The party's leader as a body in the world: it walks, attacks and casts spells."""

    facing: Literal["down", "up", "left", "right"] = state_field(Label(N_("Facing"), values=_FACING_WORDS))
    casting: Count = state_field(N_("Casting"))
    switching: Count = state_field(N_("Switching"))
    party: Party = transient_field()

    def __init__(self, position: Vector, tile: int, party: Party, project: Project) -> None:
        super().__init__(position, tile, party.leader.stats.speed)
        self.party = party
        self._weapons, self._spells = project.table(WEAPONS), project.table(SPELLS)
        # In hand until the player chooses: the first that is owned, else the first of the table, else a blank row.
        self._first_weapon = self._weapons.get(next(iter(self.weapons or self._weapons), "")) or Weapon()
        self._first_spell = self._spells.get(next(iter(self.spells or self._spells), "")) or Spell()
        self.facing = "down"
        self.casting = 0
        self.switching = 0
        self.travelled = 0.0
        """No less than the length of all its moves. Idle enemies tell by it when to look again."""

    @property
    def hero(self) -> Hero:
        return self.party.leader

    @property
    def weapons(self) -> list[str]:
        """The ids of those that the party owns."""
        return [id for id in self._weapons if self.party.owns(Gift(WEAPONS, id))]

    @property
    def spells(self) -> list[str]:
        return [id for id in self._spells if self.party.owns(Gift(SPELLS, id))]

    @property
    def has_weapon(self) -> bool:
        return self.party.owns(Gift(WEAPONS, self.weapon.id))

    @property
    def has_spell(self) -> bool:
        return self.party.owns(Gift(SPELLS, self.spell.id))

    @property
    def weapon(self) -> Weapon:
        """The one in hand. It is never used unless `has_weapon`."""
        return self._weapons.get(self.party.weapon) or self._first_weapon

    @property
    def spell(self) -> Spell:
        return self._spells.get(self.party.spell) or self._first_spell

    @property
    def weapon_damage(self) -> int:
        return self.hero.stats.attack + self.weapon.damage

    @property
    def spell_strength(self) -> int:
        return self.hero.stats.magic + self.spell.strength

    def act(
        self, buttons: Set[str], pressed: Set[str], enemies: Iterable[Hittable], obstacles: Obstacles
    ) -> list[Event]:
        """One tick. `buttons` are down, and `pressed` have just gone down."""
        self.count_down()
        self.recover()
        happened: list[Event] = []
        if not (self.striking or self.casting):
            self._turn(_heading(buttons))
            if pressed:
                happened += self.switch(pressed)
            if "attack" in buttons and not self.cooldown and self.has_weapon:
                happened.append(self.attack())
            elif "magic" in buttons and not self.cooldown and self.has_spell:
                happened += self.cast(enemies, obstacles, is_new="magic" in pressed)
        self._steer(buttons)
        self.move(obstacles)
        if self.striking:
            weapon = self.weapon
            blow = self.ahead(weapon.reach, weapon.width)
            happened += self._hit(blow, self.weapon_damage, weapon.knockback, enemies, obstacles)
        return happened

    def count_down(self) -> None:
        super().count_down()
        self.casting -= self.casting > 0
        self.switching -= self.switching > 0

    def recover(self) -> None:
        """Those who wait their turn get their energy back too."""
        for hero in self.party.heroes:
            if hero.energy < hero.stats.energy:
                hero.recover(0, hero.stats.magic * hero.row.recovery / TICKS_PER_SECOND)

    def walk_in(self, side: Side, obstacles: Obstacles) -> None:
        """Come to the present place from that side of the world. A gate that is shut holds the hero on the edge."""
        dx, dy = side.opposite.outward
        self.position = (self.x - dx * self.half, self.y - dy * self.half)
        self.collide(obstacles, dx * self.half, dy * self.half)
        self._turn((dx, dy))

    def _turn(self, heading: Vector) -> None:
        dx, dy = heading
        x, y = DIRECTIONS[self.facing]
        if (dx or dy) and x * dx + y * dy <= 0:
            if dx:
                self.facing = "left" if dx < 0 else "right"
            else:
                self.facing = "up" if dy < 0 else "down"

    def _steer(self, buttons: Set[str]) -> None:
        busy = self.striking or self.casting
        self.speed = self.hero.stats.speed
        self.direction = (0, 0) if busy else _heading(buttons)
        self.status = "attack" if busy else "move" if any(self.direction) else "idle"

    def move(self, obstacles: Obstacles) -> None:
        before, is_walking = self.position, not self.knocked
        super().move(obstacles)
        if is_walking and self.position == before and self.direction.count(0) == 1:
            self._round_corner(obstacles)

    def _round_corner(self, obstacles: Obstacles) -> None:
        """A hero who catches a corner with no more than half their body edges round it, so a doorway needs no aim."""
        ahead = 0 if self.direction[0] else 1
        stride = min(self.speed * self.tile / TICKS_PER_SECOND, self.half)
        for side in (-1, 1):
            if self._opens_aside(obstacles, ahead, side * self.half, stride):
                self.collide(obstacles, *((side * stride, 0) if ahead else (0, side * stride)))
                return
        if obstacles.has_shapes:
            self._line_up(obstacles, ahead, stride)

    def _line_up(self, obstacles: Obstacles, ahead: int, stride: float) -> None:
        """A gap between collision shapes may be only just as wide as the body, which no player could aim at."""
        axis, body = 1 - ahead, self.box
        solids = obstacles.near(self.x, self.y)
        flush = {by for solid in solids for by in (solid[axis] - body[axis + 2], solid[axis + 2] - body[axis])}
        for aside in sorted(sorted(flush), key=abs):
            if abs(aside) <= self.half and self._opens_aside(obstacles, ahead, aside, stride):
                step = max(-stride, min(aside, stride))
                self.collide(obstacles, *((step, 0) if ahead else (0, step)))
                return

    def _opens_aside(self, obstacles: Obstacles, ahead: int, aside: float, stride: float) -> bool:
        """Whether the way along the axis `ahead` is open from that far to one side."""
        aside = obstacles.sweep(self.box, 1 - ahead, aside)
        there = (self.x + aside, self.y) if ahead else (self.x, self.y + aside)
        body = Box.around(there, 2 * self.half, 2 * self.half)
        return abs(obstacles.sweep(body, ahead, self.direction[ahead] * stride)) > stride / 2

    def collide(self, obstacles: Obstacles, dx: float, dy: float) -> None:
        super().collide(obstacles, dx, dy)
        self.travelled += abs(dx) + abs(dy)

    def switch(self, pressed: Set[str]) -> list[Event]:
        party = self.party
        switched: list[Event] = []
        if self.switching:
            return switched
        if "next_weapon" in pressed and self.weapons:
            party.weapon = next_id(self.weapon.id, self.weapons)
            switched.append(events.WeaponChanged(party.weapon))
        if "next_spell" in pressed and self.spells:
            party.spell = next_id(self.spell.id, self.spells)
            switched.append(events.SpellChanged(party.spell))
        if "next_hero" in pressed and party.next_leader:
            switched.append(self.next_hero())
        if switched:
            self.switching = to_ticks(self.hero.row.switch_cooldown)
        return switched

    def next_hero(self) -> Event:
        self.party.lead = self.party.heroes.index(self.party.next_leader or self.hero)
        return events.HeroChanged(self.hero.row.id)

    def take_over(self) -> list[Event]:
        """The next hero takes the place of one who has fallen, and is safe for long enough to get away."""
        fell = events.HeroFell(self.hero.row.id, self.position)
        self.striking = self.casting = 0
        self.invulnerable = max(self.invulnerable, TAKEOVER_TICKS)
        return [fell, self.next_hero()]

    def attack(self) -> Event:
        self.striking, self.cooldown = to_ticks(self.weapon.swing), to_ticks(self.weapon.cooldown)
        return events.HeroAttacked(self.weapon.id)

    def cast(self, enemies: Iterable[Hittable], obstacles: Obstacles, *, is_new: bool) -> Iterator[Event]:
        spell, hero, strength = self.spell, self.hero, self.spell_strength
        if hero.energy < spell.cost:
            if is_new:
                yield events.NoEnergy(spell.id)
            return
        hero.energy -= spell.cost
        self.casting, self.cooldown = CAST_TICKS, to_ticks(spell.cooldown)
        if spell.effect == "heal":
            before = hero.health
            hero.recover(strength, 0)
            yield events.SpellCast(spell.id, self.position, self.position)
            yield events.HeroHealed(hero.health - before, self.position)
            return
        dx, dy = DIRECTIONS[self.facing]
        travel = obstacles.sweep(Box.around(self.position, 1, 1), 1 if dy else 0, (dx + dy) * spell.reach * self.tile)
        yield events.SpellCast(spell.id, self.position, (self.x + abs(dx) * travel, self.y + abs(dy) * travel))
        yield from self._hit(self.ahead(spell.reach, FLAME_WIDTH), strength, spell.knockback, enemies, obstacles)

    def ahead(self, reach: float, width: float) -> Box:
        """An area from the hero's centre forwards. Both lengths are in tiles."""
        dx, dy = DIRECTIONS[self.facing]
        along, across = reach * self.tile, width * self.tile
        size = (along, across) if dx else (across, along)
        return Box.around((self.x + dx * along / 2, self.y + dy * along / 2), *size)

    def _hit(
        self, area: Box, damage: int, knockback: float, enemies: Iterable[Hittable], obstacles: Obstacles
    ) -> Iterator[Event]:
        left, top, right, bottom = area
        for enemy in enemies:
            half = enemy.half
            within = left - half < enemy.x < right + half and top - half < enemy.y < bottom + half
            if within and not enemy.invulnerable and obstacles.is_clear(self.position, (enemy.x, enemy.y)):
                yield from enemy.take_hit(self, damage, knockback)

    def take_hit(self, attacker: Positioned, monster: Monster, damage: int) -> Event:
        self.hero.health = max(self.hero.health - damage, 0)
        self.recoil(attacker, monster.knockback, self.hero.row.invulnerable)
        return events.HeroHurt(monster.id, damage, self.position)

    def take_hazard(self, damage: int, knockback: float) -> Event:
        """It throws the hero back the way they came."""
        dx, dy = DIRECTIONS[self.facing]
        self.hero.health = max(self.hero.health - damage, 0)
        self.knock_back((-dx, -dy), knockback, self.hero.row.invulnerable)
        if not knockback:
            self.knocked = 0
        return events.HeroHurt("", damage, self.position)


def _heading(buttons: Set[str]) -> Vector:
    return ("right" in buttons) - ("left" in buttons), ("down" in buttons) - ("up" in buttons)


def next_id(id: str, ids: Sequence[str]) -> str:
    return ids[(ids.index(id) + 1) % len(ids)] if id in ids else ids[0]
