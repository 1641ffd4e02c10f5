"""Sounds, made from numbers and mixed as they play."""
