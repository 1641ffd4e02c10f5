"""The theme, the commands’ names and keys, and small widgets that the rest share."""
