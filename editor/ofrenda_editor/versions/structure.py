"""What holds a scene's tables together: parents, the order of siblings, and the nodes that others name."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ofrenda.i18n import tr
from ofrenda.scene.links import named_ids
from ofrenda.scene.toml_reader import KeyPath
from ofrenda_editor.versions.conflicts import Conflict, Parts, Picks, Side, side_picked
from ofrenda_editor.versions.lists import interleaved, is_reordered, merged_order
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.versions.three_way import ThreeWay
from ofrenda_editor.versions.values import ABSENT, Tables, put, same, value_at

_PLACEMENT = ("parent", "position")
"""A position counts from the parent's, so the two are chosen together."""
_NOT_REFERENCES = ("type", "instance", "name", "parent")


class Structure:
    """Adds to a merge the conflicts that lie between nodes, and makes a sound tree of whatever is picked."""

    def __init__(self, merge: ThreeWay, versions: dict[Side, SceneContents]) -> None:
        self._merge, self._versions = merge, versions
        self._base: Tables = merge.base if isinstance(merge.base, dict) else {}
        self._known = merge.sides[Side.OURS] | merge.sides[Side.THEIRS]
        self._order_conflicts: dict[KeyPath, Conflict] = {}
        self._join_placements()
        for side in Side:
            self._find_deletions(side)
        self._find_loops()
        self._siblings = [self._children(_without_overrides(each)) for each in (self._base, *merge.sides.values())]
        self._find_reorderings()

    def finished(self, tables: Tables, picks: Picks) -> Tables:
        """In the file's order, and without what depends on a node that was not kept."""
        tables = dict(tables)
        while orphans := [header for header in tables if header and self._parent(header, tables) not in tables]:
            for header in orphans:
                self._rehouse(header, tables)
        if gone := self._known.keys() - tables.keys():
            for header in list(tables):
                self._drop_references(header, tables, gone)
        children = self._children(tables)
        order, pending = [], [KeyPath()]
        while pending:
            order.append(parent := pending.pop())
            present = dict.fromkeys(children.get(parent, ()))
            ordered = interleaved(self._order(parent, picks), list(present)) if present else []
            pending += reversed([child for child in ordered if child in present])
        return {header: tables[header] for header in order} | tables  # those in a loop are kept, and refused

    def order_in_words(self, conflict: Conflict, picks: Picks) -> str:
        """Nothing, unless the conflict is about an order."""
        parents = (parent for parent, each in self._order_conflicts.items() if each is conflict)
        return "\n".join(self._merge.subject((child,)) for parent in parents for child in self._order(parent, picks))

    def _owner(self, id: str) -> KeyPath:
        """The table that makes the node `id` exist: its own, or its instance's."""
        table = self._known.get(("nodes", id), {})
        return "nodes", id if "type" in table or "instance" in table else id.partition("/")[0]

    def _parent(self, header: KeyPath, tables: Tables) -> KeyPath:
        if (owner := self._owner(header[1])) != header and owner in self._known:
            return owner
        return self._owner(tables[header]["parent"]) if "parent" in tables[header] else ()

    def _children(self, tables: Tables) -> dict[KeyPath, list[KeyPath]]:
        children = defaultdict(list)
        for header in filter(None, tables):
            children[self._parent(header, tables)].append(header)
        return children

    def _named(self, header: KeyPath, tables: Tables) -> set[KeyPath]:
        """All that a table needs. Any text in a key that nothing declares may be an id."""
        ids: list[str] = []
        for key, raw in tables.get(header, {}).items():
            if declared := self._declared(header, key):
                ids += named_ids(declared, declared.read(raw)) if declared.names_nodes else ()
            elif key not in _NOT_REFERENCES:
                ids += _texts(raw)
        return {*map(self._owner, ids), *([self._parent(header, tables)] if header and header in tables else ())}

    def _declared(self, header: KeyPath, key: str) -> Any:
        return next(filter(None, (version.declared((header, key)) for version in self._versions.values())), None)

    def _join_placements(self) -> None:
        conflicts: dict[object, Conflict] = {}
        for conflict in self._merge.conflicts:
            match list(conflict.parts):
                case [(header, key)] if key in _PLACEMENT:
                    if not self._combine_moves(header):
                        conflicts.setdefault(header, Conflict(conflict.subject, conflict.cause, _placement(header)))
                case _:
                    conflicts[conflict] = conflict
        self._merge.conflicts = list(conflicts.values())

    def _combine_moves(self, header: KeyPath) -> bool:
        """If one side only gave a node another parent, and the other only moved it, do both."""
        if not (base := self._base.get(header)):
            return False
        for side in Side:
            own, other = (self._merge.sides[each][header] for each in (side, side.other))
            node, moved = (self._versions[each].node(header) for each in (side, side.other))
            if own.get("parent") == base.get("parent") or other.get("parent") != base.get("parent"):
                continue
            if "instance" in base or not (node and node.parent and moved and moved.parent):
                return False
            old, new, now = (table.get("position", (0, 0)) for table in (base, other, own))
            if same(node.origin, [a + b for a, b in zip(moved.parent.origin, old, strict=True)]):
                position = [at + to - start for at, to, start in zip(now, new, old, strict=True)]
                put(self._merge.merged, (header, "position"), position)
                return True
        return False

    def _find_deletions(self, deleter: Side) -> None:
        """A branch is kept or deleted whole, and is in conflict if the other side changed it or came to need it."""
        merge = self._merge
        kept, left = merge.sides[deleter.other], merge.sides[deleter]
        gone = (self._base.keys() & kept.keys()) - left.keys()
        if not gone:
            return
        branches: defaultdict[KeyPath, Parts] = defaultdict(dict)
        causes = {}
        for header in filter(gone.__contains__, kept):
            branches[self._top_of(header, gone, kept)][header,] = None
        for header in kept.keys() - gone:
            for needed in (self._named(header, kept) - self._named(header, self._base)) & gone:
                cause = tr("{side} deleted it, but on the other side {user} needs it.")
                causes[self._top_of(needed, gone, kept)] = cause.format(
                    side=deleter.title, user=merge.subject((header,))
                )
        for conflict in merge.conflicts:
            for header in gone & {place[0] for place in conflict.parts}:
                causes[self._top_of(header, gone, kept)] = conflict.cause
        for top in filter(causes.__contains__, branches):
            merge.join(Conflict(merge.subject((top,)), causes[top], branches[top]))

    def _top_of(self, header: KeyPath, among: set[KeyPath], tables: Tables) -> KeyPath:
        while (parent := self._parent(header, tables)) in among:
            header = parent
        return header

    def _find_loops(self) -> None:
        tables, looped = self._merge.merged, set[KeyPath]()
        for place in self._merge.edits[Side.THEIRS]:
            chain = [place[0]] if place[1:] == ("parent",) and place[0] not in looped else []
            while chain and chain[-1] and chain[-1] in tables and chain[-1] not in chain[:-1]:
                chain.append(self._parent(chain[-1], tables))
            if len(chain) > 1 and chain[0] == chain[-1]:
                looped.update(chain)
                parts = {part: None for header in chain for part in _placement(header)}
                subject = ", ".join(self._merge.subject((header,)) for header in chain[:-1])
                self._merge.join(Conflict(subject, tr("The two sides put them inside each other."), {**parts}))

    def _find_reorderings(self) -> None:
        for parent in self._siblings[Side.OURS]:
            base, ours, theirs = (children.get(parent, []) for children in self._siblings)
            if merged_order(base, ours, theirs) is None or (not self._base and is_reordered(ours, theirs)):
                cause = tr("Each side put its children in another order.")
                self._order_conflicts[parent] = conflict = Conflict(self._merge.subject((parent,)), cause)
                self._merge.conflicts.append(conflict)

    def _order(self, parent: KeyPath, picks: Picks) -> list[KeyPath]:
        lists = [children.get(parent, []) for children in self._siblings]
        if conflict := self._order_conflicts.get(parent):
            side = side_picked(picks, conflict)
            return interleaved(lists[side], lists[side.other])
        return merged_order(*lists) or []

    def _rehouse(self, header: KeyPath, tables: Tables) -> None:
        """A node that was moved under one that is gone goes back; one that was added there goes with it."""
        for side, own in self._merge.sides.items():
            if header in own and self._parent(header, own) in tables:
                self._merge.take(tables, _placement(header), side)
                return
        del tables[header]

    def _drop_references(self, header: KeyPath, tables: Tables, gone: set[KeyPath]) -> None:
        """One that a side had left broken by itself stays, for its own check to report."""
        if not (lost := self._named(header, tables) & gone):
            return
        lost -= {name for own in self._merge.sides.values() for name in self._named(header, own) if name not in own}
        for key, raw in tables[header].items():
            if (declared := self._declared(header, key)) and declared.names_nodes:
                value = declared.retargeted(declared.read(raw), lambda id: "" if self._owner(id) in lost else id)
                if not same(written := declared.write(value), value_at(tables, (header, key))):
                    put(tables, (header, key), written or ABSENT)


def _without_overrides(tables: Tables) -> Tables:
    """The nodes of a prefab stand in its order, wherever their overrides do."""
    return {header: table for header, table in tables.items() if "type" in table or "instance" in table}


def _placement(header: KeyPath) -> Parts:
    return {(header, key): None for key in _PLACEMENT}


def _texts(raw: Any) -> Iterator[str]:
    if isinstance(raw, str):
        yield raw
    elif isinstance(raw, dict | list):
        for inner in raw.values() if isinstance(raw, dict) else raw:
            yield from _texts(inner)
