"""The program of a standalone game: `play` and `replay`, aimed at the game that lies beside it."""

import copy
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


def main() -> None:
    """`sys.argv` begins with the launcher that the player started."""
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere:
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere  # a double click on Windows gives neither
        launcher = Path(sys.argv[0]).absolute()
        commands_for(bundled_game_path(launcher))(prog_name=launcher.name)


if __name__ == "__main__":
    del sys.argv[0]  # the launcher's script names itself next
    main()
