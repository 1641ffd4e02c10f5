"""Aseprite's own files, as pictures, tilesets and sprite sheets."""
