"""A world as a Tiled map, with its pictures in a folder beside it; and such a map as that world again."""
