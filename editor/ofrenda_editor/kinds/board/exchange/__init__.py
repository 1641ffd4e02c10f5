"""Boards to and from spreadsheets, and from JSON."""
