"""The Replay panel's pages on many replays: Coverage and Players."""
