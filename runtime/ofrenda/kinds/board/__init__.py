"""The rules of match-3 boards."""
