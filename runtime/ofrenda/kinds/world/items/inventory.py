"""The open inventory: a cursor over the heroes' slots, the special items and the upgrades."""

from typing import Literal

from ofrenda.i18n import N_
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.party import Hero, Party
from ofrenda.kinds.world.items.tables import ItemRow, UpgradeRow
from ofrenda.rules.events import Event
from ofrenda.rules.state import Stateful, computed_field, state_field
from ofrenda.rules.state_codecs import Bit, Count
from ofrenda.rules.state_reader import StateReader


class ItemUsed(Event):
    """A hero has used an item."""

    type = "item_used"
    label = N_("Item used")
    hero: str
    item: str


class ItemHandedOver(Event):
    """An item has passed to another hero."""

    type = "item_handed_over"
    label = N_("Item handed over")
    hero: str
    """The one who has it now."""
    item: str


class Upgraded(Event):
    """A hero has bought an upgrade."""

    type = "upgraded"
    label = N_("Upgrade")
    hero: str
    upgrade: str


class InventoryRefused(Event):
    """An action in the inventory could not be done."""

    type = "inventory_refused"
    label = N_("Not allowed")
    reason: Literal["no_use", "no_room", "too_dear", "at_most"]


def cursor_rows(party: Party) -> list[int]:
    """The rows that the cursor can be on. A game with no special items, or no upgrades, has no row for them."""
    features, heroes = Features.of(party.project), len(party.heroes)
    rows = list(range(heroes))
    if features.has_special_items:
        rows.append(heroes)
    if features.has_upgrades:
        rows.append(heroes + 1)
    return rows


class Inventory(Stateful):
    """The inventory menu. It has a row for each hero, one of special items, and one of upgrades for the leader."""

    @property
    @computed_field(N_("Is open"), key="open")
    def _is_open(self) -> Bit:
        """Always true. It tells a menu with the cursor on its first slot from no menu, in saves and hashes."""
        return True

    row: Count = state_field(N_("Row"))
    column: Count = state_field(N_("Column"))
    choice: Count = state_field(N_("Choice"))
    """While the player chooses what to do with an item, which of `recipients`, from 1."""
    details: Bit = state_field(N_("Details"))

    def __init__(self) -> None:
        self.row = self.column = self.choice = 0
        self.details = False

    def hero(self, party: Party) -> Hero | None:
        return party.heroes[self.row] if self.row < len(party.heroes) else None

    def item(self, party: Party) -> ItemRow | None:
        hero = self.hero(party)
        if self.row > len(party.heroes):
            return None
        ids = hero.carried if hero else list(party.specials)
        return party.items[ids[self.column]] if self.column < len(ids) else None

    def upgrade(self, party: Party) -> UpgradeRow | None:
        return list(party.upgrades.values())[self.column] if self.row > len(party.heroes) else None

    def recipients(self, party: Party) -> list[Hero]:
        """Who can get the item: its holder, who uses it, and then each other hero."""
        holder = party.heroes[self.row]
        return [holder, *(hero for hero in party.heroes if hero is not holder)]

    def press(self, button: str, party: Party) -> Event | None:
        if self.choice:
            return self._choose(button, party)
        if button == "details":
            self.details = not self.details and bool(self.item(party))
        elif button == "interact":
            return self._confirm(party)
        elif button == "give" and self.hero(party) and self.item(party):
            self.choice, self.details = min(2, len(party.heroes)), False
        elif button == "back":
            self.details = False
        elif button == "upgrades" and party.upgrades:
            self.row, self.column, self.details = len(party.heroes) + 1, 0, False
        elif button in ("up", "down", "left", "right"):
            rows = cursor_rows(party)
            self.row = rows[(rows.index(self.row) + (button == "down") - (button == "up")) % len(rows)]
            self.column += (button == "right") - (button == "left")
            self._clamp_cursor(party)
        return None

    def _clamp_cursor(self, party: Party) -> None:
        widths = [*(max(h.stats.slots, len(h.carried)) for h in party.heroes), len(party.specials), len(party.upgrades)]
        self.row = max(row for row in cursor_rows(party) if row <= self.row)
        self.column = max(0, min(self.column, widths[self.row] - 1))
        self.details = self.details and bool(self.item(party))

    def _confirm(self, party: Party) -> Event | None:
        """On a special item, Enter does nothing."""
        if upgrade := self.upgrade(party):
            if party.buy(party.leader, upgrade):
                return Upgraded(party.leader.row.id, upgrade.id)
            return InventoryRefused("at_most" if party.price(party.leader, upgrade) is None else "too_dear")
        if self.hero(party) and self.item(party):
            self.choice, self.details = 1, False
        return None

    def _choose(self, button: str, party: Party) -> Event | None:
        if button in ("up", "down"):
            self.choice = (self.choice - 1 + (1 if button == "down" else -1)) % len(party.heroes) + 1
        elif button in ("left", "back"):
            self.choice = 0
        elif button == "interact":
            recipients = self.recipients(party)
            holder, recipient, item = recipients[0], recipients[self.choice - 1], recipients[0].carried[self.column]
            self.choice = 0
            if recipient is holder:
                return ItemUsed(holder.row.id, item) if party.use(holder, self.column) else InventoryRefused("no_use")
            if party.transfer_item(holder, self.column, recipient):
                return ItemHandedOver(recipient.row.id, item)
            return InventoryRefused("no_room")
        return None

    @classmethod
    def load(cls, reader: StateReader, party: Party) -> "Inventory | None":
        """None if the menu was closed. The cursor is kept within what `party` has now."""
        inventory = cls()
        inventory.load_fields(reader)
        inventory._clamp_cursor(party)
        is_on_item = inventory.hero(party) and inventory.item(party)
        inventory.choice = min(inventory.choice, len(party.heroes)) if is_on_item else 0
        return inventory if reader.count("open") else None
