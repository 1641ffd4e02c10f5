"""How worlds look."""
