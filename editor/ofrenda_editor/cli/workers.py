"""Where a command's bots play, and the progress bar meanwhile."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from ofrenda.cli.common import clear_progress, progress
from ofrenda.process_pool import cpu_count
from ofrenda_editor.analysis.playtest.cluster import ClusterExecutor
from ofrenda_editor.analysis.playtest.executors import BatchExecutor, InlineExecutor, PoolExecutor
from ofrenda_editor.cli.bot_options import RunOptions

T = TypeVar("T")


@contextmanager
def workers(options: RunOptions, caption: str, total: int) -> Iterator[tuple[BatchExecutor, Callable[[int], None]]]:
    """An executor, and what advances a progress bar towards `total`."""
    with closing(_open_executor(options)) as executor, progress(total, caption, worth_showing=True) as advanced:
        yield executor, advanced


def results_of(
    work: Callable[[BatchExecutor], Iterable[T]], options: RunOptions, caption: str, count: int
) -> Iterator[T]:
    """Each of the `count` things that `work` yields, with the progress bar out of the way of what is printed."""
    with workers(options, caption, count) as (executor, advanced):
        for result in work(executor):
            clear_progress()
            yield result
            advanced(1)


def _open_executor(options: RunOptions) -> BatchExecutor:
    if options.scheduler is not None:
        return ClusterExecutor(options.scheduler)
    jobs = options.jobs or cpu_count()
    # A fork starts at once. It is safe here, where no window and no thread of ours exists yet.
    return InlineExecutor() if jobs == 1 else PoolExecutor(jobs, "fork" if sys.platform == "linux" else "spawn")
