"""`ofrenda calibrate`: its options."""

import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, json_option
from ofrenda.i18n import tr
from ofrenda_editor.cli.bot_options import RunOptions, run_options


@click.command(help=tr("Fit a bot to people's results: a CSV of level, attempts and wins, or a folder of replays."))
@click.argument("project", type=PATH)
@click.argument("rates", type=PATH)
@click.option("--apply", is_flag=True, help=tr("Keep the bot in the project, for --bot calibrated."))
@click.option(
    "--runs",
    type=click.IntRange(50, 1_000_000),
    default=1000,
    help=tr("How often to play each level with the fitted bot. The fit takes three times as many."),
)
@run_options
@json_option
def calibrate(project: Path, rates: Path, apply: bool, runs: int, options: RunOptions, as_json: bool) -> None:
    # Imported here, so that the editor and the other commands start without them.
    from ofrenda_editor.cli.calibrating import CalibrateCommand

    command = CalibrateCommand(project, apply=apply, as_json=as_json)
    sys.exit(command.run(rates, options, runs))
