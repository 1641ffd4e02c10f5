"""The Replay panel: watching, scrubbing and taking over a replay, and running a project's replays as a suite."""
