"""The boosters that a player keeps from level to level."""

from ofrenda.i18n import N_
from ofrenda.rules.boosters import BoosterGranted, BoosterUsed
from ofrenda.rules.events import Event
from ofrenda.rules.labels import Label
from ofrenda.rules.state import Stateful, state_field


class BoosterStock(Stateful):
    """A game's boosters. It follows the events of every level, so what a lost attempt has spent stays spent."""

    counts: dict[str, int] = state_field(Label(N_("Boosters kept"), keyed_by_id=True), key="kept")
    rewards: list[str] = state_field(N_("Rewards taken"))
    """Each grant that has been made, so that starting a scene again does not repeat it."""

    def __init__(self) -> None:
        self.counts = {}
        self.rewards = []

    def follow(self, events: list[Event], scene: str) -> list[Event]:
        """Count what `events` grant and spend. Returns them, without any grant that was made before."""
        kept = []
        for event in events:
            if isinstance(event, BoosterGranted):
                if (reward := f"{scene} {event.node} {event.booster}") in self.rewards:
                    continue
                self.rewards.append(reward)
                self._add(event.booster, event.count)
            elif isinstance(event, BoosterUsed) and event.from_stock:
                self._add(event.booster, -1)
            kept.append(event)
        return kept

    def _add(self, booster: str, count: int) -> None:
        self.counts[booster] = max(0, self.counts.get(booster, 0) + count)
