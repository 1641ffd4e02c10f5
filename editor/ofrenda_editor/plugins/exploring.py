"""What a kind of level needs to say how the bot of `explore` plays it."""

from ofrenda_editor.analysis.explore.findings import StuckError
from ofrenda_editor.analysis.explore.pilot import Pilot

__all__ = ["Pilot", "StuckError"]
