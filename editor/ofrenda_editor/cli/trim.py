"""`ofrenda trim`."""

from pathlib import Path
from typing import Any

import click

from ofrenda.cli.common import PATH, print_error, print_line
from ofrenda.i18n import tr
from ofrenda.replay.steps import run_to_end
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.cli.progress_bars import progress_bars
from ofrenda_editor.cli.stretch_options import StretchOptions, stretch_options
from ofrenda_editor.exchange.clips.survey import survey_steps
from ofrenda_editor.exchange.clips.trimming import require_replay_name, trim_steps


@click.command(help=tr("Cut a stretch, or one level, out of a replay, as a replay that stands alone."))
@click.argument("file", type=PATH, metavar="REPLAY")
@click.option("-o", "--output", type=PATH, required=True, help=tr("The replay to write."))
@stretch_options
@click.option(
    "--shrink", is_flag=True, help=tr("Drop inputs and idle time while the same assertion fails, or it crashes alike.")
)
def trim(file: Path, output: Path, shrink: bool, **chosen: Any) -> None:
    require_replay_name(output)
    options = StretchOptions(**chosen)
    replay = options.open(file)
    with progress_bars() as on_progress:
        survey = run_to_end(survey_steps(replay.project, replay.replay_data, on_progress))
        trimmed = run_to_end(trim_steps(survey, options.stretch(survey), replay, on_progress, shrink=shrink))
    write_atomically(output, trimmed.contents)
    for warning in trimmed.warnings:
        print_error(warning)
    print_line(f"{tr('Wrote {file}', file=output)} ({trimmed.summary})")
    if trimmed.failure:
        print_line(tr("It still fails: {failure}", failure=trimmed.failure.message))
