"""How long work tells where it is, and learns that it is no longer wanted."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile

Progress = Callable[[str, float], None]
"""Takes what is being done, and how much of that is done, from 0 to 1. It raises `Cancelled` to stop the work."""

RUN_MODULE = (sys.executable, "-P", "-X", "utf8", "-m")
"""-P keeps the working folder off the import path: a project's files must never be run as code."""


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop the work."""


def ignore_progress(doing: str, share: float) -> None:
    pass


def wait_for_process(process: "subprocess.Popen[bytes]", report: Callable[[], None]) -> int:
    """Wait for the exit status, and `report` meanwhile. If that raises, the process is ended."""
    try:
        while process.poll() is None:
            report()
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    finally:
        process.kill()
        process.wait()
    return process.returncode


def complaint_of(command: list[str], report: Callable[[], None]) -> str | None:
    """Run a program, and `report` meanwhile. If it fails, returns what it wrote to standard error."""
    with TemporaryFile() as errors:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors)
        if not wait_for_process(process, report):
            return None
        errors.seek(0)
        return errors.read().decode("utf-8", "replace")
