"""Keeping both of two nodes that were added under one id: what theirs says of it must follow it to its spare id."""

from collections.abc import Callable
from typing import Any

from ofrenda.scene.properties import Property
from ofrenda_editor.versions.conflicts import Picks, Side, spares_picked
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.versions.three_way import ThreeWay
from ofrenda_editor.versions.values import Tables, put, same, value_at


def following_spares(tables: Tables, picks: Picks, merge: ThreeWay, theirs: SceneContents) -> Tables:
    """The base has no such id, so any value with it that theirs has, and ours lacks, means their node."""
    spares = spares_picked(picks)
    if not spares:
        return tables
    tables, ids = dict(tables), {old[-1]: new[-1] for old, new in spares.items()}
    for own, stated in merge.sides[Side.THEIRS].items():
        header = spares.get(own, own)
        for key in stated.keys() & tables.get(header, {}).keys():
            raw, ours = tables[header][key], value_at(merge.sides[Side.OURS], (header, key))
            if same(raw, ours):
                continue
            if key == "parent":
                put(tables, (header, key), ids.get(raw, raw))
            elif (declared := theirs.declared((own, key))) and declared.names_nodes:
                put(tables, (header, key), _retargeted(declared, raw, ours, lambda id: ids.get(id, id)))
    return tables


def _retargeted(declared: Property[Any], raw: Any, ours: Any, new_id: Callable[[str], str]) -> Any:
    """A list may hold entries of both sides."""
    new: Any = declared.write(declared.retargeted(declared.read(raw), new_id))
    if not (isinstance(raw, list | tuple) and isinstance(ours, list | tuple)):
        return new
    return [old if any(same(old, each) for each in ours) else entry for old, entry in zip(raw, new, strict=True)]
