"""Everything that is wrong with a scene or a project."""

from collections.abc import Iterator

from ofrenda.game.opening import Target
from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError, Problem
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.record import Finding, place


def check(target: Target) -> list[Problem]:
    project = target.project
    problems = list(project.table_problems()) if target.scene else project_problems(project)
    for path in [target.scene] if target.scene else project.scene_paths():
        problems += file_problems(project, path)
    return list(dict.fromkeys(problems))


def project_problems(project: Project) -> list[Problem]:
    """The problems of the settings and the data tables."""
    return [*_settings_problems(project), *project.table_problems()]


def _settings_problems(project: Project) -> Iterator[Problem]:
    if project.lone_scene:
        return
    try:
        findings = list(project.settings.findings(project, PROJECT_FILE))
        if not project.settings.main_scene:
            findings.append(
                Finding(tr("The project has no main scene. Choose one in the editor, or set `main_scene`."))
            )
        yield from (place(finding, project.toml(PROJECT_FILE), ()) for finding in findings)
    except OfrendaError as error:
        yield from error.problems


def file_problems(project: Project, path: str) -> list[Problem]:
    try:
        return list(project.load_scene(path).problems(project))
    except OfrendaError as error:
        return list(error.problems)
