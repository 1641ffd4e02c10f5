"""Editing bubble fields."""
