"""The hero's blows and spells: what to use, and when it would land."""

from collections.abc import Container, Iterator

from ofrenda.kinds.world.arms import FLAME_WIDTH, SPELLS, WEAPONS
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.nodes.rehearsal import Blow
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda_editor.kinds.world.pilot.floor_map import Buttons

_HEALS_BELOW = 0.7
"""Of the hero's health."""
_SAFE_TILES = 2.5
"""The hero stands still to heal only with no enemy this near."""


class Arm:
    """A weapon or a spell of the party's."""

    def __init__(self, gift: Gift, level: WorldLevel) -> None:
        self._gift, self._is_weapon = gift, gift.table is WEAPONS
        if self._is_weapon:
            weapon = level.project.table(WEAPONS)[gift.id]
            self.blow, self._cost = Blow(weapon.reach, weapon.width), 0
            self.power = (level.player.hero.stats.attack + weapon.damage) / max(weapon.cooldown, weapon.swing, 0.3)
        else:
            spell = level.project.table(SPELLS)[gift.id]
            self.blow, self._cost, self.power = Blow(spell.reach, FLAME_WIDTH), spell.cost, 0

    def facing(self, point: Vector, box: Box, tile: int) -> str:
        """The way to face, for its blow from `point` to reach `box`; empty if there is none."""
        reach, half_width = self.blow.reach * tile, self.blow.width * tile / 2
        x, y = box.centre[0] - point[0], box.centre[1] - point[1]
        for way, (dx, dy) in sorted(DIRECTIONS.items(), key=lambda way: -way[1][0] * x - way[1][1] * y):
            start = Box.around(point, 2 * half_width * abs(dy), 2 * half_width * abs(dx))
            if start.joined(start.moved(dx * reach, dy * reach)).overlaps(box):
                return way
        return ""

    def is_affordable(self, level: WorldLevel) -> bool:
        return level.player.hero.energy >= self._cost

    def is_in_hand(self, level: WorldLevel) -> bool:
        player = level.player
        return (player.weapon if self._is_weapon else player.spell).id == self._gift.id

    def buttons(self, level: WorldLevel, facing: str = "") -> Buttons:
        """The next step towards using it: to take it in hand, to wait, or to strike."""
        player = level.player
        if player.striking or player.casting:
            return Buttons()
        if not self.is_in_hand(level):
            return Buttons(() if player.switching else ["next_weapon" if self._is_weapon else "next_spell"])
        if player.cooldown > 1 or not self.is_affordable(level):
            return Buttons()
        return Buttons(filter(None, [facing, "attack" if self._is_weapon else "magic"]))


class Fighter:
    """What the hero does about enemies, whatever the goal. Make a new one when the party may have gained an arm."""

    def __init__(self, level: WorldLevel, quarry: str = "", ignored: Container[str] = ()) -> None:
        """`quarry` is the id of the spawn that it is after. It strikes no others that are shielded, or `ignored`."""
        self._quarry, self._ignored = quarry, ignored
        weapons = [Arm(Gift(WEAPONS, id), level) for id in level.player.weapons]
        self.arms = [*sorted(weapons, key=lambda arm: -arm.power)[:1], *_spells(level, heal=False)]
        self._cure = next(_spells(level, heal=True), None)
        if weapons and self._cure:  # its energy is better spent on healing
            del self.arms[1:]

    def reflex(self, level: WorldLevel) -> Buttons | None:
        """None if there is nothing to do."""
        player, tile = level.player, level.obstacles.tile
        here, sight = player.position, max([_SAFE_TILES, *(arm.blow.reach for arm in self.arms)]) * tile
        near = [e for e in level.enemies if abs(e.x - here[0]) < sight + e.half and abs(e.y - here[1]) < sight + e.half]
        near.sort(key=lambda enemy: (bool(enemy.invulnerable), enemy.box.distance_to(here)))
        for arm, enemy in ((arm, enemy) for arm in self.arms if arm.is_affordable(level) for enemy in near):
            is_worth_it = enemy.spawn == self._quarry or not (enemy.is_shielded or enemy.spawn in self._ignored)
            facing = is_worth_it and arm.facing(here, enemy.box, tile)
            if facing and level.obstacles.is_clear(here, enemy.position):
                return Buttons() if enemy.invulnerable > 1 else arm.buttons(level, facing)
        is_hurt = player.hero.health < player.hero.stats.health * _HEALS_BELOW
        if self._cure and is_hurt and not (near or player.cooldown) and self._cure.is_affordable(level):
            return self._cure.buttons(level)
        return None


def _spells(level: WorldLevel, *, heal: bool) -> Iterator[Arm]:
    """The strongest first."""
    rows = level.project.table(SPELLS)
    for id in sorted(level.player.spells, key=lambda id: -rows[id].strength):
        if (rows[id].effect == "heal") == heal and rows[id].cost <= level.player.hero.stats.energy:
            yield Arm(Gift(SPELLS, id), level)
