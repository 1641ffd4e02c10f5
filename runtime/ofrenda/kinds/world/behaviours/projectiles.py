"""The data table of what monsters shoot."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.kinds.world.sound_properties import sound_property, volume_property
from ofrenda.scene.properties import Flag, Number
from ofrenda.scene.tables import Row, Table
from ofrenda.theme.table import ArtName

_TILES = N_("tiles")


class ProjectileRow(Row):
    """A row of the projectiles table. Its damage is that of the monster that shoots it."""

    speed = Number(N_("Speed"), N_("How fast it flies."), 6, 0.5, 30, unit=N_("tiles/s"))
    range = Number(N_("Range"), N_("How far it flies, if no wall stops it."), 10, 0.5, 100, unit=_TILES)
    size = Number(N_("Size"), N_("The width of what hits. Its picture is twice that."), 0.3, 0.05, 2, unit=_TILES)
    can_be_parried = Flag(N_("Can be parried"), N_("Whether the hero's weapons and flames destroy it."), False)
    look = ArtName(N_("Look"), N_("Its picture, which points to the right."), "projectiles/arrow", "projectiles")
    sound = sound_property(N_("Sound"), "projectile/bow")
    volume = volume_property(N_("Volume"))


PROJECTILES = Table("projectiles", ProjectileRow, Path(__file__).parent, N_("Projectiles"), is_traceable=True)
