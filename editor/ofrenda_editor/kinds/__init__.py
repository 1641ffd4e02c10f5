"""The built-in kinds of level. Each folder holds all that the editor knows of one kind, and `kind.py` describes it."""
