"""The things that a world’s palette offers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.dialogue import Character, Line
from ofrenda.kinds.world.nodes.objects import Chest, Decoration, EnemySpawn, Gate, Pickup, PlayerStart
from ofrenda.kinds.world.nodes.places import Altar, Exit, Trigger
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.kinds.world.view.objects import chest_art
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda_editor.viewport.level_editor import Brush

_LOOKS = {
    "characters/catrina": N_("Catrina"),
    "characters/abuela": N_("Grandmother"),
    "characters/mariachi": N_("Mariachi"),
    "characters/xolo": N_("Xolo"),
    "decorations/candles": N_("Candles"),
    "decorations/marigolds": N_("Marigolds"),
    "decorations/papel_picado": N_("Papel picado"),
    "decorations/lantern": N_("Lantern"),
    "decorations/nopal": N_("Nopal"),
    "decorations/boulder": N_("Boulder"),
}
_SOLID = {"decorations/lantern", "decorations/nopal", "decorations/boulder"}


def _make(kind: type[WorldObject], name: str, values: dict[str, Any]) -> WorldObject:
    thing = kind.create(name, **values)
    if isinstance(thing, Character):
        thing.add(Line.create(tr("Hello!"), text=tr("Hello!")))
    elif isinstance(thing, Decoration):
        thing.solid = thing.look in _SOLID
    return thing


def thing_brushes(project: Project) -> Iterator[Brush]:
    def brush(title: str, picture: str, kind: type[WorldObject], name: str = "", **values: str) -> Brush:
        value = ":".join([kind.__name__, *values.values()])
        return Brush(
            value, group, title, partial(Art.of(project).frame, picture), partial(_make, kind, name or title, values)
        )

    group = tr("Start, spawns and chests")
    yield brush(tr("Player start"), "props/start", PlayerStart, tr("Start"))
    for id, monster in project.table(MONSTERS).items():
        yield brush(tr("Spawn: {monster}", monster=monster.title), monster.art, EnemySpawn, monster.title, monster=id)
    yield brush(tr("Chest with no key"), chest_art(""), Chest, tr("Chest"))
    for id, item in project.table(ITEMS).items():
        if item.effect == "key":
            yield brush(tr("Chest that needs: {key}", key=item.title), chest_art(id), Chest, tr("Chest"), key=id)

    group = tr("Gates, exits and altars")
    yield brush(tr("Gate"), "props/gate", Gate)
    yield brush(tr("Way out"), "props/exit", Exit)
    yield brush(tr("Altar"), "props/altar_lit", Altar)
    yield brush(tr("Trigger"), "props/trigger", Trigger)

    group = tr("Pick-ups")
    for id, item in project.table(ITEMS).items():
        yield brush(item.title, f"items/{id}", Pickup, item=id)

    group = tr("Characters and decorations")
    for look, words in _LOOKS.items():
        yield brush(tr(words), look, Character if look.startswith("characters/") else Decoration, look=look)
