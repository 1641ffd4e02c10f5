"""Checking that the nodes, signals and actions that a node names exist."""

from collections.abc import Iterator, Mapping

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.links import NodeRef, named_ids
from ofrenda.scene.node import Node
from ofrenda.scene.references import suggestion

_MAX_NODES_FOR_SUGGESTIONS = 500
"""Looking for a similar id among more nodes is too slow."""


def broken_links(node: Node, nodes: Mapping[str, Node]) -> Iterator[Diagnostic]:
    """An error for each reference or link of `node` that the `nodes` of its scene cannot satisfy."""
    for key, value in node.values.items():
        declared = node.properties[key]
        if not declared.names_nodes:
            continue
        for id in named_ids(declared, value):
            if id not in nodes:
                message = tr("`{key}` names `{id}`, which is not a node of this scene.", key=key, id=excerpt(id))
                if len(nodes) < _MAX_NODES_FOR_SUGGESTIONS:
                    message += suggestion(id, nodes)
                yield Diagnostic(message, key, "error", code="unknown-node")
            elif isinstance(declared, NodeRef) and not declared.offered(nodes[id]):
                message = tr("`{key}` cannot be {name}. Choose another.", key=key, name=nodes[id].name)
                yield Diagnostic(message, key, "error", code="wrong-node")
    for link in node.links:
        signal, action, target = link.signal, link.action, link.target_in(nodes)
        if signal not in node.emits:
            message = tr("{name} has no signal `{word}`. It has: {known}.")
            yield _unknown_name(message, node, signal, node.emits)
        elif target and action not in target.accepts:
            message = tr("{name} has no action `{word}`. It has: {known}.")
            yield _unknown_name(message, target, action, target.accepts)


def require_signal(node: Node, signal: str) -> None:
    """For a node type's code, in which a mistyped name would otherwise do nothing, and say nothing."""
    if signal not in node.emits:
        raise ValueError(f"{type(node).__name__}.emits has no `{signal}`. It has: {', '.join(node.emits) or '–'}")


def require_action(node: Node, action: str) -> None:
    if action not in node.accepts:
        raise ValueError(f"{type(node).__name__}.accepts has no `{action}`. It has: {', '.join(node.accepts) or '–'}")


def _unknown_name(template: str, node: Node, name: str, known: Mapping[str, str]) -> Diagnostic:
    message = template.format(name=node.name, word=excerpt(name), known=", ".join(known) or "–")
    return Diagnostic(message, "links", "error", code="bad-link")
