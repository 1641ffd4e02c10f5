"""The cells at which a layer overrules the patches of its rules. An import uses them to keep another tool's noise."""

import re
from typing import Any

from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell, format_cell
from ofrenda.scene.properties import BadValue, Property
from ofrenda.scene.toml_writer import Block

_LINE = re.compile(r"\s*([0-9]{1,9}):((?:\s+-?[0-9]{1,7},-?[0-9]{1,7})*)\s*")


class PatchExceptions(Property[dict[int, tuple[Cell, ...]]]):
    """A property that holds cells by the seed of a rule: `SEED: X,Y X,Y`, one rule on each line."""

    def read(self, raw: Any) -> dict[int, tuple[Cell, ...]]:
        if not isinstance(raw, str):
            raise self.wrong(tr("rows of text between ''' and '''"), raw)
        exceptions = {}
        for row, line in enumerate(raw.split("\n")):
            if found := _LINE.fullmatch(line):
                pairs = (pair.split(",") for pair in found[2].split())
                exceptions[int(found[1])] = tuple((int(x), int(y)) for x, y in pairs)
            elif line.strip():
                raise BadValue(tr("A line is a rule's seed and its cells, such as `7: 3,4 5,4`."), row)
        return exceptions

    def write(self, value: dict[int, tuple[Cell, ...]]) -> object:
        return Block("\n".join(f"{seed}: {' '.join(map(format_cell, cells))}" for seed, cells in value.items()))
