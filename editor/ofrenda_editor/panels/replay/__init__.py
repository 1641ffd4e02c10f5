"""The Replay panel: watching, scrubbing and taking over a replay, and running a project's replays as a suite."""

from ofrenda_editor.panels.replay.panel import ReplayPanel

__all__ = ["ReplayPanel"]
