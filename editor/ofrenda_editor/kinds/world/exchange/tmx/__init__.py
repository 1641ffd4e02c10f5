"""A world as a Tiled map, with its pictures in a folder beside it."""
