"""The node that a file becomes when it is dropped on a world."""

from pathlib import PurePosixPath

from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX
from ofrenda.kinds.world.looks.sheets import SHEET_SUFFIX
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.objects import Decoration
from ofrenda.kinds.world.nodes.scenery import ImageLayer
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.node import Node
from ofrenda.scene.storage import relative
from ofrenda_editor.kinds.world.autotile.painting import layer_for


def node_showing(path: str, scene: str, position: Vector, corner: Vector) -> Node | None:
    """An object goes to `position`, and a picture's top left to `corner`. None if worlds have no node for the file."""
    if path.lower().endswith(SHEET_SUFFIX):
        name = path.rpartition("/")[2][: -len(SHEET_SUFFIX)]
        return Decoration.create(name, look=relative(scene, path), position=position)
    if path.lower().endswith(RULES_SUFFIX):
        return layer_for(path, scene)
    if path.lower().endswith(IMAGE_SUFFIXES):
        return ImageLayer.create(PurePosixPath(path).stem, image=relative(scene, path), offset=corner)
    return None
