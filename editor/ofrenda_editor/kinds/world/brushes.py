"""The palette of a world: things to place, and the tiles of the layer that is being painted."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPixmap

from ofrenda.i18n import localize, tr
from ofrenda.items.tables import ITEMS
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.world.things import chest_art
from ofrenda.view.world.tile_art import TileArt
from ofrenda.world.base import Thing
from ofrenda.world.scenery import TileLayer
from ofrenda.world.tables import MONSTERS
from ofrenda.world.things import Chest, EnemySpawn, Gate, PlayerStart
from ofrenda.world.tiles import GREYBOX, tile_code
from ofrenda_editor.viewport.stage import Brush

_MOST_TILES = 1024


def thing_brushes(project: Project, place: Callable[[Thing, QPointF], None]) -> Iterator[Brush]:
    def brush(title: str, picture: str, kind: type[Thing], name: str, **values: Any) -> Brush:
        value, group = ":".join([kind.__name__, *values.values()]), tr("Start, spawns and chests")
        return Brush(value, group, title, partial(art.frame, picture), lambda p: place(kind.create(name, **values), p))

    yield brush(tr("Player start"), "props/start", PlayerStart, tr("Start"))
    for id, monster in project.table(MONSTERS).items():
        title = tr("Spawn: {monster}", monster=monster.title)
        yield brush(title, f"monsters/{id}", EnemySpawn, monster.title, monster=id)
    yield brush(tr("Chest with no key"), chest_art(""), Chest, tr("Chest"))
    for id, item in project.table(ITEMS).items():
        if item.effect == "key":
            yield brush(tr("Chest that needs: {key}", key=item.title), chest_art(id), Chest, tr("Chest"), key=id)
    yield brush(tr("Gate"), "props/gate", Gate, tr("Gate"))


def tile_brushes(layer: TileLayer, project: Project) -> Iterator[Brush]:
    tilesets = layer.shapes(project).tilesets
    tiles = TileArt(tilesets, layer.tint, project)

    @lru_cache(maxsize=_MOST_TILES)
    def picture(code: int, side: int) -> QPixmap:
        return QPixmap.fromImage(tiles.image(code, side, side))

    def brush(code: int, name: str, is_wall: bool) -> Brush:
        return Brush(code, tr("Walls") if is_wall else tr("Ground and decoration"), name, partial(picture, code))

    if not layer.tilesets:
        yield from (brush(n, tr("Tile {number}", number=n), layer.solid) for n in range(1, len(GREYBOX) + 1))
    for index, opened in enumerate(tilesets):
        for number in opened.numbers()[:_MOST_TILES] if opened else ():
            assert opened
            names = opened.tileset.names
            name = localize(names[number - 1]) if number <= len(names) else tr("Tile {number}", number=number)
            yield brush(tile_code(number, index), name, layer.solid or number in opened.tileset.solid)
