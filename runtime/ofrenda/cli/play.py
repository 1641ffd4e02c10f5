"""`ofrenda play`."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

import click

from ofrenda.cli.common import PATH, UNUSABLE, complain, report_fault
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.opening import REPLAY_SUFFIX, open_path
from ofrenda.game.run import cached_level
from ofrenda.game.session import first_run_project
from ofrenda.i18n import tr
from ofrenda.platforms.qt.display import require_display
from ofrenda.problems import OfrendaError
from ofrenda.rules.chance import MAX_SEED

_NOTICE_MS = 12_000


@click.command(help=tr("Play a scene, a project or an exported game. PATH defaults to this folder."))
@click.argument("path", type=PATH, default=".")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help=tr("Deal the same way every time."))
@click.option(
    "--no-title", is_flag=True, help=tr("Begin at once, as a single scene does, and leave saved games alone.")
)
@click.option("--remote", is_flag=True, hidden=True)
def play(path: Path, seed: int | None, no_title: bool, remote: bool) -> None:
    try:
        if path.name.lower().endswith(REPLAY_SUFFIX):
            raise OfrendaError.at(path, tr("This is a replay. The editor shows it, and `ofrenda replay` checks it."))
        target = open_path(path)
        scene = target.first_scene()
        cached_level(first_run_project(target.project), scene)  # a broken file is named even with no display
    except OfrendaError as error:
        complain(error)
        if path.suffix.lower() == ARCHIVE_SUFFIX:
            _tell_in_a_window(tr("The game cannot start"), error)
        sys.exit(UNUSABLE)
    require_display()

    from ofrenda.platforms.qt.application import application
    from ofrenda.player.remote import Remote
    from ofrenda.player.window import PlayerWindow

    app = application()
    window = PlayerWindow(target.project, scene, seed, whole=not (target.scene or no_title))
    crashes: list[Path] = []

    def stop(kind: object, error: BaseException, trace: object) -> None:
        report_fault(error)
        if journal := window.session.journal:
            journal.close()
            crashes.append(journal.file)
            complain(tr("The replay of this run is in {file}", file=journal.file))
        window.session.journal = None  # a run that has met a fault is not fit to be saved
        app.exit(UNUSABLE)

    sys.excepthook = stop
    if remote:
        Remote(window)
    window.show()
    status = app.exec()
    if crashes and window.session.is_whole and not remote:
        window.close()
        message = tr("It met a fault of its own. This replay shows the fault to the game's makers:")
        _tell_in_a_window(tr("The game has stopped"), OfrendaError.at(crashes[0], message))
    sys.exit(status)


def _tell_in_a_window(heading: str, error: OfrendaError) -> None:
    """For a player who opened the game with a double click, and has no terminal to read."""
    with suppress(OfrendaError):
        require_display()

        from PySide6.QtCore import QTimer

        from ofrenda.platforms.qt.application import application
        from ofrenda.player.menu_window import notice_window

        app = application()
        if app.platformName() != "offscreen":
            window = notice_window(heading, error)
            window.show()
            if _is_piped():  # by a game launcher, or by a script that would wait for ever
                QTimer.singleShot(_NOTICE_MS, window, window.close)
            app.exec()


def _is_piped() -> bool:
    with suppress(OSError, AttributeError):
        return stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    return False
