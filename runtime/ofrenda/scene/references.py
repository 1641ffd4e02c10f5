"""Properties that name something else: a piece of code or a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Text, ValuePath
from ofrenda.scene.storage import Files, rebased, resolve

BUILTIN = "builtin:"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about the unknown `word`, if something known is close to it."""
    spellings: dict[str, str] = {}
    for name in known:
        spellings.setdefault(name.lower(), name)
    close = get_close_matches(word[:80].lower(), spellings, n=1)
    return " " + tr("Did you mean `{name}`?", name=spellings[close[0]]) if any(close) else ""


class Registered(Text):
    """A property that holds the name of an entry in `registry`, such as a detector or a power."""

    def __init__(self, label: str, help: str, default: str, registry: Mapping[str, object]) -> None:
        super().__init__(label, help, default)
        self.options = registry

    def read(self, raw: Any) -> str:
        if raw != self.default and super().read(raw) not in self.options:
            raise self.wrong(tr("one of {options}", options=", ".join(self.options)), raw)
        return str(raw)


class FilePath(Text):
    """A property that holds the path of a project's file, relative to the file that names it; or one of `builtins`."""

    def __init__(
        self, label: str, help: str, suffix: str | tuple[str, ...], builtins: tuple[str, ...] = (), **more: str
    ) -> None:
        super().__init__(label, help, "", **more)
        self.suffix = (suffix,) if isinstance(suffix, str) else suffix
        self.builtins = tuple(BUILTIN + name for name in builtins)

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if not value or value in self.builtins:
            return
        if message := self.path_error(value, project.files, referrer):
            yield message
            return
        try:
            self.check_contents(value, project, referrer)
        except OfrendaError as error:
            yield self.unusable(value, error)

    def path_error(self, value: str, files: Files, referrer: str) -> str:
        """Why `value` names no file of the right kind; nothing if it does."""
        path, name = resolve(referrer, value), excerpt(value, 120)
        if self.builtins and value.startswith(BUILTIN):
            return tr("`{file}` is not built in.", file=name) + suggestion(value, self.builtins)
        if path is None:
            return tr("`{file}` lies outside the project. Copy it in, and name it by a relative path.", file=name)
        if not path.lower().endswith(self.suffix):
            suffix = " / ".join(self.suffix)
            return tr("`{key}` must name a {suffix} file, not `{file}`.", key=self.name, suffix=suffix, file=name)
        if not files.exists(path):
            return tr("`{file}` is missing. Put it back, or change `{key}`.", file=name, key=self.name)
        return ""

    @staticmethod
    def unusable(value: str, error: OfrendaError) -> str:
        first, name = error.problems[0], excerpt(value, 120)
        return tr("`{file}` cannot be used. {place}: {cause}", file=name, place=first.place, cause=first.message)

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        """Raise `OfrendaError` if the file, which exists, is not what it should be."""

    def files(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if value and (path := resolve(referrer, value)):
            yield path

    def paths_in(self, raw: Any) -> Iterator[tuple[ValuePath, str]]:
        if isinstance(raw, str):
            yield (), raw

    def rebased(self, value: str, old_referrer: str, new_referrer: str) -> str:
        return rebased(value, old_referrer, new_referrer)
