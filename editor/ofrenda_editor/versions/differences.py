"""What changed between two versions of a file, in words and in places."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, tr, trn
from ofrenda.scene.grids import Grid
from ofrenda.scene.toml_reader import KeyPath
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.versions.comments import comments_in
from ofrenda_editor.versions.contents import Contents, Version
from ofrenda_editor.versions.framing import reframe
from ofrenda_editor.versions.lists import entries_of
from ofrenda_editor.versions.offsets import Window, find_window
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.versions.three_way import cells_in_words, is_same_sort
from ofrenda_editor.versions.values import ABSENT, Cells, Place, Tables, common_grids, same, value_at

Kind = Literal["added", "removed", "changed"]

_LONGEST_VALUE = 100
_EDGES = (N_("{n:+} on the left"), N_("{n:+} at the top"), N_("{n:+} on the right"), N_("{n:+} at the bottom"))


@dataclass(frozen=True, eq=False)
class Difference:
    """One thing that changed."""

    kind: Kind
    subject: str
    words: str
    place: Place = ((),)
    cells: Grid = field(default_factory=lambda: np.zeros((0, 2), np.intp))
    """A column and a row for each cell that changed, as the new version counts them."""

    def __str__(self) -> str:
        return f"{self.subject}: {self.words}"

    def to_json(self) -> dict[str, object]:
        header, *keys = self.place
        places = {"table": list(header), "key": ".".join(keys) or None, "cells": self.cells.tolist()}
        return {"change": self.kind, **places, "message": str(self)}


class Comparison:
    """The differences between two versions. Making one raises `OfrendaError` if either cannot be read."""

    def __init__(self, file: ProjectFile, old: Version, new: Version) -> None:
        self.old, self.new = (file.read(version) if version.data else None for version in (old, new))
        """None where there is no file. A scene's old version is resized as the new one was."""
        self.corner = (0, 0)
        """The old version's cell that is the new one's first."""
        self.differences = list(self._compare())

    def _compare(self) -> Iterator[Difference]:
        old, new = self.old, self.new
        if not (old and new):
            if old or new:
                yield Difference("added" if new else "removed", tr("The file"), tr("added") if new else tr("deleted"))
            return
        if isinstance(old, SceneContents) and isinstance(new, SceneContents) and type(old.root) is type(new.root):
            yield from self._resizing(old, new)
        before, after = old.tables(), new.tables()
        for header in after | before:
            tables = [
                own.get(header, {} if v.is_implicit(header) else ABSENT) for own, v in ((before, old), (after, new))
            ]
            yield from _table_differences(header, old, new, *tables)
        yield from _reorderings(before, after, new)
        was, now = (dict.fromkeys(comment.text for comment in comments_in(each.source)) for each in (old, new))
        if was.keys() != now.keys():
            yield Difference("changed", tr("Comments"), _entries_in_words(was, now))

    def _resizing(self, old: SceneContents, new: SceneContents) -> Iterator[Difference]:
        before, after = Window(0, 0, *old.root.extent), find_window(old, new).window
        if before != after:
            reframe(old, before, after)
            self.corner = after.left, after.top
            growth = (-after.left, -after.top, after.right - before.right, after.bottom - before.bottom)
            edges = ", ".join(tr(edge, n=n) for edge, n in zip(_EDGES, growth, strict=True) if n)
            sizes = " → ".join("×".join(map(str, window.extent)) for window in (before, after))
            yield Difference("changed", tr("Size"), f"{sizes} ({edges})")


def _table_differences(header: KeyPath, old: Contents, new: Contents, before: Any, after: Any) -> Iterator[Difference]:
    if before is ABSENT:
        yield Difference("added", new.title(header), _at(tr("added"), new, header), (header,), _painted(after))
    elif after is ABSENT:
        yield Difference("removed", old.title(header), _at(tr("deleted"), old, header), (header,), _painted(before))
    elif not is_same_sort(before, after):
        sorts = " → ".join(table.get("type") or table.get("instance", "") for table in (before, after))
        yield Difference("changed", new.title(header), sorts, (header,))
    else:
        for key in after | before:
            values = (value_at(table, (key,)) for table in (before, after))
            yield from _value_differences((header, key), old, new, *values)


def _at(words: str, contents: Contents, header: KeyPath) -> str:
    position = contents.position(header) if isinstance(contents, SceneContents) else None
    return tr("{done} at {x:g}, {y:g}", done=words, x=position[0], y=position[1]) if position else words


