"""Finding matches and legal swaps."""
