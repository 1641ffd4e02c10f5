"""All that a party can be given, as files spell it: `atole`, `weapons/lanza`, `spells/heal` or `variables/coins:5`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.items.tables import ITEMS, ItemRow
from ofrenda.kinds.world.items.variables import VARIABLES, Variable
from ofrenda.kinds.world.looks.look import PicturedRow
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import ListOf, RowRenamer, Text
from ofrenda.scene.references import suggestion
from ofrenda.scene.tables import Row, Table, unknown_row_message
from ofrenda.theme.art import UNKNOWN
from ofrenda.theme.sprite import Picture

MAX_AMOUNT = 999_999_999

_TABLES: dict[str, Table[Any]] = {table.name: table for table in (ITEMS, VARIABLES, WEAPONS, SPELLS)}
_SPELLING = re.compile(r"(weapons|spells)/(.+)|variables/([^:]+)(?::([1-9][0-9]{0,8}))?")


class Gift(NamedTuple):
    """An item, a weapon, a spell, or an amount to add to a variable."""

    table: Table[Any]
    id: str
    amount: int = 1

    @classmethod
    def parse(cls, text: str) -> Gift:
        """Any text with none of the prefixes is an item's id."""
        if not (found := _SPELLING.fullmatch(text)):
            return cls(ITEMS, text)
        table, id, variable, amount = found.groups()
        return cls(_TABLES[table], id) if table else cls(VARIABLES, variable, int(amount or 1))

    def __str__(self) -> str:
        if self.table is ITEMS:
            return self.id
        return f"{self.table.name}/{self.id}" + (f":{self.amount}" if self.amount > 1 else "")

    @property
    def is_counter(self) -> bool:
        return self.table is VARIABLES

    @property
    def single(self) -> Gift:
        return self._replace(amount=1)

    def row(self, project: ProjectFiles) -> Row | None:
        return self.table.load(project).rows.get(self.id)

    def title(self, project: ProjectFiles) -> str:
        name = row.title if (row := self.row(project)) else self.id
        return name if self.amount == 1 else f"{name} x{self.amount}"

    def picture(self, project: ProjectFiles) -> Picture:
        return row.picture(project) if isinstance(row := self.row(project), PicturedRow) else UNKNOWN


def all_gifts(project: ProjectFiles) -> list[tuple[Gift, Row]]:
    return [(Gift(table, id), row) for table in _TABLES.values() for id, row in table.load(project).rows.items()]


def can_be_taken(row: Row) -> bool:
    """Special items are never used up, and weapons and spells are kept."""
    return isinstance(row, Variable) or (isinstance(row, ItemRow) and not row.is_special)


class GiftId(Text):
    """A property that holds a `Gift` whose row is `offered`. With an empty default, it may be empty."""

    has_checked_default = True

    def __init__(self, label: str, help: str, default: str, offered: Callable[[Row], bool] = lambda row: True) -> None:
        super().__init__(label, help, default)
        self._offered = offered

    def choices(self, project: ProjectFiles) -> list[Gift]:
        return [gift for gift, row in all_gifts(project) if self._offered(row)]

    def first_value(self, project: ProjectFiles) -> str:
        texts = list(map(str, self.choices(project)))
        return texts[0] if texts and self.default not in ("", *texts) else self.default

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        gift = Gift.parse(value)
        if not (value or self.default) or ((row := gift.row(project)) and self._offered(row)):
            return
        choices = self.choices(project)
        in_its_table = [str(each) for each in choices if each.table is gift.table]
        message = unknown_row_message(self.name, value, in_its_table or ["–"], gift.table)
        same_id = [str(each) for each in choices if each.id == value]
        yield message + suggestion(same_id[0] if same_id else value, [str(each) for each in choices])

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        if not isinstance(raw, str):
            return raw
        gift = Gift.parse(raw)
        id = new_id(gift.table.name, gift.id)
        return raw if id == gift.id else str(gift._replace(id=id))


def gift_list(label: str, help: str, offered: Callable[[Row], bool] = lambda row: True) -> ListOf[str]:
    return ListOf(GiftId(label, help, "pan_de_muerto", offered))
