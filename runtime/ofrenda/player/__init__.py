"""The game as a player meets it: its screens, menus and settings, on any platform."""
