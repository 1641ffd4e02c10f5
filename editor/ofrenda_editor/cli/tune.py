"""`ofrenda tune` and `ofrenda explain`: their options."""

import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, json_option
from ofrenda.i18n import tr
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda_editor.cli.bot_options import RunOptions, bot_options

_MOVES = click.IntRange(1, ProjectSettings.tune_most_moves.high)
_SHARE = click.IntRange(0, ProjectSettings.tune_goals.high)

_effort_option = click.option(
    "--effort",
    type=click.IntRange(10, 1_000_000),
    default=1000,
    help=tr("As the panel's number of runs: four times as much halves the intervals."),
)


@click.command(help=tr("Find the changes that bring each level to its target win rate."))
@click.argument("paths", type=PATH, nargs=-1, required=True)
@click.option("--win-rate", type=click.IntRange(1, 100), help=tr("Aim at this percentage, not at each level's target."))
@click.option("--apply", is_flag=True, help=tr("Write the changes of the levels that meet their targets."))
@click.option("--nearest", is_flag=True, help=tr("With --apply, also change the levels that only come nearer."))
@click.option("--fewest-moves", type=_MOVES, help=tr("The fewest moves or shots that a level may be given."))
@click.option("--most-moves", type=_MOVES, help=tr("The most moves or shots that a level may be given."))
@click.option("--goals", type=_SHARE, help=tr("Change goals by this percentage at most."))
@click.option(
    "--supply", type=_SHARE, help=tr("Change colour weights, or the pace of new rows, by this percentage at most.")
)
@click.option("--stars/--no-stars", default=None, help=tr("Whether Tune also sets the scores that earn stars."))
@_effort_option
@bot_options
@json_option
def tune(
    paths: tuple[Path, ...],
    win_rate: int | None,
    apply: bool,
    nearest: bool,
    effort: int,
    options: RunOptions,
    as_json: bool,
    **limits: int | None,
) -> None:
    # Imported here, so that the editor and the other commands start without them.
    from ofrenda_editor.cli.studying import LevelStudies
    from ofrenda_editor.cli.tuning import TuneCommand

    if (limits["fewest_moves"] or 0) > (limits["most_moves"] or _MOVES.max or 0):
        raise click.BadParameter(tr("It is more than --most-moves."), param_hint="--fewest-moves")
    if nearest and not apply:
        raise click.BadParameter(tr("It means nothing without --apply."), param_hint="--nearest")
    settings = {f"tune_{key}": value for key, value in limits.items() if value is not None}
    studies = LevelStudies(options, effort)
    sys.exit(TuneCommand(studies, win_rate, settings, apply=apply, nearest=nearest, as_json=as_json).run(paths))


@click.command(help=tr("Say what makes levels hard: skill or luck, what boosters are worth, and which edits matter."))
@click.argument("paths", type=PATH, nargs=-1, required=True)
@_effort_option
@bot_options
@json_option
def explain(paths: tuple[Path, ...], effort: int, options: RunOptions, as_json: bool) -> None:
    from ofrenda_editor.cli.explaining import explain_paths
    from ofrenda_editor.cli.studying import LevelStudies

    studies = LevelStudies(options, effort)
    sys.exit(explain_paths(paths, studies, as_json=as_json))
