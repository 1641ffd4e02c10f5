"""Reading a scene that is to be described or drawn, and not played."""

from ofrenda.cli.common import print_error
from ofrenda.diagnostics import refuse_errors
from ofrenda.game.opening import level_node
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project


def read_level(project: Project, path: str) -> LevelNode:
    """A broken table is refused, since every answer would be wrong. Errors in single nodes are only printed."""
    refuse_errors(project.table_problems())
    scene = project.load_scene(path)
    for problem in scene.problems(project):
        if problem.is_error:
            print_error(problem)
    return level_node(scene)
