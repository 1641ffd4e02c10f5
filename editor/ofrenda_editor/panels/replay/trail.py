"""Where the hero has walked in a replay, and where they were hurt."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF

from ofrenda.replay.playback import Playback

CROSS_SIZE = 16
_TELEPORT_EVENTS = ("departed", "retried")


class WalkedPath(NamedTuple):
    """The path through one scene."""

    ticks: list[int]
    """At which each step ends."""
    steps: list[QLineF]


class Trail:
    """The paths and the hurts of a playback, as far as it had been played through at the last `extend`."""

    def __init__(self, playback: Playback) -> None:
        self.paths: dict[str, WalkedPath] = {}
        self.hurts: list[tuple[int, str, QPointF]] = []
        """The tick, scene and place of each hit on the hero, except those that an earlier one would cover."""
        self._playback = playback
        self._covered: set[tuple[str, float, float]] = set()
        self._samples_read = self._events_read = 0
        self.extend()

    def extend(self) -> None:
        playback = self._playback
        events, samples = playback.events[self._events_read :], playback.samples[self._samples_read :]
        self._events_read, self._samples_read = len(playback.events), len(playback.samples) - 1
        jumps = {tick + 1 for tick, event in events if event.type in _TELEPORT_EVENTS}
        for (_, before, old), (ticks, scene, new) in pairwise(samples):
            start, end = old.get("position"), new.get("position")
            if start and end and start != end and before == scene and ticks not in jumps:
                walk = self.paths.setdefault(scene, WalkedPath([], []))
                walk.ticks.append(ticks)
                walk.steps.append(QLineF(*start, *end))
        for tick, event in events:
            if event.type == "hero_hurt" and (at := getattr(event, "at", None)):
                scene = playback.scene_at(tick)
                if (spot := (scene, at[0] // CROSS_SIZE, at[1] // CROSS_SIZE)) not in self._covered:
                    self._covered.add(spot)
                    self.hurts.append((tick, scene, QPointF(*at)))
