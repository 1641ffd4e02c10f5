"""A stretch of a replay, for a ticket: as a shorter replay, or as a picture."""
