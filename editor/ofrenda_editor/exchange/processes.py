"""Running another program, in a way that can be cancelled."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile

RUN_MODULE = (sys.executable, "-P", "-X", "utf8", "-m")
"""-P keeps the working folder off the import path: a project's files must never be run as code."""


def _wait_for_process(process: "subprocess.Popen[bytes]", report: Callable[[], None]) -> int:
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


def error_output_of(command: list[str], report: Callable[[], None]) -> str | None:
    """Run a program, and `report` meanwhile. If it fails, returns what it wrote to standard error."""
    with TemporaryFile() as errors:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors)
        if not _wait_for_process(process, report):
            return None
        errors.seek(0)
        return errors.read().decode("utf-8", "replace")
