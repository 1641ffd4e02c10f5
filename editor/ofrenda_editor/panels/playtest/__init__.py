"""The Playtest panel: how hard the bots find a level."""
