"""The game’s window, menus and keys."""
