"""A world in play."""
