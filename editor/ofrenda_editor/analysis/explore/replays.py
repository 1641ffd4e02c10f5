"""The replays of what exploring found."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from ofrenda.game.input_log import InputLog
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.replay.data import ReplayData
from ofrenda.replay.expectations import expect_table
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda.scene.toml_writer import Block, dump
from ofrenda_editor.analysis.explore.findings import Finding
from ofrenda_editor.analysis.explore.job import Exploration

WHOLE_GAME = "whole_game"

_ENDINGS = {"win": "", "locks": "-locks"}
"""Of the names of replays, for the kinds of finding of which there is only one."""


def finding_files(findings: Iterable[Finding], folder: Path, name: str) -> Iterator[Path]:
    """One for each. That of the win is called just `name`."""
    counts = Counter[str]()
    for finding in findings:
        counts[finding.kind] += 1
        ending = _ENDINGS.get(finding.kind, f"-{finding.kind}-{counts[finding.kind]}")
        yield folder / f"{name}{ending}{REPLAY_SUFFIX}"


def recording(exploration: Exploration, finding: Finding) -> bytes:
    """As the game would have recorded it, with hashes and a copy of the scenes. A last note says what was found."""
    recorder = Recorder(with_file_tracking(exploration.project), ReplayData(exploration.scene, exploration.seed))
    inputs = InputLog.of(finding.inputs).inputs
    try:
        for tick in range(finding.ticks):
            recorder.tick(inputs.get(tick, ()))
    except Exception:
        if finding.kind != "crash":
            raise
    recorder.input_log.assertions += finding.assertions
    recorder.note(finding.message)
    return recorder.to_bytes(finding.expected)


def typed_replay(scene_file: Path, seed: int, finding: Finding, folder: Path) -> bytes:
    """Only the inputs, for a file in `folder`."""
    log = InputLog.of(finding.inputs)
    log.assertions += finding.assertions
    if finding.kind != "win":
        log.notes.append((finding.ticks, finding.message))
    scene = Path(os.path.relpath(scene_file, folder)).as_posix()
    top = {"scene": scene, "seed": seed, "ticks": finding.ticks, "inputs": Block("\n".join(log.lines()))}
    return dump(top) + expect_table(finding.expected).encode()
