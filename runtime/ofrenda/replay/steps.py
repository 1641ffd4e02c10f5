"""Long work as a generator, which a window can run between frames and a command can run straight through."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that yields after each tick, and returns its result."""

_STEPS_PER_REPORT = 1000


def run_to_end(steps: Steps[T], on_progress: Callable[[int], None] = lambda ticks: None) -> T:
    """`on_progress` is told how many ticks have been played since it was last called."""
    try:
        while True:
            for _ in range(_STEPS_PER_REPORT):
                next(steps)
            on_progress(_STEPS_PER_REPORT)
    except StopIteration as stop:
        result: T = stop.value
        return result
