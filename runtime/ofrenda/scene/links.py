"""Properties that name other nodes of the same scene. They do so by id, so renaming breaks nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from ofrenda.i18n import tr
from ofrenda.scene.expressions.properties import assignment_errors, expression_errors, expression_text
from ofrenda.scene.expressions.vocabulary import GAME, VARIABLE_TABLE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import BadValue, Property, RowRenamer, Text

T = TypeVar("T")

SET = "set"

_EXPRESSIONS = ("when", "to")
_EXAMPLE = '[{ on = "opened", node = "gate", do = "open" }]'
_SET_EXAMPLE = '[{ on = "opened", do = "set", variable = "keys", to = "keys - 1" }]'


class NodeRef(Text):
    """A property that holds the id of a node for which `offered` is true, or nothing."""

    names_nodes = True

    def __init__(self, label: str, help: str, offered: Callable[[Any], bool] = lambda node: True, **more: str) -> None:
        super().__init__(label, help, "", **more)
        self.offered = offered

    def retargeted(self, value: str, new_id: Callable[[str], str]) -> str:
        return value and new_id(value)


class Link(NamedTuple):
    """A signal connection: when its node emits `signal` and `when` holds, the node whose id is `target` does `action`.

    With no target, the action is `SET`: `variable` takes the value of the expression `to`.
    """

    signal: str
    target: str
    action: str
    when: str = ""
    variable: str = ""
    to: str = ""

    @property
    def sets_variable(self) -> bool:
        return bool(self.variable)

    def target_in(self, nodes: Mapping[str, T]) -> T | None:
        """The id of a scene's root is empty too, so `target` alone does not tell."""
        return None if self.sets_variable else nodes.get(self.target)


class Links(Property[tuple[Link, ...]]):
    """A property that holds a node's signal connections."""

    names_nodes = True
    merged_by = "entry"

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, ())

    def read(self, raw: Any) -> tuple[Link, ...]:
        if not isinstance(raw, list):
            raise self._wrong_link(raw)
        return tuple(map(self._read_link, raw))

    def _read_link(self, raw: Any) -> Link:
        if not isinstance(raw, dict):
            raise self._wrong_link(raw)
        texts: dict[str, Any] = {
            key: expression_text(value) if key in _EXPRESSIONS else value for key, value in raw.items()
        }
        if not all(isinstance(text, str) for text in texts.values()):
            raise self._wrong_link(raw)
        signal, action = (texts.get(key, "").strip().lower() for key in ("on", "do"))
        when = texts.pop("when", "")
        if texts.keys() == {"on", "node", "do"}:
            return Link(signal, texts["node"], action, when)
        if texts.keys() == {"on", "do", "variable", "to"} and action == SET and texts["variable"]:
            return Link(signal, "", SET, when, texts["variable"], texts["to"])
        raise self._wrong_link(raw)

    def _wrong_link(self, raw: Any) -> BadValue:
        is_for_variable = isinstance(raw, dict) and (raw.get("do") == SET or "variable" in raw)
        return self.wrong(tr("a list such as {example}", example=_SET_EXAMPLE if is_for_variable else _EXAMPLE), raw)

    def write(self, value: tuple[Link, ...]) -> object:
        return [_written(link) for link in value]

    def retargeted(self, value: tuple[Link, ...], new_id: Callable[[str], str]) -> tuple[Link, ...]:
        followed = (link if link.sets_variable else link._replace(target=new_id(link.target)) for link in value)
        return tuple(link for link in followed if link.target or link.sets_variable)

    def broken_references(self, value: tuple[Link, ...], project: ProjectFiles, referrer: str) -> Iterator[str]:
        for link in value:
            if link.when:
                yield from expression_errors("when", link.when, project)
            if link.sets_variable:
                yield from assignment_errors("to", link.variable, link.to, project)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        def renamed(key: str, value: Any) -> Any:
            if key == "variable" and isinstance(value, str):
                return new_id(VARIABLE_TABLE, value)
            return GAME.rows_renamed(value, new_id) if key in _EXPRESSIONS else value

        if not (isinstance(raw, list) and all(isinstance(link, dict) for link in raw)):
            return raw
        return [{key: renamed(key, value) for key, value in link.items()} for link in raw]


def _written(link: Link) -> dict[str, str]:
    if link.sets_variable:
        table = {"on": link.signal, "do": SET, "variable": link.variable, "to": link.to}
    else:
        table = {"on": link.signal, "node": link.target, "do": link.action}
    if link.when:
        table["when"] = link.when
    return table


def named_ids(declared: Property[Any], value: Any) -> list[str]:
    """The ids of the nodes that `value` names."""
    ids: list[str] = []

    def note(id: str) -> str:
        ids.append(id)
        return id

    declared.retargeted(value, note)
    return ids
