"""Reports on many replays: their words, their maps, and their files."""
