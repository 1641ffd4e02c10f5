"""Marks for tests that need what not every system has."""

import multiprocessing
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

with TemporaryDirectory() as _scratch:
    Path(_scratch, "file").touch()
    with suppress(OSError):  # Windows allows it only in Developer Mode
        Path(_scratch, "link").symlink_to("file")
    _has_links, _ignores_case = Path(_scratch, "link").is_symlink(), Path(_scratch, "FILE").exists()

needs_links = pytest.mark.skipif(not _has_links, reason="needs symbolic links")
needs_case = pytest.mark.skipif(_ignores_case, reason="needs a disk that tells capitals from small letters")
needs_fork = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
needs_any_name = pytest.mark.skipif(sys.platform == "win32", reason="needs a file whose name Windows forbids")
needs_free_folders = pytest.mark.skipif(sys.platform == "win32", reason="Windows holds on to a folder that is watched")
