"""The buttons that the rules read, and what is holding each of them down."""

from collections.abc import Collection, Hashable


class HeldButtons:
    """The buttons that are down. Each stays down until every key, finger and gamepad that pressed it has let go."""

    def __init__(self) -> None:
        self._holders: dict[Hashable, Collection[str]] = {}

    @property
    def held(self) -> set[str]:
        return {button for buttons in self._holders.values() for button in buttons}

    def hold(self, holder: Hashable, buttons: Collection[str]) -> list[tuple[str, bool]]:
        """Note that `holder` now holds just these. Returns each button that this changes, and whether it is down."""
        before = self.held
        self._holders[holder] = buttons
        if not buttons:
            del self._holders[holder]
        after = self.held
        return [(button, False) for button in sorted(before - after)] + [(b, True) for b in sorted(after - before)]

    def release_all(self) -> list[str]:
        released = sorted(self.held)
        self._holders.clear()
        return released
