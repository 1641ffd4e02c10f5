"""A run across a project's scenes, saved games, and exported archives."""
