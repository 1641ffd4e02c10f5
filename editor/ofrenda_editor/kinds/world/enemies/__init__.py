"""Editing enemies: behaviours, their preview, and the paths that they patrol."""
