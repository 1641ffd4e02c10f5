"""A game that runs without Python: a frozen player, built once, and copied with the game's archive beside it."""
