"""What the World Map's status line says."""

from collections.abc import Mapping, Sequence

from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.nodes.placement import placement_warnings
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.kinds.world.atlas.chart import Arrow, MapWorld, Route, world_at


def of_route(route: Route, worlds: Mapping[str, MapWorld]) -> str:
    beyond = worlds.get(route.destination)
    fault = route.fault or (of_broken(beyond.path) if beyond and beyond.is_broken else "")
    return f"{route.name} → {scene_stem(route.destination) or tr('The end')}   {fault}".strip()


def of_broken(path: str) -> str:
    return tr("{name} has errors. Correct them first.", name=scene_stem(path))


def of_world(world: MapWorld, project: Project) -> str:
    root = world_at(world.path, project)
    if not root:
        return of_broken(world.path)
    notes = [warning.message for warning in placement_warnings(root, project)]
    if not world.is_placed:
        notes.append(tr("It has no place on the map yet. Drag it to give it one."))
    return "   ".join((world.name, f"{root.size[0]} × {root.size[1]}", *notes))


def summary(worlds: Mapping[str, MapWorld], arrows: Sequence[Arrow]) -> str:
    loose, broken = sum(not world.is_placed for world in worlds.values()), sum(a.kind == "broken" for a in arrows)
    parts = [trn("{n} world", "{n} worlds", len(worlds))]
    if loose:
        parts.append(trn("{n} has no place", "{n} have no place", loose))
    if broken:
        parts.append(trn("{n} broken exit", "{n} broken exits", broken))
    return " · ".join(parts)
