"""What all nodes in a world have in common."""

from ofrenda.kinds.world.nodes.base.interactable import Interactable, LockableObject, RequiredObject, special_item
from ofrenda.kinds.world.nodes.base.node import WorldNode
from ofrenda.kinds.world.nodes.base.placed import LARGEST_AREA, Area, WorldObject

__all__ = [
    "LARGEST_AREA",
    "Area",
    "Interactable",
    "LockableObject",
    "RequiredObject",
    "WorldNode",
    "WorldObject",
    "special_item",
]
