"""Cutting a stretch of the replay out for a ticket."""
