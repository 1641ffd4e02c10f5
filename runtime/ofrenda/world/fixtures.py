"""Things that stand in a world and answer to Enter."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from ofrenda.items.party import Party
from ofrenda.rules.events import Event
from ofrenda.world.events import ChestLocked, ChestOpened, GateLocked, GateOpened, ItemFound, NoRoom
from ofrenda.world.obstacles import Box, Obstacles


class Fixture(ABC):
    def __init__(self, node: str, box: Box, needs: str) -> None:
        self.node = node
        self.box = box
        self.needs = needs
        self.is_open = False

    @property
    def responds(self) -> bool:
        return not self.is_open

    def is_locked_to(self, party: Party) -> bool:
        return bool(self.needs) and not party.holds(self.needs)

    @abstractmethod
    def interact(self, party: Party, obstacles: Obstacles) -> Iterator[Event]: ...

    def whole_state(self) -> dict[str, Any]:
        return {"open": self.is_open}


class ChestFixture(Fixture):
    def __init__(self, node: str, box: Box, needs: str, contents: tuple[str, ...]) -> None:
        super().__init__(node, box, needs)
        self.contents = contents

    @property
    def responds(self) -> bool:
        return not self.is_open or bool(self.contents)

    def interact(self, party: Party, obstacles: Obstacles) -> Iterator[Event]:
        if self.is_locked_to(party):
            yield ChestLocked(self.node, self.needs)
            return
        if not self.is_open:
            self.is_open = True
            yield ChestOpened(self.node)
        left = []
        # Special items go first: an expander makes room for the rest.
        for item in sorted(self.contents, key=lambda id: not party.items[id].is_special):
            if party.take(item):
                yield ItemFound(self.node, item)
            else:
                left.append(item)
                yield NoRoom(self.node, item)
        self.contents = tuple(left)

    def whole_state(self) -> dict[str, Any]:
        return super().whole_state() | {"left": self.contents if self.is_open else None}


class GateFixture(Fixture):
    def interact(self, party: Party, obstacles: Obstacles) -> Iterator[Event]:
        if self.is_locked_to(party):
            yield GateLocked(self.node, self.needs)
        else:
            self.is_open = True
            obstacles.remove(self.box)
            yield GateOpened(self.node)
