"""The options of every command that lets bots play."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from ofrenda.i18n import tr
from ofrenda.rules.rng import MAX_SEED

MAX_JOBS = 256

F = TypeVar("F", bound=Callable[..., Any])

_BOT_OPTION = click.option(
    "--bot", default="greedy", metavar="NAME", help=tr("random, casual, greedy, expert, calibrated, or a plug-in's.")
)
_RUN_OPTIONS = (
    click.option(
        "--seed", type=click.IntRange(0, MAX_SEED), default=0, help=tr("The same seed gives the same results.")
    ),
    click.option("--extra-moves", is_flag=True, help=tr("Let bots use the extra moves that a board grants.")),
    click.option(
        "--jobs", type=click.IntRange(1, MAX_JOBS), help=tr("How many processes play; by default, one a core.")
    ),
    click.option("--scheduler", metavar="ADDRESS", help=tr("Play on the Dask cluster at this address.")),
)


def bot_options(command: F) -> F:
    return _BOT_OPTION(run_options(command))


def run_options(command: F) -> F:
    """For a command that has its own bot."""
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command
