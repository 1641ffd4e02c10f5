"""A campaign on screen."""
