"""Open files: undoable edits, and saving."""
