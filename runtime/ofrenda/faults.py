"""Wording an exception that no input should cause, and tracing it to a plug-in's code if it came through that."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr

PLUGIN_PACKAGES: set[str] = set()
"""The top-level modules of the plug-ins that this process has loaded, or tried to."""


def plugin_line(error: BaseException) -> str | None:
    """`FILE:LINE` of the last line of a plug-in that ran before `error`, if it is in the traceback."""
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").partition(".")[0] in PLUGIN_PACKAGES:
            return f"{frame.f_code.co_filename}:{line}"
    return None


def describe_fault(error: BaseException) -> str:
    cause = str(error) if isinstance(error, OfrendaError) else repr(error)
    place = plugin_line(error)
    return tr("{cause} (at {place})", cause=cause, place=place) if place else cause


@contextmanager
def reporting_faults() -> Iterator[None]:
    """An exception is reported as an uncaught one would be, and the work around it goes on."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


def describe_crash(error: BaseException, tick: int) -> str:
    return tr("The game crashes at tick {tick}: {cause}", tick=tick, cause=describe_fault(error))
