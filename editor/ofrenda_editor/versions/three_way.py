"""The three-way merge of tables: by table, key, entry and cell."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from ofrenda.i18n import tr, trn
from ofrenda.scene.cell_list import MOST_LISTED, list_cells
from ofrenda.scene.grids import Grid
from ofrenda.scene.toml_reader import KeyPath
from ofrenda_editor.versions.conflicts import Conflict, Parts, Picks, Side, side_picked, spares_picked
from ofrenda_editor.versions.contents import Contents
from ofrenda_editor.versions.lists import merged_by_entry, merged_by_index
from ofrenda_editor.versions.values import (
    ABSENT,
    UNKNOWN,
    Cells,
    NoValue,
    Place,
    Tables,
    common_grids,
    put,
    same,
    value_at,
)

_LIST_MERGES = {"entry": merged_by_entry, "index": merged_by_index}
_IDENTITY = ("type", "instance")
"""If a node's versions differ in one of these, its other keys do not mean the same in both."""


class ThreeWay:
    """Merges what only one side changed, and lists the rest as conflicts."""

    def __init__(self, base: Tables | NoValue, ours: Tables, theirs: Tables, versions: Sequence[Contents]) -> None:
        """`versions` name the tables, and declare their keys."""
        self.base = base
        self.sides = {Side.OURS: ours, Side.THEIRS: theirs}
        self._versions = versions
        self.conflicts: list[Conflict] = []
        self.edits: dict[Side, Parts] = {side: {} for side in Side}
        """What was taken from each side."""
        self.merged: Tables = self._merge_keys((), base, ours, theirs)
        """With ours wherever there is a conflict."""

    def subject(self, place: Place) -> str:
        return next(filter(None, (version.subject(place) for version in self._versions)), "")

    def resolved(self, picks: Picks) -> Tables:
        tables = dict(self.merged)
        for conflict in self.conflicts:
            if conflict.is_by_cell and conflict in picks:
                taken = picks[conflict] == Side.THEIRS
                self.take(tables, {p: c[taken] for p, c in conflict.parts.items() if c is not None}, Side.THEIRS)
            elif not conflict.is_by_cell:
                self.take(tables, conflict.parts, side_picked(picks, conflict))
        return tables | {spare: self.sides[Side.THEIRS][header] for header, spare in spares_picked(picks).items()}

    def take(self, tables: Tables, parts: Parts, side: Side) -> None:
        """Make those parts of `tables` what they are on one side."""
        for place, cells in parts.items():
            value, present = value_at(self.sides[side], place), value_at(tables, place)
            if cells is None:
                put(tables, place, value)
            elif isinstance(present, Cells) and len(cells):
                grid = present.grid.copy()
                grid.flat[cells] = value.padded(grid.shape).flat[cells]
                put(tables, place, Cells(present.declared, grid))

    def join(self, conflict: Conflict) -> None:
        """Add a conflict, in place of those that lie within it."""
        whole = {place for place, cells in conflict.parts.items() if cells is None}

        def is_within(place: Place) -> bool:
            return any(place[:length] in whole for length in range(1, len(place) + 1))

        self.conflicts = [old for old in self.conflicts if not (old.parts and all(map(is_within, old.parts)))]
        self.conflicts.append(conflict)

    def _merge_keys(self, place: Place, base: Any, ours: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
        merged = {
            key: self._merge((*place, key), *(value_at(each, (key,)) for each in (base, ours, theirs)))
            for key in ours | theirs
        }
        return {key: value for key, value in merged.items() if value is not ABSENT}

    def _merge(self, place: Place, base: Any, ours: Any, theirs: Any) -> Any:
        if same(ours, theirs):
            return ours
        if _merges_by_key(place, base, ours, theirs):
            return self._merge_keys(place, base, ours, theirs)
        if _merges_by_cell(base, ours, theirs):
            return self._merge_cells(place, base, ours, theirs)
        for side, changed, unchanged in ((Side.OURS, ours, theirs), (Side.THEIRS, theirs, ours)):
            if same(base, unchanged):
                self.edits[side][place] = None
                return changed
        if base is not UNKNOWN and (entries := self._merge_list(place, base, ours, theirs)) is not None:
            self.edits[Side.OURS][place] = self.edits[Side.THEIRS][place] = None
            return ABSENT if same(entries, self._versions[0].unstated(place)) else entries
        conflict = Conflict(self.subject(place), _cause(place, base, ours, theirs), {place: None})
        if len(place) == 1 and base is ABSENT and "instance" not in ours | theirs:
            conflict.spare = self._spare_header(place[0])
        self.conflicts.append(conflict)
        return ours

    def _spare_header(self, header: KeyPath) -> KeyPath:
        taken = {*self.sides[Side.OURS], *self.sides[Side.THEIRS]}
        spares = ((*header[:-1], f"{header[-1]}_{number}") for number in count(2))
        return next(spare for spare in spares if spare not in taken)

    def _merge_list(self, place: Place, base: Any, ours: Any, theirs: Any) -> Any:
        """A list that a side does not state may stand for an inherited or a built-in one, which is not at hand."""
        declared = next(filter(None, (version.declared(place) for version in self._versions)), None)
        if not declared or declared.merged_by not in _LIST_MERGES:
            return None
        values = [self._versions[0].unstated(place) if value is ABSENT else value for value in (base, ours, theirs)]
        return None if any(value is ABSENT for value in values) else _LIST_MERGES[declared.merged_by](*values)

    def _merge_cells(self, place: Place, base: Any, ours: Cells, theirs: Cells) -> Cells:
        mine, yours, *old = common_grids(ours, theirs, *([] if base is UNKNOWN else [base]))
        differing = np.flatnonzero(mine != yours)
        is_ours, is_theirs = (
            old[0].flat[differing] == grid.flat[differing] if old else np.zeros(len(differing), bool)
            for grid in (yours, mine)
        )
        for side, cells in ((Side.OURS, differing[is_ours]), (Side.THEIRS, differing[is_theirs])):
            if len(cells):
                self.edits[side][place] = cells
        if len(contested := differing[~(is_ours | is_theirs)]):
            cause = trn(
                "{n} cell is painted differently on each side: {cells}.",
                "{n} cells are painted differently on each side: {cells}.",
                len(contested),
                cells=cells_in_words(contested, mine.shape[1]),
            )
            self.conflicts.append(Conflict(self.subject(place[:1]), cause, {place: contested}, is_by_cell=True))
        merged = mine.copy()
        merged.flat[differing[is_theirs]] = yours.flat[differing[is_theirs]]
        return Cells(ours.declared, merged)


def cells_in_words(indices: Grid, width: int) -> str:
    return list_cells([(index % width, index // width) for index in indices[:MOST_LISTED].tolist()], len(indices))


def is_same_sort(*tables: dict[str, Any]) -> bool:
    return all(same(tables[0].get(key), table.get(key)) for key in _IDENTITY for table in tables[1:])


def _merges_by_key(place: Place, base: Any, ours: Any, theirs: Any) -> bool:
    """Two tables that were each added under one id are two things. Two values, such as `custom`, are one."""
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return False
    if len(place) > 1:
        return isinstance(base, dict | NoValue)
    return base is not ABSENT and is_same_sort(ours, theirs)


def _merges_by_cell(base: Any, ours: Any, theirs: Any) -> bool:
    """Grids of different sizes are not compared if nothing declares them: where one grew is not known."""
    versions = [ours, theirs] if base is UNKNOWN else [base, ours, theirs]
    if not all(isinstance(cells, Cells) and cells.declared is ours.declared for cells in versions):
        return False
    return ours.declared.blank is not None or len({cells.grid.shape for cells in versions}) == 1


def _cause(place: Place, base: Any, ours: Any, theirs: Any) -> str:
    if base is UNKNOWN:
        return tr("The two sides differ.")
    if len(place) == 1 and base is ABSENT:
        return tr("Both sides added it, under the same id.")
    if len(place) == 1 and ours is ABSENT:
        return tr("Ours deleted it, and theirs changed it.")
    if len(place) == 1 and theirs is ABSENT:
        return tr("Theirs deleted it, and ours changed it.")
    return tr("Each side changed it in another way.")
