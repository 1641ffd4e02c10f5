"""`ofrenda check` and `ofrenda inspect`."""

import sys
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, PATH, UNUSABLE, json_option, print_error, print_json, print_line, progress
from ofrenda.diagnostics import Diagnostic, OfrendaError, printable
from ofrenda.game.opening import REPLAY_SUFFIX, open_path
from ofrenda.i18n import tr, trn
from ofrenda.replay.checking import Replay
from ofrenda.scene.project import Project
from ofrenda_editor.analysis import checks
from ofrenda_editor.cli.reading import read_level
from ofrenda_editor.cli.steps import step_lines
from ofrenda_editor.versions.outdated import outdated_scenes


@click.command(help=tr("Find the problems in projects or single files. Warnings alone do not make it fail."))
@click.argument("paths", type=PATH, nargs=-1, required=True)
@json_option
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    problems: list[Diagnostic] = []
    notes: list[str] = []
    status = 0
    with progress(len(paths), tr("Checking"), worth_showing=len(paths) > 20) as advanced:
        for path in paths:
            try:
                found, said = _check(path)
                problems += found
                notes += (printable(f"{path}: {tr('note')}: {note}") for note in said)
            except OfrendaError as error:
                print_error(error)
                status = UNUSABLE
            advanced(1)
    problems = list(dict.fromkeys(problems))
    errors = sum(problem.is_error for problem in problems)
    for problem in problems:
        if as_json:
            print_json(problem.to_json())
        else:
            print_line(str(problem))
            for line in step_lines(problem.steps):
                print_line(printable(f"  {line}"))
    for note in notes:
        print_error(note)
    if not as_json and not status:
        warnings = len(problems) - errors
        print_line(f"{trn('{n} error', '{n} errors', errors)}, {trn('{n} warning', '{n} warnings', warnings)}")
    sys.exit(status or (FAILED if errors else 0))


def _check(path: Path) -> tuple[list[Diagnostic], list[str]]:
    """Its problems and notes. Raises only if there is nothing at `path` to check: a broken file is a problem."""
    try:
        if path.name.lower().endswith(REPLAY_SUFFIX):
            return Replay(path).warnings, []
        target = open_path(path)
        project, scene = target
        outdated = [each.problem(project) for each in outdated_scenes(project) if not scene or each.path == scene]
        return [*checks.check(target), *outdated], checks.notes(target)
    except OfrendaError as error:
        if not path.is_file():
            raise
        return list(error.problems), []


@click.command(help=tr("Describe scenes as they are painted."))
@click.argument("scenes", type=PATH, nargs=-1, required=True)
@json_option
def inspect(scenes: tuple[Path, ...], as_json: bool) -> None:
    status = 0
    for path in scenes:
        try:
            target = open_path(path)
            if target.scene:
                _describe(str(path), target.project, target.scene, as_json)
                continue
            for scene in target.project.scene_paths():
                _describe(target.project.files.label(scene), target.project, scene, as_json)
        except OfrendaError as error:
            print_error(error)
            status = UNUSABLE
    sys.exit(status)


def _describe(label: str, project: Project, path: str, as_json: bool) -> None:
    root = read_level(project, path)
    nodes = [node for node in root.walk() if node is not root]
    if as_json:
        listed = [{"id": node.id, "type": node.type_name, "name": node.name} for node in nodes]
        print_json(
            {"file": label, "type": root.type_name, "size": root.extent, "nodes": listed} | root.describe(project)
        )
        return
    print_line(f"{label}: {root.type_name} {root.extent[0]}×{root.extent[1]}")
    for node in nodes:
        print_line(f"{'  ' * len(list(node.ancestors()))}{node.name} ({node.type_name}, {node.id})")
    for line in root.describe_in_words(project):
        print_line(f"  {line}")
