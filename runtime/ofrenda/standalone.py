"""The executable of a standalone game: `play` and `replay`, aimed at the game that lies beside it."""

import copy
import multiprocessing
import os
import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, CommandGroup, command_group
from ofrenda.cli.play import play
from ofrenda.cli.replay import replay
from ofrenda.game.archive import bundled_game_path
from ofrenda.i18n import N_, tr


def commands_for(game: Path) -> CommandGroup:
    play_it = copy.copy(play)
    play_it.help = tr("Play this game, or the one at PATH.")
    play_it.params = [click.Argument(["path"], type=PATH, default=game), *play.params[1:]]
    group = command_group(N_("With no command, plays the game."), {"play": play_it, "replay": replay}, "play")
    group.context_settings["default_map"] = {"replay": {"project": game}}
    return group


def _restore_library_path() -> None:
    """The file manager that the game opens must load the system's libraries, not those bundled here."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    multiprocessing.freeze_support()  # `replay --jobs` starts this executable again
    if sys.platform == "linux" and "replay" not in sys.argv:  # whose workers do need the bundled ones
        _restore_library_path()
    executable = Path(sys.executable).resolve()
    commands_for(bundled_game_path(executable))(prog_name=executable.name)
