"""The definitions of an LDtk project, which its levels name by uid."""

import re
from collections.abc import Iterable
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange import guesses

_KINDS = ("layers", "entities", "tilesets")


class Definitions:
    """Finds the definitions of layers, entities and tilesets. One that is missing reads as empty."""

    def __init__(self, project: SourceObject) -> None:
        self.path = project.path
        entries = ((kind, entry) for kind in _KINDS for entry in project.child("defs").children(kind, "identifier"))
        self._entries = {(kind, entry.whole("uid")): entry for kind, entry in entries}
        self._unused = set(self._entries)

    def layer(self, uid: int) -> SourceObject:
        return self._find("layers", uid)

    def entity(self, uid: int) -> SourceObject:
        return self._find("entities", uid)

    def tileset(self, uid: int) -> SourceObject:
        return self._find("tilesets", uid)

    def _find(self, kind: str, uid: int) -> SourceObject:
        self._unused.discard((kind, uid))
        return self._entries.get((kind, uid)) or SourceObject({}, self.path)

    def pass_over_unused(self) -> None:
        """What no level uses cannot be missed."""
        for key in self._unused:
            self._entries[key].pass_over()


def read_color(owner: SourceObject, key: str, default: str = "#888888") -> str:
    return owner.text(key) if re.fullmatch("#[0-9a-fA-F]{6}", owner.text(key)) else default


def grid_size(layer: SourceObject) -> int:
    return layer.whole("__gridSize", 16, 1, 1024)


def whole_numbers(owner: SourceObject, raw: Any) -> list[int]:
    if not (isinstance(raw, list) and all(type(n) is int for n in raw)):
        raise owner.error(tr("The layer's data is damaged: {cause}.", cause=excerpt(raw, 80)))
    return raw


def says_wall(tags: Iterable[object]) -> bool:
    """Whether a tag is a word such as Solid or Wall. One that only holds such a word, as WallTorch does, is not."""
    return any(guesses.blocks({str(tag).removesuffix("s"): True}) for tag in tags)
