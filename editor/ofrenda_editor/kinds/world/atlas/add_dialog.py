"""The dialog that adds a world to the map."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLineEdit, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.edges import Side
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.root import World
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.files import new_path
from ofrenda_editor.fields.numbers import NumberField
from ofrenda_editor.kinds.world.atlas import edits
from ofrenda_editor.kinds.world.atlas.arrangement import clear_of, snapped
from ofrenda_editor.kinds.world.atlas.chart import MapWorld
from ofrenda_editor.kinds.world.atlas.state import MapState
from ofrenda_editor.kinds.world.new_world import project_tile_size
from ofrenda_editor.widgets.form import FormDialog


def ask_for_world(parent: QWidget, state: MapState, at: QPointF) -> None:
    """It is offered at the size of the world nearest to `at`, in that world's folder."""
    workspace, point = state.workspace, (at.x(), at.y())
    tile = project_tile_size(workspace.project)
    nearest = min(state.shown(), key=lambda world: world.box.distance_to(point), default=None)
    name = QLineEdit(edits.free_name(workspace, nearest.path if nearest else ""))
    name.selectAll()
    size = NumberField(*World.extent_limits, True, prefixes=("↔ ", "↕ "))
    size.show_value([round(side / tile) for side in nearest.size] if nearest else World.starter().size)

    def create() -> None:
        path = new_path(workspace.folder, name.text(), SCENE_SUFFIX)
        width, height = (box.value() * tile for box in size.boxes)
        new = _spot_for(MapWorld(path, Box.around(point, width, height), tile, state.floor), point, nearest, state)
        try:
            edits.add_world(workspace, new, state.floor, state.shown())
        except Refused as refusal:
            raise OfrendaError.at(path, str(refusal)) from None
        state.chart.catch_up()
        state.select([path])

    rows = [(tr("Name"), name), (tr("Size in tiles"), size)]
    FormDialog(parent, tr("Add World"), rows, tr("Create"), create).open()


def _spot_for(world: MapWorld, point: Vector, nearest: MapWorld | None, state: MapState) -> MapWorld:
    """Against the nearest world, on the side of `point`, unless it would fit between the two; and on no other."""
    if not nearest:
        return snapped(world, (), 0)
    box = nearest.box
    side = min(Side, key=lambda side: _inside_by(box, side, point))
    across, along = 1 - side.axis, side.axis
    if -_inside_by(box, side, point) <= world.size[across]:
        corner = [0.0, 0.0]
        corner[across] = box[side] - (world.size[across] if sum(side.outward) < 0 else 0)
        corner[along] = box[along] + math.floor((point[along] - box[along]) / world.size[along]) * world.size[along]
        world = world.at((corner[0], corner[1]))
    else:
        world = snapped(world, (), 0)
    return clear_of(state.shown(), world, side, gap=0)


def _inside_by(box: Box, side: Side, point: Vector) -> float:
    """How far `point` lies within that side of `box`; negative beyond it."""
    return (box[side] - point[1 - side.axis]) * sum(side.outward)
