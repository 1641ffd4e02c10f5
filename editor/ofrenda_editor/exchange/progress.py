"""How long work tells where it is, and learns that it is no longer wanted."""

import subprocess
from collections.abc import Callable
from contextlib import suppress

Progress = Callable[[str, float], None]
"""Takes what is being done, and how much of that is done, from 0 to 1. It raises `Cancelled` to stop the work."""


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
