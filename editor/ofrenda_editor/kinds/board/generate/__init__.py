"""Generating boards: their layouts, and the gallery in which they are chosen."""
