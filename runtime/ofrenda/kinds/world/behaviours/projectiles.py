"""The data table of what monsters shoot."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.scene.properties import Flag, Number
from ofrenda.scene.tables import Row, Table
from ofrenda.theme.table import ArtName, SoundName

_TILES = N_("tiles")
_SOUND = N_("Sound")


class ProjectileRow(Row):
    """A row of the projectiles table. Its damage is that of the monster that shoots it."""

    speed = Number(N_("Speed"), N_("How fast it flies."), 6, 0.5, 30, unit=N_("tiles/s"))
    range = Number(N_("Range"), N_("How far it flies, if no wall stops it."), 10, 0.5, 100, unit=_TILES)
    size = Number(N_("Size"), N_("The width of what hits. Its picture is twice that."), 0.3, 0.05, 2, unit=_TILES)
    can_be_parried = Flag(N_("Can be parried"), N_("Whether the hero's weapons and flames destroy it."), False)
    look = ArtName(N_("Look"), N_("Its picture, which points to the right."), "projectiles/arrow", "projectiles")
    sound = SoundName(_SOUND, N_("A built-in sound, or one that the theme adds."), "projectile/bow", section=_SOUND)
    volume = Number(N_("Volume"), N_("How loud that sound is, from 0 to 1."), 0.7, 0, 1, section=_SOUND)


PROJECTILES = Table("projectiles", ProjectileRow, Path(__file__).parent, N_("Projectiles"), is_traceable=True)
