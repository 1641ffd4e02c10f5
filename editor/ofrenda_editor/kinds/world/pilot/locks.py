"""Trying each lock of a world before the party has what opens it."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from ofrenda.game.input_log import Assertion, InputLog
from ofrenda.kinds.world.model.events import Locked
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject
from ofrenda_editor.analysis.explore.findings import StuckError
from ofrenda_editor.analysis.explore.pilot import READING_TICKS
from ofrenda_editor.analysis.explore.playthrough import Moment, Playthrough
from ofrenda_editor.kinds.world.pilot.errands import goal_of
from ofrenda_editor.kinds.world.pilot.goals import Goal
from ofrenda_editor.kinds.world.pilot.route import Stakes, Task
from ofrenda_editor.kinds.world.pilot.tour import Tour


class LockTour(Tour):
    """Goes to every lock that it can reach. It does other things only to reach more, and takes their keys last."""

    def __init__(self, play: Playthrough) -> None:
        super().__init__(play, Stakes())
        nodes = self.driver.level.layout.boxes
        self.locks = [n for n in nodes if isinstance(n, RequiredObject) and n.is_lockable and not n.unreachable]
        self._untried = list(self.locks)
        self._spares_keys = True

    def run(self) -> dict[str, Assertion]:
        """By the id of each lock that refused the hero, an assertion of that. Play ends at the last of them."""
        play = self._play
        start = end = play.now()
        with suppress(StuckError):
            self.driver.settle()
            while self.driver.is_in_world and play.run.scene == start.run.scene and self._still_locked():
                if self._try_a_lock():
                    end = play.now()
                elif not (self._do_errand(spares_keys=True) or self._do_errand(spares_keys=False)):
                    break
        play.rewind(end)
        self.driver.press()
        play.wait(READING_TICKS)
        return self._refusals_since(start)

    def _still_locked(self) -> list[RequiredObject]:
        return [lock for lock in self._untried if not lock.is_unlocked(self.driver.level.party)]

    def _try_a_lock(self) -> bool:
        """The nearest. False if none is within reach."""
        level = self.driver.level
        present = (lock for lock in self._still_locked() if lock.is_present(level.progress))
        at_hand = [lock for lock in present if self.driver.can_reach(goal_of(lock, level))]
        if not at_hand:
            return False
        lock, before = min(at_hand, key=lambda lock: lock.box.distance_to(level.player.position)), self._play.now()
        self._untried.remove(lock)
        try:
            self.errands.go(goal_of(lock, level))
        except StuckError:
            self._play.rewind(before)
        return True

    def _do_errand(self, *, spares_keys: bool) -> bool:
        self._spares_keys = spares_keys
        return self._do_nearest() or self._load_a_plate()

    def _pending(self) -> Iterator[tuple[Task, Hashable, Goal]]:
        keys = {lock.needs for lock in self._still_locked()} if self._spares_keys else set()
        for task, news, goal in super()._pending():
            if not (isinstance(goal.node, Interactable) and keys.intersection(goal.node.gives)):
                yield task, news, goal

    def _refusals_since(self, start: Moment) -> dict[str, Assertion]:
        """The bot tries things and takes them back, so only playing what it kept tells what happened."""
        run, inputs = start.run.copy(), InputLog.of(self._play.inputs()).inputs
        ids, refusals = {lock.id for lock in self.locks}, dict[str, Assertion]()
        for tick in range(start.ticks, self._play.ticks):
            for event in run.tick(inputs.get(tick, ())):
                if isinstance(event, Locked) and event.node in ids:
                    refusals.setdefault(event.node, Assertion(tick + 1, f"saw({event.type}:{event.node})"))
        return refusals
