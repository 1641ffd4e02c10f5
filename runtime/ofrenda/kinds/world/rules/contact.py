"""What the hero's body and blows do to objects: leaning on them, and striking them."""

from collections.abc import Iterable, Iterator

from ofrenda.kinds.world.arms import FLAME_WIDTH
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.obstacles import Box, Obstacles
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.rules.layout import WorldLayout
from ofrenda.kinds.world.rules.player import Player
from ofrenda.rules.events import Event

PUSH_TICKS = 8
"""How long the hero leans on a block before it moves, so that brushing past it does nothing."""

_TOUCH = 1 / 64
"""In tiles."""


def leaned_on(player: Player, layout: WorldLayout, progress: Progress) -> Interactable | None:
    """The movable object that the hero walks straight into."""
    dx, dy = player.direction
    if player.knocked or bool(dx) == bool(dy):
        return None
    reach = player.half + _TOUCH * player.tile
    hands = (player.x + dx * reach, player.y + dy * reach)
    for node in layout.movables:
        box = layout.box_of(node, progress)
        if box.holds(hands) and not box.holds(player.position) and node.blocks(progress):
            return node
    return None


def has_room(box: Box, layout: WorldLayout, obstacles: Obstacles, bodies: Iterable[Box]) -> bool:
    """Whether an object may be pushed into `box`: not into a solid or a body, and not onto an exit."""
    inner = box.grown(-_TOUCH * obstacles.tile)
    return (
        obstacles.is_free(*inner)
        and not any(inner.overlaps(body) for body in bodies)
        and not any(floor.is_entrance for floor in layout.floors.within(inner))
    )


def struck(
    happened: Iterable[Event], player: Player, layout: WorldLayout, obstacles: Obstacles
) -> Iterator[tuple[Interactable, str]]:
    """Each object that a blow or a flame begun in this tick reaches, with the weapon or the spell as a gift's text."""
    for event in happened:
        if isinstance(event, events.HeroAttacked):
            area, means = player.ahead(player.weapon.reach, player.weapon.width), f"weapons/{event.weapon}"
        elif isinstance(event, events.SpellCast) and player.spell.effect != "heal":
            area, means = player.ahead(player.spell.reach, FLAME_WIDTH), f"spells/{event.spell}"
        else:
            continue
        for node, box in layout.interactables.within(area).items():
            if any(obstacles.is_clear(player.position, point) for point in box.touch_points(player.position)):
                yield node, means
