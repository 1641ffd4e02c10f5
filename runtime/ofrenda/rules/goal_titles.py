"""The title under which a player sees a goal."""

from ofrenda.i18n import N_
from ofrenda.scene.properties import Translated


def goal_title() -> Translated:
    """The property with which a goal's node is given one."""
    return Translated(N_("Title"), N_("What the player sees as the goal's name. Empty: what it counts."), "")
