"""The names by which a spreadsheet may call a level."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.properties import BadValue
from ofrenda.scene.references import suggestion
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda_editor.editor_kind import EDITOR_KINDS


class LevelNames:
    """Finds a level by its path, or else by its file's name, its title, or its number in the order of play."""

    def __init__(self, project: Project, levels: Sequence[str]) -> None:
        self._levels = levels
        self._paths = _index((path, path) for path in levels)
        numbered = [*enumerate(levels, 1), *enumerate(_stops(project), 1)]
        self._others = [
            _index((scene_stem(path), path) for path in levels),
            _index((title, path) for path in levels for title in _titles(project, path)),
            _index((str(number), path) for number, path in numbered),
        ]

    def find(self, name: str) -> str:
        """Raises `BadValue` unless the name is that of just one level."""
        key = _key(name)
        parts = key.split("/")
        tails = ("/".join(parts[first:]) for first in range(len(parts)))  # a path may begin above the project
        matches = [*map(self._paths.get, tails), *(names.get(key) for names in self._others)]
        paths = next(filter(None, matches), [])
        if len(paths) > 1:
            message = tr(
                "`{name}` may be {one} or {other}. Give its path.", name=excerpt(name), one=paths[0], other=paths[1]
            )
            raise BadValue(message)
        if not paths or paths[0] not in self._levels:
            message = tr("No board or bubble field of the project is called `{name}`.", name=excerpt(name))
            raise BadValue(message + suggestion(name, [scene_stem(path) for path in self._levels]))
        return paths[0]


def _index(names: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    paths = defaultdict(list)
    for key, path in dict.fromkeys((_key(name), path) for name, path in names):
        paths[key].append(path)
    return paths


def _key(name: str) -> str:
    """A spreadsheet drops a number's leading zeros, may add decimals, and marks text with an apostrophe."""
    key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    key = key.replace("\\", "/").removeprefix("'").removesuffix(SCENE_SUFFIX)
    return found[1] if (found := re.fullmatch(r"0*([0-9]+)(?:[.,]0{1,2})?", key)) else key


def _titles(project: Project, path: str) -> list[str]:
    """In every language."""
    with suppress(OfrendaError):
        title = project.toml(path).data.get("title", "")
        return [str(text) for text in (title.values() if isinstance(title, dict) else [title]) if text]
    return []


def _stops(project: Project) -> list[str]:
    """The levels as the main campaign numbers them for players, which counts its worlds too."""
    scene = scene_at(project.main_scene or "", project)
    kind = EDITOR_KINDS.for_class(type(scene.root)) if scene else None
    return kind.level_order(scene.root) if scene and kind and kind.level_order else []
