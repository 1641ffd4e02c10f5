"""The process in which the editor's proofs run, so that they never compete with the window for Python's lock."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from ofrenda_editor.extensions import load_editor_plugins

A = TypeVar("A")
T = TypeVar("T")


class ProofWorker:
    """One process, started when it is first given work, and again after it has died."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._executor: ProcessPoolExecutor | None = None

    def submit(self, function: Callable[[A], T], argument: A) -> Future[T]:
        """If the process dies meanwhile, the future raises `BrokenProcessPool`."""
        if self._executor:
            try:
                return self._executor.submit(function, argument)
            except BrokenProcessPool:
                self.stop()
        others = set(multiprocessing.active_children())
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        future = self._executor.submit(function, argument)
        self.process = next(iter(set(multiprocessing.active_children()) - others), None)
        _close_workers_pipe_ends(self._executor)
        return future

    def stop(self) -> None:
        """End it at once. Left to itself, the executor would make Python's exit wait for the proof."""
        if self.process:
            self.process.kill()
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
        self.process = self._executor = None


def _close_workers_pipe_ends(executor: Any) -> None:
    """The executor keeps them for workers to come, and so would wait for ever on one that dies in mid-message."""
    executor._call_queue._reader.close()
    executor._result_queue._writer.close()


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the editor
    threading.Thread(target=_end_with_parent, daemon=True).start()
    load_editor_plugins()


def _end_with_parent() -> None:
    """Even if the editor is killed outright."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
