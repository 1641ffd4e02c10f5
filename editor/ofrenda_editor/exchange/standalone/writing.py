"""Making a standalone game, and seeing that it runs before it is handed over."""

import os
import shutil
import subprocess
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import language, tr
from ofrenda.scene.plugin_names import installed_plugins
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.progress import Progress, wait_for_process
from ofrenda_editor.exchange.standalone.layout import destination, file_name, lay_out, replacing
from ofrenda_editor.exchange.standalone.template import player_template, require_builder
from ofrenda_editor.systems import SYSTEMS, this_system


def write_standalone(game: GameExport, output: Path, progress: Progress, system: str) -> Path:
    """Returns the executable. If this raises, an earlier export at `output` is as it was."""
    if system != this_system():
        raise OfrendaError.at(output, tr("A game for {system} must be exported there.", system=SYSTEMS[system]))
    require_builder()
    name = file_name(game.title)
    archive = game.pack()
    try:
        with replacing(folder := destination(output, name)) as new:
            executable = lay_out(player_template(game.plugins, progress), archive, name, new, progress)
            # A plug-in that works in the editor may be unlisted, or fail once frozen. Without any, one level tells all.
            levels = islice(game.playable_levels(), None if installed_plugins() else 1)
            _try_levels(executable, list(levels), progress)
    except shutil.Error as error:  # one entry for each file that failed
        cause = error.args[0][0][2]
        raise OfrendaError.at(output, tr("The file cannot be written: {cause}.", cause=cause)) from None
    except OSError as error:
        message = tr("The file cannot be written: {cause}.", cause=error.strerror)
        raise OfrendaError.at(error.filename or output, message) from None
    return folder / executable.relative_to(new)


def _try_levels(executable: Path, levels: list[str], progress: Progress) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        replays = Path(scratch, "replays")
        errors = Path(scratch, "errors")
        replays.mkdir()
        for number, level in enumerate(levels):
            (replays / f"{number}.replay.toml").write_bytes(dump({"start": level, "ticks": 0}))
        command = [os.path.abspath(executable), "--language", language(), "replay"]  # noqa: PTH100
        with errors.open("wb") as output:
            player = subprocess.Popen(
                [*command, str(replays) if levels else "--help"], stdout=subprocess.DEVNULL, stderr=output
            )
        if wait_for_process(player, lambda: progress(tr("Trying the game in the player"), 0)):
            said = errors.read_text("utf-8", "replace").replace(f"{executable.parent.resolve()}{os.sep}", "")
            message = tr(
                "The standalone player cannot open the game. If it uses a plug-in, list that in Project Settings. "
                "The player said: {said}",
                said=excerpt(" ".join(line for line in said.splitlines() if line[:1] != " "), 500),  # no stack
            )
            raise OfrendaError.at(executable.name, message)
