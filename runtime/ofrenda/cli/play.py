"""`ofrenda play`."""

import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, UNUSABLE, report_fault
from ofrenda.game.opening import open_path, playable
from ofrenda.i18n import tr
from ofrenda.rules.chance import MAX_SEED
from ofrenda.view.display import require_display


@click.command(help=tr("Play a scene, a project or an exported game. PATH defaults to this folder."))
@click.argument("path", type=PATH, default=".")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help=tr("Deal the same way every time."))
def play(path: Path, seed: int | None) -> None:
    target = open_path(path)
    scene = target.first_scene()
    playable(target.project, scene)  # a broken file is named even where no window can open
    require_display()

    from ofrenda.player.window import PlayerWindow
    from ofrenda.view.application import application

    app = application()

    def stop(kind: object, error: BaseException, trace: object) -> None:
        report_fault(error)
        app.exit(UNUSABLE)

    sys.excepthook = stop
    window = PlayerWindow(target.project, scene, seed)
    window.show()
    sys.exit(app.exec())
