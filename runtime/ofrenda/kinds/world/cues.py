"""Which sounds go with a tick's events. The player and the pygame sprites both play these."""

from collections.abc import Iterable

from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.behaviours.projectiles import PROJECTILES
from ofrenda.kinds.world.items import inventory
from ofrenda.kinds.world.model import combat_events as combat
from ofrenda.kinds.world.model import events as world_events
from ofrenda.kinds.world.model import logic_events as logic
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.scene.project import Project

_FIXED: dict[str, tuple[type[Event], ...]] = {
    "hero/hurt": (world_events.HeroHurt,),
    "hero/fall": (Lost, world_events.HeroFell),
    "monster/warning": (combat.AttackWarned,),
    "monster/slam": (combat.GroundSlammed, combat.EnemyCrashed),
    "monster/clang": (combat.BlowBlocked, combat.ProjectileParried),
    "monster/phase": (combat.PhaseBegan,),
    "world/switch": (
        world_events.WeaponChanged,
        world_events.SpellChanged,
        world_events.HeroChanged,
        inventory.ItemHandedOver,
    ),
    "world/refused": (
        world_events.Locked,
        world_events.GateSealed,
        world_events.NoEnergy,
        world_events.NoRoom,
        inventory.InventoryRefused,
    ),
    "world/chest": (world_events.ChestOpened,),
    "world/gate": (world_events.GateOpened, world_events.GateClosed),
    "world/item": (world_events.ItemFound, inventory.ItemUsed),
    "world/reward": (world_events.AltarWon, world_events.HeroJoined, inventory.Upgraded, logic.ObjectiveDone, Won),
    "world/appear": (world_events.Appeared, world_events.Vanished, world_events.WaveBegan, logic.BlockReturned),
    "world/click": (logic.LeverSwitched, logic.PlatePressed, logic.PlateReleased, logic.ObjectHit),
    "world/push": (logic.BlockPushed,),
    "world/break": (logic.ObjectBroken,),
    "world/talk": (world_events.LineSaid,),
}


def cues_for(events: Iterable[Event], project: Project) -> dict[str, float]:
    """The name of each sound, and its volume. A sound is heard once, however many ask for it."""
    cues: dict[str, float] = {}
    for name, volume in (_cue(event, project) for event in events):
        if name and volume > cues.get(name, 0):
            cues[name] = volume
    return cues


def _cue(event: Event, project: Project) -> tuple[str, float]:
    match event:
        case world_events.HeroAttacked():
            weapon = project.table(WEAPONS)[event.weapon]
            return weapon.sound, weapon.volume
        case world_events.SpellCast():
            spell = project.table(SPELLS)[event.spell]
            return spell.sound, spell.volume
        case world_events.EnemyAttacked():
            monster = project.table(MONSTERS)[event.monster]
            return monster.attack_sound, monster.attack_volume
        case combat.ProjectileFired():
            projectile = project.table(PROJECTILES)[event.projectile]
            return projectile.sound, projectile.volume
        case world_events.EnemyHit():
            monster = project.table(MONSTERS)[event.monster]
            return monster.hit_sound, monster.hit_volume
        case world_events.EnemyDied():
            monster = project.table(MONSTERS)[event.monster]
            return monster.death_sound, monster.death_volume
    return next((name for name, kinds in _FIXED.items() if isinstance(event, kinds)), ""), 1
