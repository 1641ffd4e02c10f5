"""Which form each node has in Tiled. A type has that of its nearest base."""

from typing import Any

from ofrenda.kinds.world.nodes.base import Area, WorldObject
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import ImageLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.exchange.tmx.form import Form
from ofrenda_editor.kinds.world.exchange.tmx.layer_forms import ImageLayerForm, TileLayerForm
from ofrenda_editor.kinds.world.exchange.tmx.object_forms import AreaForm, MarkerForm, ObjectForm

_FORMS: dict[type, Form[Any]] = {
    Node: Form(),
    TileLayer: TileLayerForm(),
    ImageLayer: ImageLayerForm(),
    WorldObject: ObjectForm(),
    Area: AreaForm(),
    Marker: MarkerForm(),
}


def form_of(node: Node) -> Form[Any]:
    return next(_FORMS[base] for base in type(node).__mro__ if base in _FORMS)


def is_carried(node: Node) -> bool:
    """Whether Tiled has nothing to show for it, so that it just goes with its parent, as dialogue does."""
    has_owner = any(not form_of(above).is_group for above in node.ancestors())
    return has_owner and all(form_of(each).is_group for each in node.walk())
