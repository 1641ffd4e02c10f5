"""All of a project's levels, worlds and campaigns included, in the order in which a player meets them."""

from ofrenda.replay.steps import Steps
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project, scene_at
from ofrenda_editor.analysis.playtest.order import levels_in_order, read_ahead
from ofrenda_editor.editor_kind import EDITOR_KINDS


def all_levels(project: Project) -> Steps[dict[str, LevelNode]]:
    """By path, from the main scene on. A world is followed by its puzzles, and then by the worlds that it leads to.

    A scene that cannot be read is left out.
    """
    yield from read_ahead(project)
    puzzles = levels_in_order(project)
    rank = {path: index for index, path in enumerate(dict.fromkeys([*puzzles, *project.level_paths()]))}
    levels: dict[str, LevelNode] = {}
    pending = [project.main_scene or ""]
    campaigns: list[str] = []
    rest = list(reversed(rank))
    while waiting := pending or campaigns or rest:
        path = waiting.pop()
        scene = scene_at(path, project) if path in rank and path not in levels else None
        if not (scene and isinstance(root := scene.root, LevelNode)):
            continue
        if root.is_hub and waiting is pending:  # it may lead to every level, and so waits for the worlds
            campaigns.append(path)
            continue
        levels[path] = root
        kind = EDITOR_KINDS.for_class(type(root))
        if kind and kind.level_order:
            pending += reversed(kind.level_order(root))
        else:
            pending += sorted(scene.files(project) & rank.keys(), key=rank.__getitem__, reverse=True)
        yield
    return levels
