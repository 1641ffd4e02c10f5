"""Campaigns: levels in order on a map, with stars and unlocking."""
