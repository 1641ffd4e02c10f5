"""Worlds to and from Tiled, LDtk and CSV."""
