"""Rooms, within which the camera stays."""

from collections.abc import Iterator

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.nodes.appearance import YELLOW, Gizmo, PaletteEntry
from ofrenda.kinds.world.nodes.base import Area
from ofrenda.kinds.world.nodes.palette import PLACES_GROUP
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag


class Room(Area):
    """An area that the camera does not leave while the hero is in it."""

    summary = N_("The camera stays within it while the hero does, and slides on to the next.")
    icon = "camera-metering-center"
    natural_side = 9
    is_unseen = True
    is_hollow = True
    is_erasable = False
    palette_rank = 24

    shown_whole = Flag(
        N_("Shown whole"), N_("The camera fits all of it in the window. If not, it keeps the world’s zoom."), True
    )
    hides_outside = Flag(N_("Hides the rest"), N_("What lies outside it is dark while the hero is in it."), True)

    def misplacement(self, project: Project) -> str | None:
        """Its middle may be in a wall."""
        return None if self.world.box.holds(self.origin) else super().misplacement(project)

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(PLACES_GROUP), tr("Room"), "props/room")

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(area_color=YELLOW, picture="props/room", is_faint=True)
