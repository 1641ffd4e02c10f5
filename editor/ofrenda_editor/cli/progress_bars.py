"""Showing the `Progress` of long work on a terminal."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ofrenda.cli.common import progress
from ofrenda_editor.progress import Progress

_BRIEF_SECONDS = 0.5


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage that lasts long enough to tell how far it is."""
    with ExitStack() as bar:
        stage = ""
        began = 0.0
        shown = 0
        advance = None

        def on_progress(activity: str, fraction: float) -> None:
            nonlocal stage, began, shown, advance
            if activity != stage:
                bar.close()
                stage = activity
                began = time.monotonic()
                shown = 0
                advance = None
            elif time.monotonic() - began > _BRIEF_SECONDS:
                advance = advance or bar.enter_context(progress(100, activity, worth_showing=True))
                advance(round(fraction * 100) - shown)
                shown = round(fraction * 100)

        yield on_progress
