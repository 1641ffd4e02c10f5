"""Importing items: from JSON, and with effects that are named in another game's words."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.items.effects import effect_labels
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.rows import add_rows, best_fitting_tables, normalized, property_key
from ofrenda_editor.exchange.importing.sources import SourceObject, storable

_EFFECT_WORDS = {"ranura": "slots", "llave": "key", "cofre": "key", "acces": "access", "desbloq": "access"}
_LEVEL_KEYS = ("layers", "tiles", "grid", "board", "cells", "moves")


def add_items(data: Any, path: Path, draft: Draft) -> bool:
    """Returns whether this JSON holds items."""
    items = list(_items_in(data, path))
    if not _are_items(items):
        return False
    add_rows(ITEMS, [(None, item) for item in items], path, draft)
    return True


def _are_items(rows: Sequence[Mapping[str, Any]]) -> bool:
    """Levels and monsters have ids too. But an item holds no grid, and its keys fit no other table better."""
    keys = {property_key(key) for row in rows for key in row}
    lists = (value for row in rows for value in row.values() if isinstance(value, list))
    has_grid = any(isinstance(entry, list) for entries in lists for entry in entries)
    is_level = has_grid or not keys.isdisjoint(_LEVEL_KEYS)
    return "id" in keys and not is_level and ITEMS.name in best_fitting_tables(keys)


def _items_in(data: Any, path: Path) -> Iterator[Mapping[str, Any]]:
    """One item, a list of them, lists by category, or items by id."""
    if isinstance(data, list):
        if any(isinstance(item, dict) for item in data):
            yield from (SourceObject(storable(item, path), path).data for item in data)
    elif isinstance(data, dict) and "id" in map(property_key, data):
        yield storable(data, path)
    elif isinstance(data, dict):
        for key, value in data.items():
            if isinstance(value, dict) and "name" in map(property_key, value):
                yield {"id": key, **storable(value, path)}
            elif isinstance(value, list) and all(
                isinstance(item, dict) and "id" in map(property_key, item) for item in value
            ):
                yield from _items_in(value, path)


def adapt_item(id: str, given: dict[str, Any], path: Path, draft: Draft) -> dict[str, Any]:
    """Replace the source's `type` and `effect` with the nearest effect that Ofrenda has."""
    word = normalized(str(given.get("effect", "")))
    effect = _known_effect(word)
    if not effect:
        effect = _effect_of_type(id, normalized(str(given.get("type", ""))))
        if word:
            message = tr(
                "{name}: the effect `{effect}` is unknown; the item is imported as: {meaning}.",
                name=id,
                effect=excerpt(word),
                meaning=tr(effect_labels()[effect]),
            )
            draft.note(path, message)
    return {key: value for key, value in given.items() if key != "type"} | {"effect": effect}


def _known_effect(word: str) -> str:
    if word in effect_labels():
        return word
    return next((effect for part, effect in _EFFECT_WORDS.items() if part in word), "")


def _effect_of_type(id: str, item_type: str) -> str:
    if not item_type.startswith(("especial", "special", "llave", "key")):
        return ""
    return "key" if "llave" in item_type + id or "key" in item_type + id else "access"
