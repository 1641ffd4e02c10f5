"""The Playtest panel: how hard the open level is, and the project's difficulty curve."""
