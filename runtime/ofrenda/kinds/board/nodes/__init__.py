"""The nodes of a board's scene, and their checks."""
