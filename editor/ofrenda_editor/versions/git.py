"""Asking git about the repository that a project is in."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.storage import Files, Folder

BASE_STAGE, OURS_STAGE, THEIRS_STAGE = 1, 2, 3

_EVERY_COMMIT = ("--all", "--reflog")
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Repository:
    """Git, as it answers in a project's folder. Paths count from that folder, wherever it lies in the repository."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def exists(self) -> bool:
        """It starts no program, so it may be asked often."""
        return any((each / ".git").exists() for each in (self.folder, *self.folder.absolute().parents))

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        """Git's output. Raises `OfrendaError` if it fails."""
        command = ["git", "--literal-pathspecs", *arguments]
        try:
            done = subprocess.run(
                command,
                cwd=self.folder,
                env=self._environment(),
                input=given,
                capture_output=True,
                creationflags=_NO_WINDOW,
            )
        except OSError as error:
            message = tr("Git cannot be started: {cause}. Is it installed?", cause=error.strerror)
            raise OfrendaError.at(self.folder, message) from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise OfrendaError.at(self.folder, tr("Git refused: {cause}", cause=cause))
        return done.stdout

    def _environment(self) -> dict[str, str]:
        return dict(os.environ)

    def answer(self, *arguments: str, given: bytes = b"") -> bytes | None:
        """As `run`, but None if it fails, or if there is no repository."""
        with suppress(OfrendaError):
            return self.run(*arguments, given=given) if self.exists else None
        return None

    def words(self, *arguments: str, given: bytes = b"") -> str:
        """As `answer`, as text; nothing if it fails."""
        return (self.answer(*arguments, given=given) or b"").decode(errors="surrogateescape").strip()

    def read(self, revision: str, path: str) -> bytes | None:
        """As a checkout would write it: with the clone's line ends, and a picture in place of a pointer of Git LFS."""
        return self.answer("cat-file", "--filters", f"{revision}:./{path}")

    def staged(self, stage: int, path: str) -> bytes:
        """One version of an unmerged file; empty if that side has no such file."""
        return self.read(f":{stage}", path) or b""

    def fork(self, one: str, other: str) -> str:
        """The latest commit that both come from; nothing if there is none."""
        return one and other and self.words("merge-base", one, other)

    def changed(self, old: str, new: str) -> list[str]:
        return self.words("diff", "--name-only", "--no-renames", "--relative", "-z", old, new, "--").split("\0")

    def unmerged(self) -> list[str]:
        entries = self.words("ls-files", "--unmerged", "-z").split("\0")
        return list(dict.fromkeys(entry.partition("\t")[2] for entry in entries if entry))

    def mark_resolved(self, path: str) -> None:
        self.run("add", "--all", "--", path)

    def setting(self, name: str) -> str:
        return self.words("config", "--get", name)

    def commit_of(self, data: bytes, path: str) -> str:
        """The latest commit that made `data` the contents of `path`; nothing if there is none."""
        blob = self.words("hash-object", "--stdin", f"--path={path}", given=data)
        return next((entry.commit for entry in self._log([path], "--all", "-c") if entry.blob == blob), "")

    def commits_that_wrote(self, paths: list[str]) -> dict[str, list[str]]:
        """For each file, those that gave it the contents that it has now; even one that a rebase has replaced."""
        blobs = dict(zip(paths, self.words("hash-object", "--", *paths).split(), strict=False))
        return _by_path(entry for entry in self._log(paths, *_EVERY_COMMIT) if entry.blob == blobs.get(entry.path))

    def commits_that_edited(self, paths: list[str], pattern: str) -> dict[str, list[str]]:
        """For each file, those that changed a line which matches `pattern`; even one that a rebase has replaced."""
        return _by_path(self._log(paths, *_EVERY_COMMIT, "--diff-filter=M", f"-G{pattern}"))

    def _log(self, paths: list[str], *options: str) -> Iterator["_LogEntry"]:
        """The latest first."""
        layout = ("--format=%H", "--raw", "--no-abbrev", "--no-renames", "--no-show-signature", "--no-textconv", "-z")
        log = self.words("log", *layout, *options, "--", *paths) if paths else ""
        prefix = log and self.words("rev-parse", "--show-prefix")
        parts, commit = iter(log.split("\0")), ""
        for part in parts:
            if part.lstrip().startswith(":"):
                yield _LogEntry(commit, next(parts).removeprefix(prefix), part.split()[-2])
            elif part.strip():
                commit = part.strip()


class GuardedRepository(Repository):
    """For what is asked as a project opens. Git runs no program that the repository's own settings name.

    A project that comes as an archive may bring a `.git` folder, and opening a project never runs code.
    """

    def _environment(self) -> dict[str, str]:
        environment = {"GIT_ALLOW_PROTOCOL": "", "GIT_CONFIG_COUNT": str(len(self._overrides))}
        for index, (name, value) in enumerate(self._overrides.items()):
            environment |= {f"GIT_CONFIG_KEY_{index}": name, f"GIT_CONFIG_VALUE_{index}": value}
        return super()._environment() | environment

    @cached_property
    def _overrides(self) -> dict[str, str]:
        """The user's own filters stay, such as that of Git LFS."""
        listing = ("config", "--show-scope", "--name-only", "-z", "--get-regexp", r"^filter\.")
        parts = Repository(self.folder).words(*listing).split("\0")
        filters = [name for scope, name in zip(parts[::2], parts[1::2], strict=False) if scope in ("local", "worktree")]
        return {"core.fsmonitor": "", **dict.fromkeys(filters, "")}


class _LogEntry(NamedTuple):
    """A commit's change to one file."""

    commit: str
    path: str
    blob: str


def _by_path(entries: Iterable[_LogEntry]) -> dict[str, list[str]]:
    commits: dict[str, list[str]] = {}
    for entry in entries:
        commits.setdefault(entry.path, []).append(entry.commit)
    return commits


class FilesThen(Files):
    """A project's files as they were when `data` was committed as `path`. Those that git lacks are as they are now."""

    def __init__(self, folder: Folder, path: str, data: bytes) -> None:
        self._folder, self._path, self._data = folder, path, data
        self._repository = Repository(folder.root)
        self._read: dict[str, bytes | None] = {}

    @cached_property
    def commit(self) -> str:
        return self._repository.commit_of(self._data, self._path)

    def describe(self) -> str:
        """The commit's author and subject; nothing if it is not known."""
        return self.commit and self._repository.words("log", "-1", "--format=%an: %s", self.commit, "--")

    def _committed(self, path: str) -> bytes | None:
        if path not in self._read:
            self._read[path] = self._repository.read(self.commit, path) if self.commit else None
        return self._read[path]

    def read(self, path: str) -> bytes:
        return self._committed(path) or self._folder.read(path)

    def exists(self, path: str) -> bool:
        return self._folder.exists(path) or self._committed(path) is not None

    def paths(self) -> list[str]:
        return self._folder.paths()

    def label(self, path: str) -> str:
        return self._folder.label(path)
