"""Editing worlds."""
