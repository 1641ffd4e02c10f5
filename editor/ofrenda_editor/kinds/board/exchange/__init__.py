"""Boards to and from spreadsheets."""
