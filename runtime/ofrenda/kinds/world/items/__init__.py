"""The party, and what it carries."""
