"""Recording a run, and keeping the latest recordings in storage as they are made."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.input_log import MAX_TICKS, InputLog, note_line, summarize_state
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.game.run import Run
from ofrenda.game.storage import Storage
from ofrenda.replay.data import INPUTS_BEGIN, ReplayData
from ofrenda.replay.expectations import expect_table
from ofrenda.replay.project_copy import TrackingFiles
from ofrenda.rules.actions import Action, is_move
from ofrenda.rules.events import Event
from ofrenda.rules.level import RULES_VERSION, TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda.scene.toml_writer import Block, dump
from ofrenda.version import __version__

MAX_RECORDINGS = 20


def is_hashed_after(ticks: int, has_moved: bool) -> bool:
    return has_moved or ticks % TICKS_PER_SECOND == 0


class Recorder:
    """Records a run from the start of `replay_data`. `project` comes from `with_file_tracking`."""

    def __init__(self, project: Project, replay_data: ReplayData) -> None:
        assert isinstance(project.files, TrackingFiles)
        self.files = project.files
        self._start = replay_data
        self.run = replay_data.start(project)
        self._first_node = self.run.node
        self.input_log = InputLog()
        self.ticks = 0
        self._last_hash = ""
        self.has_failed = False
        """Whether the latest tick raised, and left the run half done."""
        self._record_hash()

    def reset_to(self, run: Run, input_log: InputLog, ticks: int) -> None:
        """Go on from `run`, to which `input_log` has led in that many ticks."""
        self.run = run
        self.input_log = input_log
        self.ticks = ticks
        self._last_hash = ""
        self.has_failed = False

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        if self.ticks >= MAX_TICKS:  # the game goes on, and its replay ends here
            return self.run.tick(inputs)
        if inputs:
            self.input_log.inputs[self.ticks] = list(inputs)
            self._on_lines_added("".join(f"{self.ticks} {action}\n" for action in inputs))
        self.ticks += 1  # first, so that a tick that raises is part of the replay
        self.has_failed = True
        events = self.run.tick(inputs)
        self.has_failed = False
        if is_hashed_after(self.ticks, any(map(is_move, inputs))):
            self._record_hash()
        return events

    def note(self, text: str) -> None:
        self.input_log.notes.append((self.ticks, text))
        self._on_lines_added(note_line(self.ticks, text) + "\n")

    def _record_hash(self) -> None:
        if (now := self.run.hash()) != self._last_hash:  # a board that waits adds no lines
            input_log, previous = self.input_log, next(reversed(self.input_log.hashes), None)
            input_log.hashes[self.ticks] = self._last_hash = now
            input_log.numbers[self.ticks] = summarize_state(self.run.state())
            self._on_lines_added(input_log.hash_line(self.ticks, previous) + "\n")

    def _on_lines_added(self, lines: str) -> None:
        """`lines` have been added to the input log."""

    def to_bytes(
        self, expect: Mapping[str, object] | None = None, extra_keys: Mapping[str, object] | None = None
    ) -> bytes:
        """The replay so far. `extra_keys` are keys to write beside the recording's own."""
        input_log = self.input_log
        if not self.has_failed and self.ticks < MAX_TICKS:
            numbers = input_log.numbers | {self.ticks: summarize_state(self.run.state())}
            input_log = replace(input_log, hashes=input_log.hashes | {self.ticks: self.run.hash()}, numbers=numbers)
        text = self._open_ended_bytes(input_log, {"ticks": self.ticks, **(extra_keys or {})})
        return text + f"'''\n{expect_table(expect or {})}".encode()

    def _open_ended_bytes(self, input_log: InputLog, extra_keys: Mapping[str, object]) -> bytes:
        """All but the quotes that close `inputs`, which comes last so that lines can be appended."""
        start, settings = self._start, self.run.project.settings
        top = {"start": self._first_node.scene.path, "start_id": self._first_node.id, "seed": start.seed, **extra_keys}
        top |= {
            "rules": RULES_VERSION,
            "engine": __version__,
            "game": settings.id,
            "game_version": settings.version,
        }
        top |= {"party": start.party, "save": Block(start.save)}
        head = dump({key: value for key, value in top.items() if value not in ("", {})})
        lines = "".join(f"{line}\n" for line in input_log.lines())
        return head + "\n".join(["", *self.files.to_toml(), INPUTS_BEGIN + lines]).encode(errors="replace")


class FileRecorder(Recorder):
    """A recorder that writes each line before its tick is played, so that even a killed game leaves its replay.

    Storage that cannot be written stops the writing, never the game.
    """

    def __init__(self, project: Project, replay_data: ReplayData, storage: Storage, folder: Path) -> None:
        self._storage = storage
        self.file = folder / replay_name()
        self._files_written: int | None = None
        super().__init__(project, replay_data)
        for old in storage.files(folder, REPLAY_SUFFIX)[:-MAX_RECORDINGS]:
            storage.delete(old)

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        events = super().tick(inputs)
        if self._files_written != len(self.files.used):
            self._on_lines_added("")
        return events

    def _on_lines_added(self, lines: str) -> None:
        with suppress(OfrendaError):
            if self._files_written == len(self.files.used):
                self._storage.append(self.file, lines.encode(errors="replace"))
            else:  # another scene has joined the copy
                self._files_written = len(self.files.used)
                self._storage.write(self.file, self._open_ended_bytes(self.input_log, {}))

    def close(self) -> None:
        with suppress(OfrendaError):
            self._storage.write(self.file, self.to_bytes())


def replay_name() -> str:
    """A file name that sorts by time, and that no other recording of the same second shares."""
    return f"{datetime.now():%Y-%m-%d_%H-%M-%S}_{secrets.token_hex(6)}{REPLAY_SUFFIX}"
