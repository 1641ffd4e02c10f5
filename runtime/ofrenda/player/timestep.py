"""Running a level's fixed ticks, whatever the frame rate."""

from ofrenda.rules.level import TICKS_PER_SECOND

LONGEST_FRAME = 0.1
"""In seconds. A platform reports no longer frame, so that after a stall time does not race to catch up."""


class FixedTimestep:
    """Turns frames of any length into whole ticks."""

    def __init__(self) -> None:
        self._remainder = 0.0

    def ticks_in(self, seconds: float) -> int:
        """How many ticks a frame of that length brings. The remainder is carried to the next."""
        ticks, self._remainder = divmod(self._remainder + seconds * TICKS_PER_SECOND, 1)
        return int(ticks)
