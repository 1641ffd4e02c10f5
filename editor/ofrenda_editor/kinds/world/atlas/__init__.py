"""The World Map: every world at its place, with the doors and the edges that join them."""
