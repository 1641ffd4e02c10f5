"""The editor's marks on a world: its things, their radii, the grid and the walls."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPixmap, QPolygonF

from ofrenda.i18n import tr, trn
from ofrenda.problems import excerpt
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda.view import art
from ofrenda.view.drawing import CREAM, Stamper, bold, outlined_text, shade
from ofrenda.view.world.chunks import ChunkedGrid, mosaic, window_of
from ofrenda.view.world.things import rect_of, stamp_feature
from ofrenda.world.base import Feature, Thing
from ofrenda.world.nodes import World
from ofrenda.world.places import Altar, Doorway, Exit, Trigger
from ofrenda.world.progress import Progress
from ofrenda.world.scenery import Marker
from ofrenda.world.tables import MONSTERS
from ofrenda.world.things import Chest, EnemySpawn, Gate
from ofrenda_editor.viewport.marks import ABOVE, BELOW, Tags, outline, screen_pen
from ofrenda_editor.widgets import theme

_SMALLEST_GRID, _SMALLEST_BADGE = 9, 18  # pixels a tile
_FAINT = 0.5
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
            rim = QPointF(0, max(tiles * tile, spawn.box.bottom - middle.y()))  # clear of the selection's frame
            tags.add(
                name.format(tiles=f"{tiles:.1f}".removesuffix(".0")),
                color,
                (middle - rim, ABOVE),
                (middle + rim, BELOW),
            )


def paint_things(painter: QPainter, things: Sequence[Thing], tile: int, project: Project) -> None:
    """What is absent at the start is faint. From afar only the pictures are drawn."""
    fresh, pixels = Progress(), painter.worldTransform().m11() * tile
    with Stamper(painter, tile) as stamper:
        for thing in things:
            if isinstance(thing, Feature) and not thing.is_unseen:
                stamp_feature(stamper, thing, thing.box, fresh, tile, 1 if thing.present else _FAINT)
            elif isinstance(thing, EnemySpawn):
                monster = project.table(MONSTERS).get(thing.monster)
                sprite = art.frame(monster.art if monster else f"monsters/{thing.monster}", stamper.side)
                stamper.stamp(sprite, *thing.origin, opacity=1 if thing.trigger == "start" else _FAINT)
            elif not isinstance(thing, Marker):
                name = "props/trigger" if isinstance(thing, Trigger) else "props/start"
                stamper.stamp(art.frame(name, stamper.side), *thing.origin)
        for thing in things if pixels >= _SMALLEST_BADGE else ():
            _stamp_badges(stamper, thing, tile)
            if words := _caption(thing):
                x, y = thing.origin
                stamper.stamp(_lettering(words, max(10, stamper.side // 4)), x, y + tile * 0.6)
    for thing in things:
        if isinstance(thing, Marker) and not thing.tile:
            _paint_marker(painter, thing)
    if pixels >= _SMALLEST_GRID:
        _paint_areas(painter, things)


@lru_cache(maxsize=256)
def _lettering(words: str, pixels: int) -> QPixmap:
    picture = art.blank(round(QFontMetricsF(bold(pixels)).horizontalAdvance(words)) + pixels, pixels * 2)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outlined_text(painter, QRectF(picture.rect()).center(), words, pixels, CREAM)
    return picture


def _stamp_badges(stamper: Stamper, thing: Thing, tile: int) -> None:
    """What it needs, at its top left; and the first item that it gives, at its top right."""
    side, corner = round(stamper.side * 0.5), tile * 0.4
    needs = f"items/{thing.needs}" if isinstance(thing, Feature) and thing.needs else ""
    gifts = thing.contents if isinstance(thing, Chest) else thing.reward if isinstance(thing, Altar) else ()
    if isinstance(thing, Gate) and thing.signal_only:
        needs = "props/trigger"
    for name, ring, across in ((needs, "needs", -corner), (f"items/{gifts[0]}" if gifts else "", "gives", corner)):
        if name:
            x, y = thing.origin
            stamper.stamp(art.frame(f"props/badge_{ring}", side), x + across, y - corner)
            stamper.stamp(art.frame(name, round(side * 0.72)), x + across, y - corner)


def _paint_areas(painter: QPainter, things: Sequence[Thing]) -> None:
    """A spawn's area means nothing while it holds one enemy that comes at once."""
    spawns = [
        thing for thing in things if isinstance(thing, EnemySpawn) and (thing.count > 1 or thing.trigger == "enter")
    ]
    triggers, exits = ([thing for thing in things if isinstance(thing, kind)] for kind in (Trigger, Exit))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for color, alike in ((theme.ERROR, spawns), (theme.NODE, triggers), (theme.GOOD, exits)):
        painter.setPen(screen_pen(color, 1, Qt.PenStyle.DashLine))
        painter.setBrush(shade(color, 0.1))
        painter.drawRects([rect_of(thing.box) for thing in alike])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _caption(thing: Thing) -> str:
    if isinstance(thing, EnemySpawn):
        count = f"×{thing.count}" * (thing.count > 1)
        waves = trn("{n} wave", "{n} waves", thing.waves) * (thing.waves > 1)
        return " · ".join(filter(None, (count, waves, "∞" * bool(thing.respawn))))
    if isinstance(thing, Doorway) and thing.destination:
        return "→ " + excerpt(scene_stem(thing.destination), 20)
    return tr("The end") if isinstance(thing, Exit) else ""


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
