"""The rules of adventure worlds."""
