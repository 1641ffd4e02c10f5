"""Which names and functions an expression may use, for checking it and completing it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, tr
from ofrenda.scene.expressions.parser import ExpressionError, parse
from ofrenda.scene.expressions.tokens import Token, is_name, tokenize
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import RowRenamer
from ofrenda.scene.references import suggestion
from ofrenda.scene.tables import TABLES

VARIABLE_TABLE = "variables"

_OPEN_CALL = re.compile(r"(\w+)\s*\(\s*$")


@dataclass(frozen=True)
class Function:
    """A function that takes one id: of a row of the table named `table`, or else one of `arguments`."""

    help: str
    table: str = ""
    arguments: Callable[[], Mapping[str, str]] = dict

    def known_arguments(self, project: ProjectFiles) -> Mapping[str, str]:
        """Each with its title."""
        return _row_titles(self.table, project) if self.table else self.arguments()

    def checked_part(self, argument: str) -> str:
        """The part of an argument that must be a known one."""
        return argument

    def rows_renamed(self, argument: str, new_id: RowRenamer) -> str:
        return new_id(self.table, argument) if self.table else argument


@dataclass(frozen=True)
class Vocabulary:
    """The words of one use of the language: its own `names`, the rows of the table named `table`, and `functions`."""

    names: Mapping[str, str] = field(default_factory=dict)
    """Each with its help, not yet translated. They hide rows with the same id."""
    table: str = ""
    functions: Mapping[str, Function] = field(default_factory=dict)

    def extended(self, names: Mapping[str, str] = {}, functions: Mapping[str, Function] = {}) -> Vocabulary:
        return replace(self, names={**self.names, **names}, functions={**self.functions, **functions})

    def known_names(self, project: ProjectFiles) -> dict[str, str]:
        """Each with what it means, for the designer."""
        rows = _row_titles(self.table, project) if self.table else {}
        own = {name: tr(help) for name, help in self.names.items()}
        return {id: title for id, title in rows.items() if is_name(id)} | own

    def check(self, text: str, project: ProjectFiles) -> ExpressionError | None:
        """The first mistake in `text`, if it has any."""
        try:
            parse(text)
        except ExpressionError as error:
            return error
        for token in tokenize(text):
            if message := self._unknown(token, project):
                return ExpressionError(message, token.start, token.end)
        return None

    def _unknown(self, token: Token, project: ProjectFiles) -> str:
        word = token.text
        if token.kind == "name" and word not in (names := self.known_names(project)):
            if word in self.functions:
                return tr("`{name}` needs an id in brackets after it.", name=word)
            return _unknown_word(word, names, self.table)
        if token.kind == "function" and word not in self.functions:
            known = ", ".join(self.functions) or "–"
            return tr("Unknown function `{name}`. Use one of: {known}.", name=excerpt(word), known=known)
        if token.kind == "argument":
            function = self.functions[token.function]
            word = function.checked_part(word)
            if word not in (arguments := function.known_arguments(project)):
                return _unknown_word(word, arguments, function.table)
        return ""

    def function_before(self, text: str) -> Function | None:
        """The function whose bracket `text` ends with."""
        return self.functions.get(found[1]) if (found := _OPEN_CALL.search(text)) else None

    def completions(self, typed: str, project: ProjectFiles) -> tuple[int, dict[str, str]]:
        """Where the last word of `typed` begins, and what it may become, each with its meaning."""
        start = len(re.sub(r"[\w-]+$", "", typed))
        if function := self.function_before(typed[:start]):
            words = dict(function.known_arguments(project))
        else:
            start = len(re.sub(r"\w+$", "", typed))
            earlier = tokenize(typed[:start])[:-1]
            if earlier and (earlier[-1].kind != "symbol" or earlier[-1].text in (")", "true", "false")):
                words = dict.fromkeys(("and", "or"), "")
            else:
                calls = {f"{name}(": tr(each.help) for name, each in self.functions.items()}
                words = self.known_names(project) | calls | {"not": ""}
        return start, {word: meaning for word, meaning in words.items() if word.startswith(typed[start:].lower())}

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        """A file's `raw` expression, even one with mistakes, once the rows that it names have their new ids."""
        if not isinstance(raw, str):
            return raw
        for token in reversed(tokenize(raw)):
            raw = raw[: token.start] + self._renamed(token, raw[token.start : token.end], new_id) + raw[token.end :]
        return raw

    def _renamed(self, token: Token, word: str, new_id: RowRenamer) -> str:
        if token.kind == "argument" and token.function in self.functions:
            return self.functions[token.function].rows_renamed(word, new_id)
        return new_id(self.table, word) if self.table and token.kind == "name" and word not in self.names else word


def _row_titles(table: str, project: ProjectFiles) -> dict[str, str]:
    return {id: row.title for id, row in TABLES[table].load(project).rows.items()}


def _unknown_word(word: str, known: Mapping[str, str], table: str) -> str:
    message = tr("Unknown name `{name}`.", name=excerpt(word))
    if hint := suggestion(word, known):
        return message + hint
    return f"{message} {tr('Add it to {file}.', file=TABLES[table].path)}" if table else message


GAME = Vocabulary(
    table=VARIABLE_TABLE,
    functions={
        "has": Function(N_("Whether the party holds an item"), "items"),
        "count": Function(N_("How many of an item the party holds"), "items"),
    },
)
"""What the conditions of links and nodes may use. It names its tables, which the worlds' kind declares."""
