"""The data table of what monsters shoot."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.kinds.world.looks.look import Look, PicturedRow, points_property
from ofrenda.kinds.world.sound_properties import sound_property, volume_property
from ofrenda.scene.properties import Flag, Number
from ofrenda.scene.tables import Table

_TILES = N_("tiles")


class ProjectileRow(PicturedRow):
    """A row of the projectiles table. Its damage is that of the monster that shoots it."""

    speed = Number(N_("Speed"), N_("How fast it flies."), 6, 0.5, 30, unit=N_("tiles/s"))
    range = Number(N_("Range"), N_("How far it flies, if no wall stops it."), 10, 0.5, 100, unit=_TILES)
    size = Number(N_("Size"), N_("The width of what hits. Its picture is twice that."), 0.3, 0.05, 2, unit=_TILES)
    can_be_parried = Flag(N_("Can be parried"), N_("Whether the hero's weapons and flames destroy it."), False)
    look = Look(N_("Look"), N_("Its picture."), "projectiles/arrow", "projectiles")
    points = points_property()
    sound = sound_property(N_("Sound"), "projectile/bow")
    volume = volume_property(N_("Volume"))


PROJECTILES = Table("projectiles", ProjectileRow, Path(__file__).parent, N_("Projectiles"), is_traceable=True)
