"""The commands of `python -m ofrenda`, which need no editor."""

import os

from ofrenda.cli.common import command_group
from ofrenda.i18n import N_

# Nothing here does linear algebra, and numpy's idle threads for it would take the processor while the window opens.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PLAYING = {"play": "ofrenda.cli.play:play", "replay": "ofrenda.cli.replay:replay"}

main = command_group(N_("Play Ofrenda games and replays."), PLAYING)
