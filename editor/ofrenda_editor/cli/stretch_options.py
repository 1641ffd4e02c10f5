"""The options with which `trim` and `render` open a replay and name a stretch of it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from ofrenda.cli.common import PATH, print_error
from ofrenda.game.opening import open_path
from ofrenda.i18n import tr
from ofrenda.replay.checking import CurrentProject, Replay
from ofrenda_editor.exchange.clips.stretch import Stretch, find_visit, narrowed, parse_moment
from ofrenda_editor.exchange.clips.survey import ReplaySurvey

Command = TypeVar("Command", bound=Callable[..., Any])


class StretchOptions(NamedTuple):
    """The values of `stretch_options`."""

    start: int | None
    end: int | None
    level: str | None
    project: Path | None
    recorded: bool

    @property
    def is_given(self) -> bool:
        return self.recorded or any(each is not None for each in (self.start, self.end, self.level, self.project))

    def open(self, file: Path) -> Replay:
        current = CurrentProject(open_path(self.project).project, self.project) if self.project else None
        replay = Replay(file, recorded=self.recorded, current=current)
        for warning in replay.warnings:
            print_error(warning)
        return replay

    def stretch(self, survey: ReplaySurvey) -> Stretch:
        label = survey.data.label
        whole = survey.whole if self.level is None else find_visit(survey.visits, self.level, label).stretch
        return narrowed(whole, self.start, self.end, label)


def stretch_options(command: Command) -> Command:
    start = tr("Where to begin: a tick, or a time such as 30s or 1:30. With a minus, it counts from the end: -10s.")
    level = tr("Only this level, by file or title; NAME:2 is its second visit. --from and --to count within it.")
    project = tr("Play recordings against this project or export, wherever they lie.")
    options = (
        click.option("--from", "start", type=parse_moment, metavar="TICK", help=start),
        click.option("--to", "end", type=parse_moment, metavar="TICK", help=tr("Where to end, in the same way.")),
        click.option("--level", metavar="NAME", help=level),
        click.option("--project", type=PATH, help=project),
        click.option("--recorded", is_flag=True, help=tr("Play recordings against their own copy, not today's files.")),
    )
    for option in reversed(options):
        command = option(command)
    return command
