"""The things that a world’s palette offers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ofrenda.i18n import tr
from ofrenda.items.tables import ITEMS
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.world.things import chest_art
from ofrenda.world.base import Thing
from ofrenda.world.tables import MONSTERS
from ofrenda.world.things import Chest, EnemySpawn, Gate, PlayerStart
from ofrenda_editor.viewport.stage import Brush


def thing_brushes(project: Project) -> Iterator[Brush]:
    def brush(title: str, picture: str, kind: type[Thing], name: str, **values: Any) -> Brush:
        value, group = ":".join([kind.__name__, *values.values()]), tr("Start, spawns and chests")
        return Brush(value, group, title, partial(art.frame, picture), partial(kind.create, name, **values))

    yield brush(tr("Player start"), "props/start", PlayerStart, tr("Start"))
    for id, monster in project.table(MONSTERS).items():
        title = tr("Spawn: {monster}", monster=monster.title)
        yield brush(title, f"monsters/{id}", EnemySpawn, monster.title, monster=id)
    yield brush(tr("Chest with no key"), chest_art(""), Chest, tr("Chest"))
    for id, item in project.table(ITEMS).items():
        if item.effect == "key":
            yield brush(tr("Chest that needs: {key}", key=item.title), chest_art(id), Chest, tr("Chest"), key=id)
    yield brush(tr("Gate"), "props/gate", Gate, tr("Gate"))
