"""Exploring: a bot plays a game through a player's inputs, and keeps a replay of each thing that it finds.

A `Playthrough` is the run and its inputs, and can go back to any moment. Each kind of level has its `Pilot`.
"""
