"""Properties that name other nodes of the same scene. They do so by id, so renaming breaks nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.properties import Property, Text
from ofrenda.scene.references import suggestion

if TYPE_CHECKING:
    from ofrenda.scene.node import Node

_KEYS = ("on", "node", "do")


class NodeRef(Text):
    """The id of a node for which `offered` holds, or nothing."""

    names_nodes = True

    def __init__(self, label: str, help: str, offered: Callable[[Node], bool] = lambda node: True, **more: str) -> None:
        super().__init__(label, help, "", **more)
        self.offered = offered

    def retargeted(self, value: str, new_id: Callable[[str], str]) -> str:
        return value and new_id(value)


class Link(NamedTuple):
    """When its node emits `signal`, the node whose id is `target` does `action`."""

    signal: str
    target: str
    action: str


class Links(Property[tuple[Link, ...]]):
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


def dangling(node: Node, nodes: Mapping[str, Node]) -> Iterator[Diagnostic]:
    """What `node` asks of the other `nodes` of its scene, and cannot have."""
    for key, value in node.values.items():
        declared = node.properties[key]
        for id in named_ids(declared, value) if declared.names_nodes else ():
            if id not in nodes:
                message = tr("`{key}` names `{id}`, which is not a node of this scene.", key=key, id=excerpt(id))
                yield Diagnostic(message + suggestion(id, nodes if len(nodes) < 500 else ()), key, "error")
            elif isinstance(declared, NodeRef) and not declared.offered(nodes[id]):
                yield Diagnostic(
                    tr("`{key}` cannot be {name}. Choose another.", key=key, name=nodes[id].name), key, "error"
                )
    for signal, target, action in node.links:
        if signal not in node.emits:
            message = tr("{name} has no signal `{word}`. It has: {known}.")
            yield _unknown_word(message, node, signal, node.emits)
        elif target in nodes and action not in nodes[target].accepts:
            message = tr("{name} has no action `{word}`. It has: {known}.")
            yield _unknown_word(message, nodes[target], action, nodes[target].accepts)


def _unknown_word(message: str, node: Node, word: str, known: Mapping[str, str]) -> Diagnostic:
    return Diagnostic(
        message.format(name=node.name, word=excerpt(word), known=", ".join(known) or "–"), "links", "error"
    )
