"""What a world reports of its monsters' behaviours, their projectiles and their drops."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.events import ItemFound
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.rules.events import Event


class AttackWarned(Event):
    """An enemy began to show where it will attack."""

    type = "attack_warned"
    label = N_("Attack announced")
    monster: str
    attack: str
    at: Vector


class ProjectileFired(Event):
    """An enemy shot one projectile. `direction` is one unit long."""

    type = "projectile_fired"
    label = N_("Projectile fired")
    monster: str
    projectile: str
    at: Vector
    direction: Vector


class ProjectileStopped(Event):
    """A projectile hit something solid."""

    type = "projectile_stopped"
    label = N_("Projectile stopped")
    projectile: str
    at: Vector


class ProjectileParried(ProjectileStopped):
    """The hero destroyed a projectile."""

    type = "projectile_parried"
    label = N_("Projectile parried")


class GroundSlammed(Event):
    """An enemy hit all the ground round it. `radius` is in pixels."""

    type = "ground_slammed"
    label = N_("Ground slammed")
    monster: str
    at: Vector
    radius: float


class EnemyCrashed(Event):
    """An enemy charged into something solid."""

    type = "enemy_crashed"
    label = N_("Enemy crashed")
    monster: str
    at: Vector


class BlowBlocked(Event):
    """The hero hit an enemy that is shielded."""

    type = "blow_blocked"
    label = N_("Blow blocked")
    monster: str
    at: Vector


class PhaseBegan(Event):
    """An enemy's health fell to one of its phases. The fight begins in phase 1, so this is 2 or more."""

    type = "phase_began"
    label = N_("Phase began")
    node: str
    monster: str
    phase: int
    at: Vector


class ItemDropped(Event):
    """A dead enemy left an item on the ground."""

    type = "item_dropped"
    label = N_("Item dropped")
    monster: str
    item: str
    at: Vector


class DropCollected(ItemFound):
    """The hero picked up what an enemy of the spawn `node` left. It earns no checkpoint, as a fight may be on."""

    type = "drop_collected"
    label = N_("Drop collected")
