"""Reading Tiled's maps, tilesets, templates, world files and projects. Start at `map`."""
