"""Tiled's object templates, which the objects of a map and the collision shapes of a tile may have."""

from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, locate
from ofrenda_editor.kinds.world.exchange.tiled.fields import TILED_FIELDS
from ofrenda_editor.kinds.world.exchange.tiled.files import COMPANIONS, read_tiled
from ofrenda_editor.kinds.world.exchange.tiled.properties import PropertyReader


class Template(NamedTuple):
    """The values that an object has unless it states others."""

    fields: dict[str, Any]
    custom: dict[str, Any]
    tileset: SourceObject | None = None
    """That in which its tile counts."""


_NONE = Template({}, {})


class Templates:
    """Reads each template once."""

    def __init__(self, properties: PropertyReader, draft: Draft) -> None:
        self._properties = properties
        self._draft = draft
        self._known: dict[tuple[Path, str], Template] = {}

    def apply(self, entry: SourceObject) -> Template:
        """Give an object the fields of its template, if it has one."""
        if not (reference := entry.text("template")):
            return _NONE
        if (key := (entry.path, reference)) not in self._known:
            self._known[key] = self._read(*key)
        entry.data = {**self._known[key].fields, **entry.data}
        return self._known[key]

    def _read(self, referrer: Path, reference: str) -> Template:
        if not (path := locate(referrer, reference, COMPANIONS)):
            message = tr(
                "The template `{file}` is missing; its objects keep only their own values.",
                file=excerpt(reference, 120),
            )
            self._draft.note(referrer, message)
            return _NONE
        source = read_tiled(path)
        entry, tileset = source.child("object"), source.value("tileset")
        template = Template(
            {key: entry.value(key) for key in entry.data if key != "properties"},
            self._properties.own(entry),
            SourceObject(tileset, path) if tileset else None,
        )
        TILED_FIELDS.report(source, self._draft)
        return template
