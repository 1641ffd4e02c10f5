"""The boosters that the player has on one board."""

from collections.abc import Mapping

from ofrenda.i18n import N_
from ofrenda.rules.labels import Label
from ofrenda.rules.state import Stateful, state_field


class BoosterSupply(Stateful):
    """The board's own boosters, which last for one attempt and are used first, and the player's stock."""

    own: dict[str, int] = state_field(Label(N_("The board's boosters"), keyed_by_id=True), key="granted")
    stock: dict[str, int] = state_field(Label(N_("Boosters kept"), keyed_by_id=True), key="kept")

    def __init__(self, own: Mapping[str, int]) -> None:
        self.own = dict(own)
        self.stock = {}

    def count(self, id: str) -> int:
        return self.own.get(id, 0) + self.stock.get(id, 0)

    def counts(self) -> dict[str, int]:
        """One that has been used up stays, at 0."""
        return {id: self.count(id) for id in (*self.own, *self.stock)}

    def spend(self, id: str) -> bool:
        """Use one up, of which there must be some. Returns whether it came from the stock."""
        from_stock = not self.own.get(id)
        (self.stock if from_stock else self.own)[id] -= 1
        return from_stock
