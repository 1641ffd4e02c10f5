"""A Tiled world file: a list of maps, and patterns of file names, each with its place."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.scene.name_order import name_key
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, locate
from ofrenda_editor.kinds.world.exchange.tiled.fields import TILED_FIELDS

_MAP_SUFFIXES = (".tmx", ".tmj", ".json")
_FARTHEST = 1e9


def is_tiled_world(source: SourceObject) -> bool:
    return source.text("type") == "world" or source.path.suffix.lower() == ".world"


def placed_maps(source: SourceObject, draft: Draft) -> dict[Path, Vector]:
    """The file of each map, and where its corner lies. One that is named twice keeps its first place."""
    maps: dict[Path, Vector] = {}
    for path, corner in (*_listed(source, draft), *_matched(source, draft)):
        maps.setdefault(path, corner)
    TILED_FIELDS.report(source, draft)
    if not maps:
        raise source.error(tr("The world file lists no map that could be found."))
    return maps


def _pair(entry: SourceObject, x: str, y: str, default: int = 0) -> tuple[int, int]:
    return entry.whole(x, default, -_FARTHEST, _FARTHEST), entry.whole(y, default, -_FARTHEST, _FARTHEST)


def _listed(source: SourceObject, draft: Draft) -> Iterator[tuple[Path, Vector]]:
    for entry in source.children("maps", "fileName"):
        corner = _pair(entry, "x", "y")
        if path := locate(source.path, entry.text("fileName"), _MAP_SUFFIXES):
            yield path, corner
        else:
            file = excerpt(entry.text("fileName"), 120)
            draft.note(source.path, tr("The map `{file}` is missing, so it is left out.", file=file))


def _matched(source: SourceObject, draft: Draft) -> Iterator[tuple[Path, Vector]]:
    """As in Tiled, a pattern is tried on the files beside the world's, and its two groups count maps."""
    for entry in source.children("patterns", "regexp"):
        steps, offsets = _pair(entry, "multiplierX", "multiplierY", 1), _pair(entry, "offsetX", "offsetY")
        if not (pattern := _compiled(entry.text("regexp"))):
            message = tr("`{pattern}` is not a pattern with two numbers in it, so it is left out.", pattern=entry.where)
            draft.note(source.path, message)
            continue
        for file in sorted(source.path.parent.glob("*"), key=lambda file: name_key(file.name)):
            if (found := pattern.search(file.name)) and (path := locate(source.path, file.name, _MAP_SUFFIXES)):
                with suppress(TypeError, ValueError):  # a group that is no number
                    yield path, (int(found[1]) * steps[0] + offsets[0], int(found[2]) * steps[1] + offsets[1])


def _compiled(text: str) -> re.Pattern[str] | None:
    with suppress(re.error, RecursionError, OverflowError):
        if (pattern := re.compile(text)).groups == 2:
            return pattern
    return None
