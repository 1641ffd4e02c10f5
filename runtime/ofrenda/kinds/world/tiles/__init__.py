"""Tiles, tilesets and terrains."""
