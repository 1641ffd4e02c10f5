"""A piece of software that goes into a player."""

from importlib.resources.abc import Traversable
from typing import NamedTuple

FileMap = dict[str, Traversable]
"""Files on disk or in a wheel, by the `/`-separated paths that they are to have."""


class Component(NamedTuple):
    """A package's files, and what the game's notices say of it."""

    name: str
    version: str
    terms: str
    notices: list[Traversable]
    files: FileMap
