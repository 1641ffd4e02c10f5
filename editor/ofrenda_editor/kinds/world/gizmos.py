"""The editor's marks on a world: its things, their radii, the grid and the walls."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.drawing import CREAM, Stamper, outlined_text, shade
from ofrenda.view.world.chunks import ChunkedGrid, mosaic, window_of
from ofrenda.view.world.things import rect_of, stamp_fixture
from ofrenda.world.base import Thing
from ofrenda.world.nodes import World
from ofrenda.world.scenery import Marker
from ofrenda.world.tables import MONSTERS
from ofrenda.world.things import EnemySpawn, FixtureNode
from ofrenda_editor.viewport.marks import ABOVE, BELOW, Tags, outline, screen_pen
from ofrenda_editor.widgets import theme

_SMALLEST_GRID = 9  # pixels a tile
_WALL, _WALL_STRIPE = 0x38381414, 0x88882E2E  # premultiplied


def paint_grid(painter: QPainter, visible: QRectF, tile: int) -> None:
    if painter.worldTransform().m11() * tile < _SMALLEST_GRID:
        return
    left, top, right, bottom = visible.left(), visible.top(), visible.right(), visible.bottom()
    lines = [QLineF(x, top, x, bottom) for x in range(int(left // tile + 1) * tile, int(right), tile)]
    lines += [QLineF(left, y, right, y) for y in range(int(top // tile + 1) * tile, int(bottom), tile)]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(screen_pen(shade("#000000", 0.2)))
    painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def wall_marks(world: World, project: Project) -> ChunkedGrid:
    """Red hatching over every tile that blocks the way."""
    walls = world.walls(project)

    def hatching(is_wall: int, side: int) -> Grid:
        stripes = np.add.outer(np.arange(side), np.arange(side)) * 6 // side % 2
        return (np.where(stripes, _WALL, _WALL_STRIPE) * is_wall).astype(np.uint32)

    return ChunkedGrid(
        world.size, world.tile_size, lambda window, side: mosaic(window_of(walls, window), side, hatching)
    )


def paint_radii(painter: QPainter, spawn: EnemySpawn, project: Project, tags: Tags | None) -> None:
    """With `tags`, the circles are filled and named."""
    monster = project.table(MONSTERS).get(spawn.monster)
    if monster is None:
        return
    middle, tile = QPointF(*spawn.origin), spawn.world.tile_size
    for tiles, color, style, name in (
        (monster.notice_radius, theme.WARNING, Qt.PenStyle.DashLine, tr("Notices: {tiles} tiles")),
        (monster.attack_radius, theme.ERROR, Qt.PenStyle.SolidLine, tr("Attacks: {tiles} tiles")),
    ):
        painter.setPen(screen_pen(color, 2.5 if tags else 1.5, style))
        painter.setBrush(shade(color, 0.13) if tags else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(middle, tiles * tile, tiles * tile)
        if tags:
            rim = QPointF(0, tiles * tile)
            tags.add(
                name.format(tiles=f"{tiles:.1f}".removesuffix(".0")),
                color,
                (middle - rim, ABOVE),
                (middle + rim, BELOW),
            )


def paint_things(painter: QPainter, things: Sequence[Thing], tile: int) -> None:
    with Stamper(painter, tile) as stamper:
        for thing in things:
            if isinstance(thing, FixtureNode):
                stamp_fixture(stamper, thing.fixture(), tile)
            elif not isinstance(thing, Marker):
                name = f"monsters/{thing.monster}" if isinstance(thing, EnemySpawn) else "props/start"
                stamper.stamp(art.frame(name, stamper.side), *thing.origin)
    for thing in things:
        if isinstance(thing, Marker) and not thing.tile:
            _paint_marker(painter, thing)
        elif isinstance(thing, EnemySpawn) and thing.count > 1:
            painter.save()
            painter.translate(QPointF(*thing.origin) + QPointF(tile, tile) * 0.36)
            painter.scale(tile / 80, tile / 80)
            outlined_text(painter, QPointF(), f"×{thing.count}", 32, CREAM)
            painter.restore()


def _paint_marker(painter: QPainter, marker: Marker) -> None:
    area = rect_of(marker.box)
    area.moveCenter(QPointF())
    painter.save()
    painter.translate(*marker.origin)
    painter.rotate(marker.rotation)
    painter.setPen(screen_pen(theme.NODE, 1.5))
    painter.setBrush(shade(theme.NODE, 0.12))
    if marker.points:
        draw = painter.drawPolygon if marker.shape == "polygon" else painter.drawPolyline
        draw(QPolygonF([QPointF(*point) for point in marker.points]))
    elif marker.shape == "ellipse" or not any(marker.size):
        painter.drawEllipse(area)
    else:
        painter.drawRect(area)
    painter.restore()


def paint_selection(painter: QPainter, things: Sequence[Thing]) -> None:
    for thing in things:
        outline(painter, rect_of(thing.box), theme.ACCENT)
