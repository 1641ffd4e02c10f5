"""The bot: how `ofrenda explore` plays a warehouse."""

from collections import deque

from ofrenda.plugins import Press
from ofrenda_editor.plugins.exploring import Pilot, StuckError
from ofrenda_sokoban.rules import SokobanLevel

_MOST_STATES = 100_000
_TICKS_A_STEP = 12


class SokobanPilot(Pilot):
    """Finds the fewest steps on copies of the level, and then presses their buttons."""

    def finish(self) -> None:
        run = self.play.run
        assert isinstance(run.level, SokobanLevel)
        if not (steps := _solve(run.level)):
            raise StuckError(run.node, f"The bot finds no way to solve {run.scene}.")
        self.play.perform((index * _TICKS_A_STEP, step) for index, step in enumerate(steps))


def _solve(start: SokobanLevel) -> list[Press]:
    pending: deque[tuple[SokobanLevel, list[Press]]] = deque([(start, [])])
    seen: set[object] = set()
    while pending and len(seen) < _MOST_STATES:
        level, steps = pending.popleft()
        for step in map(Press, ("up", "down", "left", "right")):
            after = level.copy()
            after.tick([step])
            if after.outcome == "won":
                return [*steps, step]
            if (state := (after.keeper, frozenset(after.crates))) not in seen:
                seen.add(state)
                pending.append((after, [*steps, step]))
    return []
