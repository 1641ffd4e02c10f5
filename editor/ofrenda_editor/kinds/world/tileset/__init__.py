"""The Tileset panel: cutting a picture into tiles, and marking its walls, terrains and animations."""
