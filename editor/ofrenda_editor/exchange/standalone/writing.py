"""Making a standalone game, and seeing that it runs before it is handed over."""

import importlib.util
import os
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.archive import bundled_game_path
from ofrenda.i18n import language, tr
from ofrenda.scene.plugin_names import installed_plugins
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.processes import RUN_MODULE, error_output_of
from ofrenda_editor.exchange.standalone.identity import Identity
from ofrenda_editor.exchange.standalone.layout import lay_out, zip_up
from ofrenda_editor.exchange.standalone.placing import destination, replacing, unwritable
from ofrenda_editor.exchange.standalone.target import Target
from ofrenda_editor.progress import Progress

_EXTRA = ("distlib", "packaging", "pip", "rattler")


def write_standalone(game: GameExport, output: Path, progress: Progress, *, system: str, icon: bytes) -> Path:
    """Returns the executable, or the zip that holds it. If this raises, an earlier export at `output` is as it was."""
    if not all(map(importlib.util.find_spec, _EXTRA)):
        message = tr('A standalone game needs an extra. In Ofrenda’s folder, run: pip install ".[standalone]"')
        raise OfrendaError.at("ofrenda", message)
    from ofrenda_editor.exchange.standalone.template import player_template  # which imports the extra

    target = Target.of(system)
    identity = Identity(game.title, game.settings.id, game.settings.version, icon)
    is_zipped = not target.is_here and system != "windows"
    archive = game.pack()
    try:
        with replacing(folder := destination(output, identity.name)) as new:
            template = player_template(game.settings.plugins, target, progress)
            home = new / identity.name if is_zipped else new
            executable = lay_out(template, archive, identity, target, home, progress)
            _try_levels(game, executable, target, progress)
            written = zip_up(home, executable, target, progress) if is_zipped else executable
    except OSError as error:
        raise unwritable(error, output) from None
    return folder / written.relative_to(new)


def _try_levels(game: GameExport, executable: Path, target: Target, progress: Progress) -> None:
    """A plug-in that works in the editor may be unlisted, or fail once bundled. Without any, one level tells all."""
    levels = list(islice(game.playable_levels(), None if installed_plugins() else 1))
    executable = executable.resolve()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if target.is_here:
            for number, level in enumerate(levels):
                Path(scratch, f"{number}.replay.toml").write_bytes(dump({"start": level, "ticks": 0}))
            command = [str(executable), "--language", language(), "replay", scratch if levels else "--help"]
        else:
            (listing := Path(scratch, "levels")).write_text("\n".join(levels), "utf-8")
            command = [*RUN_MODULE, f"{__package__}.trial", str(bundled_game_path(executable)), str(listing)]
        said = error_output_of(command, lambda: progress(tr("Trying the game in the player"), 0))
    if said is not None:
        lines = said.replace(f"{bundled_game_path(executable).parent}{os.sep}", "").splitlines()
        message = tr(
            "The standalone player cannot open the game. If it uses a plug-in, list that in Project Settings. "
            "The player said: {said}",
            said=excerpt(" ".join(line for line in lines if line[:1] != " "), 500),  # no stack
        )
        raise OfrendaError.at(executable.name, message)
