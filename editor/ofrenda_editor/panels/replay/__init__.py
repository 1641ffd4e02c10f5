"""The Replay panel."""
