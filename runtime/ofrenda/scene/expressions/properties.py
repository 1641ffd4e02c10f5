"""Properties that hold expressions. A mistake in one is an error of its node, and the file still opens."""

from collections.abc import Iterator, Mapping
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.expressions.vocabulary import GAME, VARIABLE_TABLE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Property, RowRenamer, Text
from ofrenda.scene.references import suggestion
from ofrenda.scene.tables import TABLES


def expression_text(raw: object) -> str | None:
    """What a file's value says as an expression, which may be a bare number or flag. None if it cannot be one."""
    if isinstance(raw, str):
        return raw.strip()
    return str(raw).lower() if isinstance(raw, int) else None


def expression_errors(key: str, text: str, project: ProjectFiles) -> Iterator[str]:
    if error := GAME.check(text, project):
        yield error.describe(key, text)


def assignment_errors(key: str, variable: str, value: str, project: ProjectFiles) -> Iterator[str]:
    table = TABLES[VARIABLE_TABLE]
    if variable not in (known := table.load(project).rows):
        message = tr("There is no variable `{name}` to set. Add it to {file}.", name=excerpt(variable), file=table.path)
        yield message + suggestion(variable, known)
    else:
        yield from expression_errors(key, value, project)


class Condition(Text):
    """A property that holds a condition on the game's variables and items. An empty one always holds."""

    def __init__(self, label: str, help: str, **more: str) -> None:
        super().__init__(label, help, "", **more)

    def read(self, raw: Any) -> str:
        text = expression_text(raw)
        return super().read(raw) if text is None else text

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if value:
            yield from expression_errors(self.name, value, project)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return GAME.rows_renamed(raw, new_id)


class Assignments(Property[Mapping[str, str]]):
    """A property that holds a new value for some variables, as `{ quest = "quest + 1" }`."""

    def __init__(self, label: str, help: str, **more: str) -> None:
        super().__init__(label, help, {}, **more)

    def read(self, raw: Any) -> Mapping[str, str]:
        if not isinstance(raw, dict) or None in map(expression_text, raw.values()):
            raise self.wrong(tr("a table such as {example}", example='{ quest = "quest + 1" }'), raw)
        return {variable: expression_text(value) or "" for variable, value in raw.items()}

    def broken_references(self, value: Mapping[str, str], project: ProjectFiles, referrer: str) -> Iterator[str]:
        for variable, text in value.items():
            yield from assignment_errors(self.name, variable, text, project)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        if not isinstance(raw, dict):
            return raw
        return {new_id(VARIABLE_TABLE, variable): GAME.rows_renamed(value, new_id) for variable, value in raw.items()}
