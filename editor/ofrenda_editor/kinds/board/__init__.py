"""Editing boards."""
