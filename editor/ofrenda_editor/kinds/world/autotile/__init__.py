"""Auto-tiling in the editor: painting values, and the panel in which rules are made."""
