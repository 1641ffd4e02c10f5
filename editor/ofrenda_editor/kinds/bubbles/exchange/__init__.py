"""Bubble fields from Frozen Bubble."""
