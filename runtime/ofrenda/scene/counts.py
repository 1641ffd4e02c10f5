"""How many things a goal asks for."""

from typing import Any

from ofrenda.i18n import N_, tr
from ofrenda.scene.properties import BadValue, Integer

ALL = 0


class CountOrAll(Integer):
    """A property that holds a number, or `"all"`."""

    def __init__(self, help: str, default: int = ALL) -> None:
        super().__init__(N_("Count"), help, default, ALL, 1_000_000, N_("All"))

    def read(self, raw: Any) -> int:
        if isinstance(raw, str) and raw.strip().lower() == "all":
            return ALL
        try:
            if count := super().read(raw):
                return count
        except BadValue:
            pass
        raise self.wrong(tr('a whole number from 1 to {high}, or "all"', high=self.high), raw)

    def write(self, value: int) -> object:
        return value or "all"