def _painted(table: dict[str, Any]) -> Grid:
    grids = (value for value in table.values() if isinstance(value, Cells))
    return np.vstack([np.zeros((0, 2), np.intp), *(np.argwhere(c.grid != c.declared.blank)[:, ::-1] for c in grids)])


def _value_differences(place: Place, old: Contents, new: Contents, before: Any, after: Any) -> Iterator[Difference]:
    if same(before, after):
        return
    subject, declared = new.subject(place), new.declared(place)
    if isinstance(before, Cells) and isinstance(after, Cells):
        yield from _cell_differences(place, new.subject(place[:1]), before, after)
    elif all(isinstance(value, dict) or value is ABSENT for value in (before, after)):
        for key in dict.fromkeys([*entries_of(after), *entries_of(before)]):
            yield from _value_differences((*place, key), old, new, *(value_at(v, (key,)) for v in (before, after)))
    elif declared and declared.merged_by == "entry" and (entries := _entries_in_words(before, after)):
        yield Difference("changed", subject, entries, place)
    elif place[1:] == ("name",) and isinstance(new, SceneContents):
        yield Difference("changed", old.title(place[0]), tr("renamed to {name}", name=new.title(place[0])), place)
    elif place[1:] == ("parent",) and isinstance(new, SceneContents):
        parent = new.title(() if after is ABSENT else ("nodes", after))
        yield Difference("changed", new.title(place[0]), tr("moved into {name}", name=parent), place)
    else:
        values = (_value_in_words(version, place, value) for version, value in ((old, before), (new, after)))
        yield Difference("changed", subject, " → ".join(values), place)


def _cell_differences(place: Place, subject: str, before: Cells, after: Cells) -> Iterator[Difference]:
    old, new = common_grids(before, after)
    changed = np.flatnonzero(old != new)
    was_blank, is_blank = (grid.flat[changed] == after.declared.blank for grid in (old, new))
    sorts: list[tuple[Kind, Grid]] = [("added", was_blank), ("removed", is_blank), ("changed", ~(was_blank | is_blank))]
    for kind, chosen in sorts:
        if n := len(indices := changed[chosen]):
            cells = cells_in_words(indices, new.shape[1])
            words = {
                "added": trn("{n} cell painted: {cells}", "{n} cells painted: {cells}", n, cells=cells),
                "removed": trn("{n} cell erased: {cells}", "{n} cells erased: {cells}", n, cells=cells),
                "changed": trn("{n} cell repainted: {cells}", "{n} cells repainted: {cells}", n, cells=cells),
            }
            yield Difference(kind, subject, words[kind], place, np.column_stack(divmod(indices, new.shape[1])[::-1]))


def _entries_in_words(before: Any, after: Any) -> str:
    old, new = (dict.fromkeys(map(to_toml, entries_of(value))) for value in (before, after))
    gained, lost = ([entry for entry in one if entry not in other] for one, other in ((new, old), (old, new)))
    return "; ".join(
        words.format(entries=excerpt(", ".join(entries), 2 * _LONGEST_VALUE))
        for words, entries in ((tr("gained {entries}"), gained), (tr("lost {entries}"), lost))
        if entries
    )


def _value_in_words(version: Contents, place: Place, value: Any) -> str:
    if isinstance(value, Cells):
        return "×".join(map(str, value.grid.shape[::-1]))
    if value is ABSENT:
        value = version.unstated(place)
    return tr("(not set)") if value is ABSENT else excerpt(to_toml(value).replace("\n", " "), _LONGEST_VALUE)


def _reorderings(before: Tables, after: Tables, new: Contents) -> Iterator[Difference]:
    orders: list[dict[Any, list[KeyPath]]] = [{}, {}]
    for order, tables in zip(orders, (before, after), strict=True):
        for header in tables:
            is_kept = header in before and header in after and header and not new.is_implicit(header)
            if is_kept and (parent := before[header].get("parent")) == after[header].get("parent"):
                order.setdefault(parent, []).append(header)
    for parent, headers in orders[1].items():
        if headers != orders[0][parent]:
            names = excerpt(", ".join(map(new.title, headers)), 2 * _LONGEST_VALUE)
            header = ("nodes", parent) if parent else ()
            yield Difference("changed", new.title(header), tr("new order: {names}", names=names), (header,))
