"""The one pool of worker processes, for replays, playtests and the progression proof.

With `concurrent.futures` and the pools built like it, the workers share their pipes, so one that dies or is killed
takes the rest with it. Here each worker has a pipe of its own, and a thread in the parent that feeds it.
"""

import atexit
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from ofrenda import garbage_collector
from ofrenda.i18n import choose_language, language
from ofrenda.loaders import loader_names, run_loaders

T = TypeVar("T")

MAX_ATTEMPTS = 3
"""A task is tried again when its process dies, since the cause may lie elsewhere."""


def cpu_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerDiedError(Exception):
    """The error of a task whose process died on every attempt."""


class _Task(NamedTuple):
    call: Callable[[], object]
    future: Future[Any]


class ProcessPool:
    """Runs functions in worker processes, which speak this process's language and load the same plug-ins.

    The workers start at once, and never outlive this process. `start_method` may be "fork" only where no window
    and no other thread exists yet.
    """

    def __init__(self, size: int, *, start_method: str = "spawn", niceness: int = 0) -> None:
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._is_shut_down = False
        self._workers = [_Worker(self._tasks, start_method, niceness) for _ in range(size)]
        for worker in self._workers:  # only now, as a process with threads must not fork
            worker.thread.start()
        atexit.register(self.shutdown)

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers]

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The arguments are pickled later, on another thread, so they must not change."""
        future: Future[T] = Future()
        if self._is_shut_down:
            future.cancel()
        else:
            self._tasks.put(_Task(partial(function, *arguments), future))
        return future

    def abort(self, future: Future[Any]) -> None:
        """Cancels a task. If it is running, its process is replaced, and it fails with `CancelledError`."""
        if not future.cancel():
            for worker in self._workers:
                worker.abort(future)

    def shutdown(self) -> None:
        """Aborts every task, and ends the processes without waiting for their work."""
        atexit.unregister(self.shutdown)
        self._is_shut_down = True
        for worker in self._workers:
            worker.stop()
        for _ in self._workers:
            self._tasks.put(None)
        for worker in self._workers:
            worker.thread.join()


class _Worker:
    """The parent's side of one worker: its process, and the thread that feeds it and replaces it if it dies."""

    def __init__(self, tasks: SimpleQueue[_Task | None], start_method: str, niceness: int) -> None:
        self._tasks = tasks
        self._niceness = niceness
        self._lock = threading.Lock()
        """Keeps a process from being replaced while it is being killed."""
        self._running: Future[Any] | None = None
        self._is_aborted = False
        self._is_stopped = False
        self._start_process(start_method)
        self.thread = threading.Thread(target=self._feed, daemon=True)

    def abort(self, future: Future[Any]) -> None:
        with self._lock:
            if self._running is future and not self._is_aborted:
                self._is_aborted = True
                self.process.kill()

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            self.process.kill()

    def _start_process(self, start_method: str) -> None:
        context: Any = multiprocessing.get_context(start_method)
        pipe, workers_end = context.Pipe()
        # If the parent kept the worker's end open, it would wait for ever on a worker that dies in mid-message.
        with workers_end:
            arguments = (workers_end, language(), loader_names(), self._niceness)
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
        self.process = process
        self._pipe = pipe
        self._is_ready = False

    def _end_process(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def _replace_process(self) -> None:
        with self._lock:
            if self._is_stopped:
                return
            self._end_process()
            self._start_process("spawn")

    def _wait_until_ready(self) -> None:
        """So that a task is not counted as running, or kept from another worker, while this one starts."""
        if not self._is_ready:
            self._is_ready = True
            with suppress(EOFError, OSError):  # the next task finds that it is dead
                # On Windows the parent holds the worker's end until the worker takes it, so an early death is no EOF.
                if self._pipe in wait([self._pipe, self.process.sentinel]):
                    self._pipe.recv_bytes()
                else:
                    self._pipe.close()

    def _feed(self) -> None:
        self._wait_until_ready()
        while task := self._tasks.get():
            self._run(task)
            del task  # or its arguments and its result would be kept while the worker is idle
            self._wait_until_ready()
        self._end_process()

    def _run(self, task: _Task) -> None:
        with self._lock:
            if self._is_stopped:
                task.future.cancel()
            if not task.future.set_running_or_notify_cancel():
                return
            self._running, self._is_aborted = task.future, False
        try:
            task.future.set_result(self._call(task.call))
        except BaseException as error:
            task.future.set_exception(error)
        self._running = None

    def _call(self, call: Callable[[], object]) -> object:
        request = pickle.dumps(call, pickle.HIGHEST_PROTOCOL)
        for _ in range(MAX_ATTEMPTS):
            try:
                self._wait_until_ready()
                self._pipe.send_bytes(request)
                reply = self._pipe.recv_bytes()
            except (EOFError, OSError):
                self._replace_process()
                if self._is_aborted or self._is_stopped:
                    raise CancelledError from None
            else:
                result, error = pickle.loads(reply)
                if error is not None:
                    raise error
                return result
        raise WorkerDiedError


def _serve(pipe: Connection, language_code: str, loaders: tuple[str, ...], niceness: int) -> None:
    """The whole life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends its workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    choose_language(language_code)
    with garbage_collector.paused():
        run_loaders(loaders)
        garbage_collector.freeze()  # or each full collection would walk the modules, and copy a fork's shared pages
    with suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        while True:
            pipe.send_bytes(_reply_to(pipe.recv_bytes()))


def _reply_to(request: bytes) -> bytes:
    """The pickle of a result and an error, one of which is None."""
    try:
        return pickle.dumps((pickle.loads(request)(), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback is not pickled
        return pickle.dumps((None, error))


def _exit_with_parent() -> None:
    """Even if the parent is killed outright, and even in the middle of a task."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
