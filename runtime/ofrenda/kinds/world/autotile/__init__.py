"""Auto-tiling: a grid of painted values, and the rules that dress it with tiles."""
