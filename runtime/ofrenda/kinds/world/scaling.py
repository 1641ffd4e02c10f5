"""Scaling a world's nodes to another tile size. A property takes part by declaring its unit as "px"."""

from collections.abc import Callable, Iterator
from typing import Any

from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.scenery import Scenery
from ofrenda.kinds.world.tiles.codes import LooseTiles
from ofrenda.scene.node import Change, Node, Placed
from ofrenda.scene.properties import MAX_COORDINATE, Integer, ListOf, Number, Point, Property, Size

PIXELS = "px"
_DECIMALS = 6
"""Enough for any distance, and few enough that scaling there and back gives the same number."""


def scale_below(parent: Node, factor: float) -> list[Change]:
    """What keeps all the nodes below `parent` on their tiles, and as many tiles large, when those grow by `factor`."""
    nodes = (node for node in parent.walk() if node is not parent)
    return [change for node in nodes for change in _scale_node(node, factor, getattr)]


def scale_inherited(instance: Node, factor: float) -> list[Change]:
    """The overrides that scale what an instance has from its prefab. Where the instance stands is not among them."""
    nodes = [instance]
    for node in nodes:
        nodes += [child for child in node.children if child.is_inner]
    changes = (change for node in nodes for change in _scale_node(node, factor, Node.fallback))
    return [change for change in changes if change.node is not instance or change.key != "position"]


def anchor_offset(node: Node, factor: float) -> tuple[float, float]:
    """How far a node must stand from its scaled position, if it carries a prefab's tiles.

    Those are shifted by the node's distance from its place in the prefab, and that place is not scaled.
    """
    if not (
        node.inheritance and isinstance(node, Placed) and not isinstance(node, WorldObject) and _carries_scenery(node)
    ):
        return 0, 0
    x, y = node.inheritance.home
    return x * (1 - factor), y * (1 - factor)


def _carries_scenery(node: Node) -> bool:
    unplaced = (child for child in node.children if child.is_inner and not isinstance(child, Placed))
    return any(isinstance(child, Scenery) or _carries_scenery(child) for child in unplaced)


def _scale_node(node: Node, factor: float, value_of: Callable[[Node, str], Any]) -> Iterator[Change]:
    for key, declared in node.properties.items():
        if (declared.item if isinstance(declared, ListOf) else declared).unit != PIXELS:
            continue
        old = value_of(node, key)
        new = _scaled_position(node, old, factor) if declared is Placed.position else _scaled(declared, old, factor)
        if new != old:
            yield Change(node, key, new)


def _scaled_position(node: Node, position: tuple[float, float], factor: float) -> tuple[float, ...]:
    parent = next((above for above in node.ancestors() if isinstance(above, Placed)), node.root)
    parts = zip(position, anchor_offset(node, factor), anchor_offset(parent, factor), strict=True)
    return tuple(_coordinate(n * factor + own - parents) for n, own, parents in parts)


def _scaled(declared: Property[Any], value: Any, factor: float) -> Any:
    """Within the property's limits, or the scene could not be read back."""
    match declared:
        case ListOf():
            return tuple(_scaled(declared.item, entry, factor) for entry in value)
        case Point():
            return tuple(_coordinate(n * factor) for n in value)
        case LooseTiles():
            return tuple(t._replace(x=_coordinate(t.x * factor), y=_coordinate(t.y * factor)) for t in value)
        case Size():  # 0 often means "the usual size", so no other size becomes 0
            return tuple(min(max(round(n * factor), declared.low, 1), declared.high) if n else 0 for n in value)
        case Integer():
            return min(max(round(value * factor), declared.low), declared.high)
        case Number():
            return min(max(round(value * factor, _DECIMALS), declared.low), declared.high)
    return value


def _coordinate(pixels: float) -> float:
    return float(min(max(round(pixels, _DECIMALS), -MAX_COORDINATE), MAX_COORDINATE))
