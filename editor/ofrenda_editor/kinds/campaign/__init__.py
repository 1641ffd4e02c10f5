"""A campaign in the editor."""
