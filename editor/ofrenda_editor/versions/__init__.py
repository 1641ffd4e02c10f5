"""Versions of a file: comparing two, merging three, and asking git for them. It knows nothing of Qt."""
