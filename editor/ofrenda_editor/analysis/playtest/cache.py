"""Finished results, kept in the user's cache folder under a hash of all that they depend on."""

import json
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Results

MAX_ENTRIES = 5000


class ResultCache:
    """Finished playtests on disk, by the key of their job.

    A cache that cannot be read or written, or an entry that is damaged, only means playing again.
    """

    def __init__(self) -> None:
        self.folder = user_cache_path("Ofrenda", appauthor=False) / "playtests"

    def get(self, job: PlaytestJob) -> Results | None:
        try:
            results = Results.from_json(json.loads(self._file(job).read_bytes()))
            os.utime(self._file(job))
        except (OSError, ValueError, LookupError, TypeError):
            return None
        return results if results.runs else None

    def put(self, job: PlaytestJob, results: Results) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            self._file(job).write_text(json.dumps(results.to_json()), encoding="ascii")

    def prune(self) -> None:
        """Keep those that were used last."""
        with suppress(OSError):
            for file in sorted(self.folder.glob("*.json"), key=lambda file: file.stat().st_mtime)[:-MAX_ENTRIES]:
                file.unlink()

    def _file(self, job: PlaytestJob) -> Path:
        return self.folder / f"{job.key}.json"
