"""What a board reports of boosters."""

from ofrenda.i18n import N_
from ofrenda.rules.boosters import BoosterUsed
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell


class Boosted(BoosterUsed):
    """The player has used a booster. What it sets off follows, as after a swap."""

    type = "boost"
    label = N_("Booster")
    targets: tuple[Cell, ...]
    """The cells that the player chose."""
    cells: tuple[Cell, ...]
    """Those that it hits."""
    moves_left: int


class BoostRefused(Event):
    """The player tried a booster, and nothing has changed."""

    type = "boost_refused"
    label = N_("Booster refused")
    booster: str
    reason: str
    """`none_left`, or `no_effect` if it cannot be used there or then."""
