"""`play` and `replay`: all that `python -m ofrenda` offers."""

from ofrenda.cli.common import command_group
from ofrenda.cli.play import play
from ofrenda.cli.replay import replay
from ofrenda.i18n import tr

main = command_group(tr("Play Ofrenda games and replays."), [play, replay])
