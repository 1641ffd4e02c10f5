"""How a message names a node of any scene."""

from ofrenda.diagnostics import excerpt
from ofrenda.scene.node import Node
from ofrenda.scene.scene import scene_stem


def place_of(node: Node) -> str:
    scene = node.scene
    name = scene.root.name if scene.root.name != scene.root.id else scene_stem(scene.path)
    return (
        excerpt(name)
        if node is scene.root
        else f"{excerpt(name)}/{excerpt(node.full_name if node.is_inner else node.name)}"
    )
