"""Properties that name something else: a piece of code, a row of a data table, or a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.properties import Place, Text
from ofrenda.scene.storage import Files, rebased, resolve

if TYPE_CHECKING:
    from ofrenda.scene.project import Project
    from ofrenda.scene.tables import Row, Table

BUILTIN = "builtin:"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about the unknown `word`, if something known is close to it."""
    close = get_close_matches(word[:80].lower(), {name.lower(): name for name in known}, n=1)
    original = next((name for name in known if [name.lower()] == close), None)
    return " " + tr("Did you mean `{name}`?", name=original) if original else ""


class Registered(Text):
    """The name of a piece of code in `registry`."""

    def __init__(self, label: str, help: str, default: str, registry: Mapping[str, object]) -> None:
        super().__init__(label, help, default)
        self.options = registry

    def read(self, raw: Any) -> str:
        if raw != self.default and super().read(raw) not in self.options:
            raise self.wrong(tr("one of {options}", options=", ".join(self.options)), raw)
        return str(raw)


class RowId(Text):
    """The id of a row of `table`. With an empty default, it may name nothing."""

    def __init__(
        self,
        label: str,
        help: str,
        default: str,
        table: Table[Any],
        offered: Callable[[Any], bool] = lambda row: True,
    ) -> None:
        super().__init__(label, help, default)
        self.table = table
        self._offered = offered

    def choices(self, project: Project) -> list[Row]:
        return [row for row in project.table(self.table).values() if self._offered(row)]

    def broken_references(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        ids = [row.id for row in self.choices(project)]
        if value not in ids and (value or self.default):
            message = tr(
                "`{key}` cannot be `{id}`. Choose one of: {known}; or add it to {file}.",
                key=self.name,
                id=excerpt(value),
                known=excerpt(", ".join(ids), 160),
                file=self.table.path,
            )
            yield message + suggestion(value, ids)


class FilePath(Text):
    """A file of the project, relative to the file that names it; or one of `builtins`."""

    def __init__(
        self, label: str, help: str, suffix: str | tuple[str, ...], builtins: tuple[str, ...] = (), **more: str
    ) -> None:
        super().__init__(label, help, "", **more)
        self.suffix = (suffix,) if isinstance(suffix, str) else suffix
        self.builtins = tuple(BUILTIN + name for name in builtins)

    def broken_references(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        if not value or value in self.builtins:
            return
        if message := self.absence(value, project.files, referrer):
            yield message
            return
        try:
            self.check_contents(value, project, referrer)
        except OfrendaError as error:
            yield self.unusable(value, error)

    def absence(self, value: str, files: Files, referrer: str) -> str:
        """Why `value` names no file of the right kind; nothing if it does."""
        path, name = resolve(referrer, value), excerpt(value, 120)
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

    def check_contents(self, value: str, project: Project, referrer: str) -> None:
        """Raise `OfrendaError` if the file, which exists, is not what it should be."""

    def files(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        if value and (path := resolve(referrer, value)):
            yield path

    def paths_in(self, raw: Any) -> Iterator[tuple[Place, str]]:
        if isinstance(raw, str):
            yield (), raw

    def rebased(self, value: str, old_referrer: str, new_referrer: str) -> str:
        return rebased(value, old_referrer, new_referrer)
