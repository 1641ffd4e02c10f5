"""A game that runs without Python: a player for one system, assembled once, and copied with the game beside it."""
