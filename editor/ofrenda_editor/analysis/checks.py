"""Everything that is wrong with a scene or a project."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import NO_MAIN_SCENE, OpenedPath
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_NODES
from ofrenda.scene.project import PROJECT_FILE, Project, scene_at
from ofrenda.scene.record import locate
from ofrenda.scene.references import suggestion
from ofrenda.scene.scene_file import prefabs_in
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_reader import too_many_nodes
from ofrenda_editor.analysis.folder_checks import folder_problems
from ofrenda_editor.editor_kind import EDITOR_KINDS, file_type_of
from ofrenda_editor.presets import PRESETS_FILE, preset_problems

_TABLE_PATH = re.compile(r"data/[^./]+\.toml", re.IGNORECASE)


def check(target: OpenedPath) -> list[Diagnostic]:
    project, path = target
    if path == PRESETS_FILE and not project.lone_scene:
        return list(preset_problems(project))
    return [*game_problems(target), *(() if path else preset_problems(project))]


def game_problems(target: OpenedPath) -> list[Diagnostic]:
    """Those of what players get. A broken preset stops only the export that uses it."""
    project, path = target
    if not path and (refusals := _oversized_scenes(project)):
        return refusals
    if errors := unreadable_tables(project):
        return errors
    problems = _shared_problems(project) if path else [*_shared_problems(project), *folder_problems(project)]
    if path:  # the rest of the project matters only where it would stop this file from being used
        problems = [p for p in problems if p.file == project.files.label(path) or _stops_every_scene(project, p)]
    files = [path] if path else project.scene_paths()
    for file in files:
        if file not in project.table_paths():
            problems += file_problems(project, file)
    problems += _kinds_problems(project, path)
    return list(dict.fromkeys(problems))


def _kinds_problems(project: Project, path: str | None) -> Iterator[Diagnostic]:
    """What the kinds of level find in the whole project; or, of that, what the kind of one scene finds in it."""
    scene = scene_at(path, project) if path else None
    for kind in EDITOR_KINDS.values():
        if kind.project_check and (not path or (scene and isinstance(scene.root, kind.root))):
            for file, problems in kind.project_check(project).items():
                if not path or file == path:
                    yield from problems


def notes(target: OpenedPath) -> list[str]:
    """What the check of a whole project, or of a scene that has none, covered and assumed."""
    project, path = target
    if (path and not project.lone_scene) or _oversized_scenes(project) or unreadable_tables(project):
        return []
    return [note for kind in EDITOR_KINDS.values() if kind.project_notes for note in kind.project_notes(project)]


def unreadable_tables(project: Project) -> list[Diagnostic]:
    """While there are any, they are all that is reported: whatever uses their rows would be blamed too."""
    loaded = (table.load(project) for table in TABLES.values())
    return [error for table in loaded if table.is_unreadable for error in table.errors]


def _oversized_scenes(project: Project) -> list[Diagnostic]:
    """They are refused before anything is checked, as the prefabs that lead up to one may take minutes to expand."""
    prefabs = prefabs_in(project.files)
    hosts = (path for path in project.scene_paths() if b"instance" in (project.files.peek(path) or b""))
    return [
        Diagnostic.in_file(project.files.label(path), too_many_nodes(), code="too-many-nodes")
        for path in hosts
        if prefabs.size(path) > MAX_NODES
    ]


def _stops_every_scene(project: Project, problem: Diagnostic) -> bool:
    if problem.file != project.files.label(PROJECT_FILE):
        return problem.is_error
    with suppress(OfrendaError):
        project.settings  # noqa: B018 - if they can be read, only the main scene is at fault
        return False
    return True


def project_problems(project: Project) -> list[Diagnostic]:
    """Those that belong to no scene."""
    return [*_shared_problems(project), *folder_problems(project), *preset_problems(project)]


def _shared_problems(project: Project) -> list[Diagnostic]:
    """Of the settings and the data tables, which every scene uses."""
    return [*_settings_problems(project), *project.table_problems(), *_stray_tables(project)]


def _stray_tables(project: Project) -> Iterator[Diagnostic]:
    if project.lone_scene:
        return
    known = [table.path for table in TABLES.values()]
    for path in project.files.paths():
        if _TABLE_PATH.fullmatch(path) and path not in known:
            message = tr("No data table has this name, so the file has no effect.") + suggestion(path, known)
            yield Diagnostic.in_file(project.files.label(path), message, severity="warning", code="stray-table")


def _settings_problems(project: Project) -> Iterator[Diagnostic]:
    if project.lone_scene:
        return
    try:
        diagnostics = list(project.settings.diagnostics(project, PROJECT_FILE))
        if not project.settings.main_scene:
            diagnostics.append(Diagnostic(tr(NO_MAIN_SCENE), code="no-main-scene"))
        yield from (locate(diagnostic, project.toml(PROJECT_FILE), ()) for diagnostic in diagnostics)
    except OfrendaError as error:
        yield from error.problems


def file_problems(project: Project, path: str) -> list[Diagnostic]:
    """Those that the file shows by itself. A scene that cannot be loaded is tried again, for its errors."""
    try:
        if file_type := file_type_of(path):
            return list(file_type.check(project, path))
        return list((scene_at(path, project) or project.load_scene(path)).problems(project))
    except OfrendaError as error:
        return list(error.problems)
