"""Running a game on the desktop, from its window opening to its closing."""

import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.platforms.qt.application import application, show_logo_as_icon
from ofrenda.platforms.qt.remote import Remote
from ofrenda.platforms.qt.window import PlayerWindow
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art

_NOTICE_MS = 12_000


def run_player(
    project: Project,
    scene: str,
    seed: int | None,
    *,
    whole: bool,
    remote: bool,
    phone: str | None = None,
    on_fault: Callable[[BaseException, Path | None], object],
) -> bool:
    """Returns whether the game ended without a fault. `on_fault` is given the fault, and the run's replay if any."""
    app = application()
    show_logo_as_icon(Art.of(project))
    window = PlayerWindow()
    if phone:
        window.act_as_phone(phone)
    elif project.opens_upright:
        window.stand_upright()
    window.player.open_game(project, scene, seed, whole=whole, is_testing=remote)
    crash_replays: list[Path] = []

    def stop(kind: object, error: BaseException, trace: object) -> None:
        app.exit(1)
        replay = None
        try:
            if window.player.flow and (replay := window.player.flow.abandon()):
                crash_replays.append(replay)
        finally:  # closing the replay may meet the same fault
            on_fault(error, replay)

    sys.excepthook = stop
    if remote:
        Remote(window)
    window.show()
    status = app.exec()
    if crash_replays and whole and not remote:
        window.close()
        message = tr("There was an internal error. Send this replay to the game's makers, so that they can see it:")
        run_notice(tr("The game has stopped"), OfrendaError.at(crash_replays[0], message))
    return status == 0


def run_notice(heading: str, error: OfrendaError) -> None:
    """Show `error` in a window, until that is closed."""
    app = application()
    if app.platformName() == "offscreen":
        return
    window = PlayerWindow()
    window.player.show_notice(heading, error)
    window.show()
    if _is_piped():  # by a game launcher, or by a script that would wait for ever
        QTimer.singleShot(_NOTICE_MS, window, window.close)
    app.exec()


def _is_piped() -> bool:
    with suppress(OSError, AttributeError):
        return stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    return False
