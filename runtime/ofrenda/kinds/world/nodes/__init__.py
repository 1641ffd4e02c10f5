"""The nodes of a world's scene."""
