"""People's results, as they are gathered."""

from collections import Counter
from collections.abc import Sequence

from ofrenda.diagnostics import Diagnostic
from ofrenda_editor.analysis.playtest.results import Estimate


class PlayerRates:
    """Attempts and wins at the levels that bots play, and what could not be counted."""

    def __init__(self, levels: Sequence[str]) -> None:
        self.levels = levels
        """Their paths, in the order of play."""
        self.problems: list[Diagnostic] = []
        self._attempts: Counter[str] = Counter()
        self._wins: Counter[str] = Counter()

    def add(self, path: str, attempts: int, wins: int) -> None:
        self._attempts[path] += attempts
        self._wins[path] += wins

    def by_level(self) -> dict[str, Estimate]:
        """Of those that have been attempted."""
        return {path: Estimate(self._wins[path], self._attempts[path]) for path in self.levels if self._attempts[path]}
