"""The only place that tunes Python's garbage collector, whose settings belong to the whole process."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS = 50_000


def collect_less_often() -> None:
    """At Python's usual 700 new objects, a large scene has the collector stop the window again and again."""
    gc.set_threshold(_YOUNG_OBJECTS)


@contextmanager
def paused() -> Iterator[None]:
    """For work that makes many objects and keeps them, so that searching them for garbage is wasted. It may nest."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def importing() -> Iterator[None]:
    """Modules last for good, so the collector need not look through them, now or later."""
    module_count = len(sys.modules)
    with paused():
        yield
        if len(sys.modules) > module_count:
            freeze()


def freeze() -> None:
    """Has the collector skip every object that exists now."""
    gc.freeze()


def unfreeze() -> None:
    gc.unfreeze()
