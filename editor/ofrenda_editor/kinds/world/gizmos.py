"""The editor's marks on a world: its things, their radii, the grid and the walls."""

from collections.abc import Sequence

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.graphics.chunks import ChunkedGrid, mosaic
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Color, Dash, with_opacity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Interactable, WorldObject
from ofrenda.kinds.world.nodes.objects import Chest, EnemySpawn, Gate
from ofrenda.kinds.world.nodes.places import Altar, Doorway, Exit, Trigger
from ofrenda.kinds.world.nodes.scenery import Marker
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.kinds.world.view.objects import draw_feature, rect_of
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM
from ofrenda.view.effects import text_image
from ofrenda_editor.viewport.marks import ABOVE, BELOW, CaptionPainter, screen_stroke
from ofrenda_editor.widgets import theme

_SMALLEST_GRID, _SMALLEST_BADGE = 9, 18  # pixels a tile
_FAINT = 0.5
_WALL, _WALL_STRIPE = 0x38381414, 0x88882E2E  # premultiplied


def paint_grid(canvas: QtCanvas, visible: Rect, tile: int) -> None:
    if canvas.screen_zoom * tile < _SMALLEST_GRID:
        return
    left, top, right, bottom = visible.x, visible.y, visible.right, visible.bottom
    lines = [(Vec2(x, top), Vec2(x, bottom)) for x in range(int(left // tile + 1) * tile, int(right), tile)]
    lines += [(Vec2(left, y), Vec2(right, y)) for y in range(int(top // tile + 1) * tile, int(bottom), tile)]
    canvas.set_antialiasing(False)
    canvas.draw_lines(lines, screen_stroke(with_opacity("#000000", 0.2)))
    canvas.set_antialiasing(True)


def wall_marks(world: World, project: Project) -> ChunkedGrid:
    """Red hatching over every tile that blocks the way."""
    walls = world.walls(project)

    def hatching(is_wall: int, side: int) -> Grid:
        stripes = np.add.outer(np.arange(side), np.arange(side)) * 6 // side % 2
        return (np.where(stripes, _WALL, _WALL_STRIPE) * is_wall).astype(np.uint32)

    return ChunkedGrid(world.size, world.tile_size, lambda window, side: mosaic(window.cut(walls), side, hatching))


def paint_radii(canvas: QtCanvas, spawn: EnemySpawn, project: Project, tags: CaptionPainter | None) -> None:
    """With `tags`, the circles are filled and named."""
    monster = project.table(MONSTERS).get(spawn.monster)
    if monster is None:
        return
    middle, tile = Vec2(*spawn.origin), spawn.world.tile_size
    circles: tuple[tuple[float, Color, Dash, str], ...] = (
        (monster.notice_radius, theme.WARNING, "dashed", tr("Notices: {tiles} tiles")),
        (monster.attack_radius, theme.ERROR, "solid", tr("Attacks: {tiles} tiles")),
    )
    for tiles, color, dash, name in circles:
        fill = with_opacity(color, 0.13) if tags else None
        canvas.draw_circle(middle, tiles * tile, fill, screen_stroke(color, 2.5 if tags else 1.5, dash))
        if tags:
            rim = Vec2(0, max(tiles * tile, spawn.box.bottom - middle.y))  # clear of the selection's frame
            tags.add(
                name.format(tiles=f"{tiles:.1f}".removesuffix(".0")),
                color,
                (middle - rim, ABOVE),
                (middle + rim, BELOW),
            )


def paint_things(canvas: QtCanvas, things: Sequence[WorldObject], tile: int, project: Project) -> None:
    """What is absent at the start is faint. From afar only the pictures are drawn."""
    art, fresh, pixels = Art.of(project), Progress(), canvas.screen_zoom * tile
    with SpriteBatch(canvas, tile) as batch:
        for thing in things:
            if isinstance(thing, Interactable) and not thing.is_unseen:
                draw_feature(batch, art, thing, thing.box, fresh, tile, 1 if thing.present else _FAINT)
            elif isinstance(thing, EnemySpawn):
                monster = project.table(MONSTERS).get(thing.monster)
                sprite = art.frame(monster.art if monster else f"monsters/{thing.monster}", batch.side)
                batch.draw(sprite, *thing.origin, opacity=1 if thing.trigger == "start" else _FAINT)
            elif not isinstance(thing, Marker):
                name = "props/trigger" if isinstance(thing, Trigger) else "props/start"
                batch.draw(art.frame(name, batch.side), *thing.origin)
        for thing in things if pixels >= _SMALLEST_BADGE else ():
            _draw_badges(batch, art, thing, tile)
            if words := _caption(thing):
                x, y = thing.origin
                batch.draw(text_image(words, max(10, batch.side // 4), CREAM), x, y + tile * 0.6)
    for thing in things:
        if isinstance(thing, Marker) and not thing.tile:
            _paint_marker(canvas, thing)
    if pixels >= _SMALLEST_GRID:
        _paint_areas(canvas, things)


def _draw_badges(batch: SpriteBatch, art: Art, thing: WorldObject, tile: int) -> None:
    """What it needs, at its top left; and the first item that it gives, at its top right."""
    side, corner = round(batch.side * 0.5), tile * 0.4
    needs = f"items/{thing.needs}" if isinstance(thing, Interactable) and thing.needs else ""
    gifts = thing.contents if isinstance(thing, Chest) else thing.reward if isinstance(thing, Altar) else ()
    if isinstance(thing, Gate) and thing.signal_only:
        needs = "props/trigger"
    for name, ring, across in ((needs, "needs", -corner), (f"items/{gifts[0]}" if gifts else "", "gives", corner)):
        if name:
            x, y = thing.origin
            batch.draw(art.frame(f"props/badge_{ring}", side), x + across, y - corner)
            batch.draw(art.frame(name, round(side * 0.72)), x + across, y - corner)


def _paint_areas(canvas: QtCanvas, things: Sequence[WorldObject]) -> None:
    """A spawn's area means nothing while it holds one enemy that comes at once."""
    spawns = [
        thing for thing in things if isinstance(thing, EnemySpawn) and (thing.count > 1 or thing.trigger == "enter")
    ]
    triggers, exits = ([thing for thing in things if isinstance(thing, kind)] for kind in (Trigger, Exit))
    canvas.set_antialiasing(False)
    for color, alike in ((theme.ERROR, spawns), (theme.NODE, triggers), (theme.GOOD, exits)):
        for thing in alike:
            canvas.draw_rect(rect_of(thing.box), with_opacity(color, 0.1), screen_stroke(color, 1, "dashed"))
    canvas.set_antialiasing(True)


def _caption(thing: WorldObject) -> str:
    if isinstance(thing, EnemySpawn):
        count = f"×{thing.count}" * (thing.count > 1)
        waves = trn("{n} wave", "{n} waves", thing.waves) * (thing.waves > 1)
        return " · ".join(filter(None, (count, waves, "∞" * bool(thing.respawn))))
    if isinstance(thing, Doorway) and thing.destination:
        return "→ " + excerpt(scene_stem(thing.destination), 20)
    return tr("The end") if isinstance(thing, Exit) else ""


def _paint_marker(canvas: QtCanvas, marker: Marker) -> None:
    area, points = Rect.around((0, 0), *rect_of(marker.box).size), [Vec2(*point) for point in marker.points]
    fill, stroke = with_opacity(theme.NODE, 0.12), screen_stroke(theme.NODE, 1.5)
    with canvas.saved():
        canvas.translate(*marker.origin)
        canvas.rotate(marker.rotation)
        if points and marker.shape == "polygon":
            canvas.draw_polygon(points, fill, stroke)
        elif points:
            canvas.draw_polyline(points, stroke)
        elif marker.shape == "ellipse" or not any(marker.size):
            canvas.draw_ellipse(area, fill, stroke)
        else:
            canvas.draw_rect(area, fill, stroke)


def paint_selection(canvas: QtCanvas, things: Sequence[WorldObject]) -> None:
    for thing in things:
        canvas.draw_rect(rect_of(thing.box), None, screen_stroke(theme.ACCENT, 2))
