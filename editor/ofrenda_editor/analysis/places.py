"""How a message names a node of any scene."""

from ofrenda.diagnostics import excerpt
from ofrenda.scene.node import Node
from ofrenda.scene.scene import scene_stem


def place_of(node: Node) -> str:
    scene = node.scene
    name = scene.root.name if scene.root.name != scene.root.id else scene_stem(scene.path)
    if node is scene.root:
        return excerpt(name)
    return f"{excerpt(name)}/{excerpt(node.full_name if node.is_inner else node.name)}"
