"""How long work tells where it is, and learns that it is no longer wanted."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes what is being done, and how much of that is done, from 0 to 1. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop the work."""


def ignore_progress(doing: str, share: float) -> None:
    pass
