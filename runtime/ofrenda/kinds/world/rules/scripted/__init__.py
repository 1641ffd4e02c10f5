"""Enemies that follow a behaviour: their state machine, their movements and their attacks."""
