import os
import subprocess
import sys
import time
from concurrent.futures import CancelledError

import psutil
import pytest

from ofrenda.i18n import language
from ofrenda.process_pool import ProcessPool, WorkerDiedError


@pytest.fixture
def pool(spanish):
    pool = ProcessPool(1)
    yield pool
    pool.shutdown()


def wait_until_running(future):
    while not future.running():
        time.sleep(0.01)


def editor_kind_count():
    from ofrenda_editor.editor_kind import EDITOR_KINDS

    return len(list(EDITOR_KINDS))


def test_a_worker_has_its_parents_language_and_kinds_and_survives_errors(pool):
    pids = pool.pids
    assert pool.submit(language).result(60) == "es"
    assert pool.submit(editor_kind_count).result(60) == editor_kind_count() >= 4
    assert isinstance(pool.submit(int, "x").exception(60), ValueError)
    assert "pickle" in str(pool.submit(len, (n for n in "not to be sent")).exception(60))
    assert "pickle" in str(pool.submit(memoryview, b"not to be returned").exception(60))
    assert [pool.submit(os.getpid).result(60)] == pids


def test_shutting_down_does_not_wait_for_the_work(pool):
    (pid,) = pool.pids
    running = pool.submit(time.sleep, 3600)
    waiting = pool.submit(len, bytes(1 << 20))  # more than a pipe holds
    wait_until_running(running)
    pool.shutdown()
    assert isinstance(running.exception(0), CancelledError)
    assert waiting.cancelled()
    assert pool.submit(abs, 1).cancelled()
    assert not psutil.pid_exists(pid)


def test_aborting_a_running_task_leaves_the_next_to_run(pool):
    stuck, following = pool.submit(time.sleep, 3600), pool.submit(abs, -1)
    wait_until_running(stuck)
    pool.abort(stuck)
    assert isinstance(stuck.exception(60), CancelledError)
    assert following.result(60) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe there carries whole messages")
def test_a_death_in_the_middle_of_an_answer_fails_that_task_alone(pool):
    cut_off = (
        "import os; from multiprocessing.connection import Connection;"
        "Connection._send = lambda line, data, os=os: (os.write(line.fileno(), data[:9]), os._exit(1))"
    )
    fatal, following = pool.submit(exec, cut_off), pool.submit(abs, -1)
    assert isinstance(fatal.exception(60), WorkerDiedError)
    assert following.result(60) == 1


BUSY_PARENT = (
    "import time; from ofrenda.process_pool import ProcessPool; pool = ProcessPool(1);"
    "pool.submit(abs, 1).result(); pool.submit(time.sleep, 60); print(*pool.pids, flush=True); input()"
)


@pytest.mark.parametrize("is_killed", [True, False])
def test_a_worker_ends_silently_with_its_parent(is_killed):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], **pipes) as parent:
        worker = int(parent.stdout.readline())
        assert worker in [child.pid for child in psutil.Process(parent.pid).children(recursive=True)]
        if is_killed:
            parent.kill()
        # The worker holds the same pipes open for as long as it lives.
        assert parent.communicate(b"\n", timeout=30) == (b"", b"")


def test_a_worker_that_dies_before_it_has_taken_its_pipe_is_replaced(monkeypatch):
    """As on Windows, the parent still holds that end."""
    with monkeypatch.context() as patch:
        patch.setattr("multiprocessing.connection._ConnectionBase.__exit__", lambda end, *error: held.append(end))
        held = []
        pool = ProcessPool(1)
    try:
        psutil.Process(pool.pids[0]).kill()
        assert pool.submit(len, bytes(1_000_000)).result(timeout=120) == 1_000_000
    finally:
        held[0].close()
        pool.shutdown()
