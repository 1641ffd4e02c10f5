"""`ofrenda play`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from ofrenda.cli.common import PATH, UNUSABLE, print_error, report_internal_error
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.opening import REPLAY_SUFFIX, open_path
from ofrenda.game.run import load_level_cached
from ofrenda.i18n import tr
from ofrenda.platforms.qt.display import require_display
from ofrenda.player.session import first_run_project
from ofrenda.rules.rng import MAX_SEED


@click.command(help=tr("Play a scene, a project or an exported game. PATH defaults to this folder."))
@click.argument("path", type=PATH, default=".")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help=tr("Deal the same way every time."))
@click.option(
    "--no-title", is_flag=True, help=tr("Begin at once, as a single scene does, and leave saved games alone.")
)
@click.option(
    "--phone",
    type=click.Choice(["portrait", "landscape"]),
    help=tr("Play at a phone's size, with the mouse for a finger."),
)
@click.option("--remote", is_flag=True, hidden=True)
def play(path: Path, seed: int | None, no_title: bool, phone: str | None, remote: bool) -> None:
    try:
        if path.name.lower().endswith(REPLAY_SUFFIX):
            raise OfrendaError.at(path, tr("This is a replay. The editor shows it, and `ofrenda replay` checks it."))
        target = open_path(path)
        scene = target.first_scene()
        load_level_cached(first_run_project(target.project), scene)  # a broken file is named even with no display
    except OfrendaError as error:
        print_error(error)
        if path.suffix.lower() == ARCHIVE_SUFFIX:
            _show_error_window(tr("The game cannot start"), error)
        sys.exit(UNUSABLE)
    require_display()

    from ofrenda.platforms.qt.launch import run_player

    whole = not (target.scene or no_title)
    succeeded = run_player(target.project, scene, seed, whole=whole, phone=phone, remote=remote, on_fault=_report_crash)
    sys.exit(0 if succeeded else UNUSABLE)


def _report_crash(error: BaseException, replay: Path | None) -> None:
    report_internal_error(error)
    if replay:
        print_error(tr("The replay of this run is in {file}", file=replay))


def _show_error_window(heading: str, error: OfrendaError) -> None:
    """For a player who opened the game with a double click, and has no terminal to read."""
    with suppress(OfrendaError):
        require_display()

        from ofrenda.platforms.qt.launch import run_notice

        run_notice(heading, error)
