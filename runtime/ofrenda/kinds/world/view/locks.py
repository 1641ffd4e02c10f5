"""What an access object opens, in words for the player."""

from pathlib import PurePosixPath

from ofrenda.kinds.world.nodes.base import LockableObject, WorldNode
from ofrenda.scene.project import Project, scene_at, scenes_naming


def opened_by(item: str, project: Project) -> list[str]:
    """Each lock that asks for `item`, once, and talks last. No world that does not name it is loaded."""

    def find() -> list[WorldNode]:
        paths = scenes_naming(item, project)
        for path in paths:  # it grows, as a prefab may be within another
            if project.is_prefab(path):
                paths += [user for user in scenes_naming(PurePosixPath(path).name, project) if user not in paths]
        scenes = filter(None, (scene_at(path, project) for path in paths if not project.is_prefab(path)))
        nodes = [node for scene in scenes for node in scene.root.find_all(WorldNode)]
        locks = [node for node in nodes if item in node.gifts_read(project)]
        return sorted(locks, key=lambda node: not isinstance(node, LockableObject))

    words = (node.lock_words(project) for node in project.remember((opened_by, item), find))
    return list(dict.fromkeys(filter(None, words)))
