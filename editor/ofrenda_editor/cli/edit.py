"""`ofrenda edit`."""

import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH
from ofrenda.game.opening import open_path
from ofrenda.garbage_collector import importing
from ofrenda.i18n import tr
from ofrenda.platforms.qt.display import require_display


@click.command(help=tr("Open the editor, on a project or a scene if PATH names one."))
@click.argument("path", type=PATH, required=False)
def edit(path: Path | None) -> None:
    if path:
        open_path(path)  # a mistyped path is named in the terminal where it was typed
    with importing():
        require_display()
        from ofrenda_editor.shell.launch import run_editor

    sys.exit(run_editor(path))
