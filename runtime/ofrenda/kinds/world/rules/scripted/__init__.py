"""Enemies that follow a behaviour: its plan, their movements and their attacks."""
