"""Choosing how the things of a world look, and editing sprite sheets."""
