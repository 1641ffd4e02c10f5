"""A project, or one scene of it, as the bytes of a `.ofrenda` file."""

from ofrenda.game.archive import pack
from ofrenda.game.opening import Target, playable
from ofrenda.problems import refuse_errors
from ofrenda.scene.project import PROJECT_FILE, Project, ProjectSettings
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.analysis.checks import check


def export_game(target: Target) -> bytes:
    """Scenes, data tables, and the files that they name. Raises `OfrendaError` if any has an error."""
    refuse_errors(check(target))
    project, first = target.project, target.first_scene()
    paths = _files_for(project, [first] if target.scene else [first, *project.level_paths()])
    files = {path: project.files.read(path) for path in paths}
    if not first.lower().endswith(SCENE_SUFFIX):  # a scene plays under any name, but is listed only under this
        files[scene_stem(first) + SCENE_SUFFIX] = files.pop(first)
        first = scene_stem(first) + SCENE_SUFFIX
    settings = ProjectSettings(**project.settings.values | {"main_scene": first})
    return pack(files | {PROJECT_FILE: dump(settings.write())}, project.files.label(PROJECT_FILE))


def _files_for(project: Project, levels: list[str]) -> set[str]:
    """With every level that those lead to."""
    paths = {*levels, *project.table_paths()}
    for table in TABLES.values():
        paths.update(path for row in project.table(table).values() for path in row.files(project, table.path))
    pending = list(dict.fromkeys(levels))
    while pending:
        named = playable(project, pending.pop()).scene.files(project) - paths
        paths |= named
        pending += sorted(path for path in named if path.lower().endswith(SCENE_SUFFIX) and not project.is_prefab(path))
    return paths
