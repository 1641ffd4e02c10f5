"""The commands of `python -m ofrenda`, which need no editor."""

from ofrenda.cli.common import command_group
from ofrenda.i18n import N_

PLAYING = {"play": "ofrenda.cli.play:play", "replay": "ofrenda.cli.replay:replay"}

main = command_group(N_("Play Ofrenda games and replays."), PLAYING)
