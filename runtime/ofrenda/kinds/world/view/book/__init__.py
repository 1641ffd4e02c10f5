"""The book that the player opens in a world: its map, the objectives, and what was said."""
