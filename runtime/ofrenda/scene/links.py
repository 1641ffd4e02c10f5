"""Properties that name other nodes of the same scene. They do so by id, so renaming breaks nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ofrenda.i18n import tr
from ofrenda.scene.properties import Property, Text

_KEYS = ("on", "node", "do")


class NodeRef(Text):
    """A property that holds the id of a node for which `offered` is true, or nothing."""

    names_nodes = True

    def __init__(self, label: str, help: str, offered: Callable[[Any], bool] = lambda node: True, **more: str) -> None:
        super().__init__(label, help, "", **more)
        self.offered = offered

    def retargeted(self, value: str, new_id: Callable[[str], str]) -> str:
        return value and new_id(value)


class Link(NamedTuple):
    """A signal connection: when its node emits `signal`, the node whose id is `target` does `action`."""

    signal: str
    target: str
    action: str


class Links(Property[tuple[Link, ...]]):
    """A property that holds a node's signal connections."""

    names_nodes = True

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, ())

    def read(self, raw: Any) -> tuple[Link, ...]:
        if not (isinstance(raw, list) and all(map(_is_link, raw))):
            example = '[{ on = "opened", node = "gate", do = "open" }]'
            raise self.wrong(tr("a list such as {example}", example=example), raw)
        return tuple(Link(link["on"].strip().lower(), link["node"], link["do"].strip().lower()) for link in raw)

    def write(self, value: tuple[Link, ...]) -> object:
        return [dict(zip(_KEYS, link, strict=True)) for link in value]

    def retargeted(self, value: tuple[Link, ...], new_id: Callable[[str], str]) -> tuple[Link, ...]:
        return tuple(link._replace(target=target) for link in value if (target := new_id(link.target)))


def _is_link(raw: object) -> bool:
    return isinstance(raw, dict) and set(raw) == set(_KEYS) and all(isinstance(v, str) for v in raw.values())


def named_ids(declared: Property[Any], value: Any) -> list[str]:
    """The ids of the nodes that `value` names."""
    ids: list[str] = []

    def note(id: str) -> str:
        ids.append(id)
        return id

    declared.retargeted(value, note)
    return ids
