"""Sokoban, as an example of a kind of level: push every crate onto a target."""
