"""Replacing one tile by another: on a layer, in a scene or in the whole project."""
