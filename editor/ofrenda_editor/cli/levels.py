"""The levels that a command's paths name, for bots to play."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ofrenda.cli.common import print_error, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.opening import find_enclosing_project, load_level, open_path
from ofrenda.i18n import tr
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda_editor.analysis.playtest.job import PlaytestJob, all_bots
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.cli.bot_options import RunOptions


class FoundLevel(NamedTuple):
    """A level to be played, with the file name that reports give it."""

    file: str
    node: LevelNode
    project: Project
    job: PlaytestJob


def require_bot(bot: str) -> None:
    if bot not in (known := all_bots()):
        message = tr("There is no bot called `{name}`. Use one of: {known}.", name=excerpt(bot), known=", ".join(known))
        raise OfrendaError.at("--bot", message)


def find_levels(path: Path, options: RunOptions, runs: int) -> Iterator[FoundLevel | OfrendaError]:
    try:
        project, scene, scenes = _levels_at(path)
    except OfrendaError as error:
        yield error
        return
    if not scenes:
        print_error(
            Diagnostic.in_file(str(path), tr("Skipped: bots play only boards and bubble fields."), severity="warning")
        )
    for each in scenes:
        try:
            node = load_level(project, each)
            job = PlaytestJob.of(node, project, options.bot, options.seed, runs, extra_moves=options.extra_moves)
            yield FoundLevel(str(path) if each == scene else project.files.label(each), node, project, job)
        except OfrendaError as error:
            yield error


def _levels_at(path: Path) -> tuple[Project, str | None, list[str]]:
    """The project, the scene that `path` names if it names one, and the levels to be played."""
    if os.path.isdir(path) and not (path / PROJECT_FILE).exists() and (project := find_enclosing_project(path)):  # noqa: PTH112
        folder = Path(os.path.relpath(path, project.files.label("")))
        return project, None, [level for level in levels_in_order(project) if Path(level).is_relative_to(folder)]
    project, scene = open_path(path)
    return project, scene, levels_in_order(project, scene)


def print_bot_caveat(bot: str) -> None:
    print_line(tr("These are the figures of the `{bot}` bot, and not of people.", bot=bot))
