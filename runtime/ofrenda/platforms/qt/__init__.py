"""The desktop, through Qt."""
