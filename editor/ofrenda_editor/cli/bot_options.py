"""The options of every command that lets bots play."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import click

from ofrenda.cli.common import PATH
from ofrenda.i18n import tr
from ofrenda.rules.rng import MAX_SEED

MAX_JOBS = 256

Command = Callable[..., None]

bot_option = click.option(
    "--bot", default="greedy", metavar="NAME", help=tr("random, casual, greedy, expert, calibrated, or a plug-in's.")
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), help=tr("How many processes play; by default, one a core.")
)
csv_option = click.option("--csv", "table", type=PATH, metavar="FILE", help=tr("Also write the results to a CSV file."))
_RUN_OPTIONS = (
    click.option(
        "--seed", type=click.IntRange(0, MAX_SEED), default=0, help=tr("The same seed gives the same results.")
    ),
    click.option("--extra-moves", is_flag=True, help=tr("Let bots use the extra moves that a board grants.")),
    jobs_option,
    click.option("--scheduler", metavar="ADDRESS", help=tr("Play on the Dask cluster at this address.")),
)


class RunOptions(NamedTuple):
    """Which bot plays, on which seeds, and where."""

    seed: int
    extra_moves: bool
    jobs: int | None
    scheduler: str | None
    bot: str = ""
    """Empty for a command that has its own."""


def bot_options(command: Command) -> Command:
    """As `run_options`, with `--bot`."""
    return bot_option(run_options(command))


def run_options(command: Command) -> Command:
    """The command gets them together, as its argument `options`."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        options = RunOptions(**{name: arguments.pop(name) for name in RunOptions._fields if name in arguments})
        command(options=options, **arguments)

    decorated: Command = gathered
    for option in reversed(_RUN_OPTIONS):
        decorated = option(decorated)
    return decorated
