"""Drawing the things that stand in a world."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.drawing import PaintedItem, Stamper
from ofrenda.view.presenter import Picture
from ofrenda.view.world.layers import scenery_items, world_area
from ofrenda.world.fixtures import ChestFixture, Fixture
from ofrenda.world.nodes import World
from ofrenda.world.obstacles import Box
from ofrenda.world.things import LARGEST_GATE, FixtureNode

_CHESTS = {"": "plain", "llave_plata": "silver", "llave_oro": "gold", "llave_diamante": "diamond"}


def rect_of(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.right - box.left, box.bottom - box.top)


def chest_art(key: str) -> str:
    return f"props/chest_{_CHESTS.get(key, 'silver')}"


def stamp_fixture(stamper: Stamper, fixture: Fixture, tile: int) -> None:
    """A fixture larger than a tile repeats its picture."""
    name = chest_art(fixture.needs) if isinstance(fixture, ChestFixture) else "props/gate"
    sprite = art.frame(name + "_open" * fixture.is_open, stamper.side)
    area = rect_of(fixture.box)
    columns, rows = (min(LARGEST_GATE, max(1, round(side / tile))) for side in (area.width(), area.height()))
    for row in range(rows):
        for column in range(columns):
            x, y = (column + 0.5) * area.width() / columns, (row + 0.5) * area.height() / rows
            stamper.stamp(sprite, area.x() + x, area.y() + y)


def world_picture(world: World, project: Project) -> Picture:
    """The layers, chests and gates. Starts and spawns are the editor's marks."""
    fixtures = [node.fixture() for node in world.walk() if isinstance(node, FixtureNode)]

    def paint(painter: QPainter, exposed: QRectF) -> None:
        with Stamper(painter, world.tile_size) as stamper:
            for fixture in fixtures:
                stamp_fixture(stamper, fixture, world.tile_size)

    area = world_area(world.size, world.tile_size)
    return Picture([*scenery_items(world, project).values(), PaintedItem(paint, area)], area)
