"""Bubble fields to and from spreadsheets, and from Frozen Bubble."""
