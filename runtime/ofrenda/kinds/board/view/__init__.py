"""How boards look."""
