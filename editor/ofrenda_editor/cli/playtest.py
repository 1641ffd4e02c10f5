"""`ofrenda playtest`: its options."""

import re
import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, json_option
from ofrenda.i18n import tr
from ofrenda_editor.cli.bot_options import RunOptions, bot_options, csv_option

MAX_RUNS = 100_000_000


def _band(ctx: click.Context, option: click.Parameter, text: str | None) -> tuple[float, float]:
    number = r"\s*([0-9]{1,3}(?:\.[0-9]+)?)\s*%?\s*"
    found = re.fullmatch(f"{number}[-–]{number}", "0-100" if text is None else text)
    if not found or not float(found[1]) <= float(found[2]) <= 100:
        raise click.BadParameter(tr("Give two percentages, the lower first, as in 30-70."))
    return float(found[1]), float(found[2])


@click.command(help=tr("Let bots play levels, or whole projects, and say how often they win."))
@click.argument("paths", type=PATH, nargs=-1, required=True)
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), default=1000, help=tr("How often to play each level."))
@bot_options
@click.option("--band", callback=_band, metavar="LOW-HIGH", help=tr("Fail if a win rate is outside these percentages."))
@csv_option
@json_option
def playtest(
    paths: tuple[Path, ...],
    runs: int,
    options: RunOptions,
    band: tuple[float, float],
    table: Path | None,
    as_json: bool,
) -> None:
    # Imported here, so that the editor and the other commands start without it.
    from ofrenda_editor.cli.playtesting import PlaytestReport, play_paths

    report = PlaytestReport(band, as_json)
    play_paths(paths, options, runs, report)
    sys.exit(report.finish(table))
