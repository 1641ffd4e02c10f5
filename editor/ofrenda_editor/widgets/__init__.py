"""The theme, the commands’ actions, and small widgets that the rest share."""
