"""Recordings of one and the same run, as when a player sends a bug report and also the run that it was saved from."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.replay.data import read_replay_file
from ofrenda.replay.steps import Steps
from ofrenda.scene.storage import read_bytes
from ofrenda_editor.analysis.replays.workers import Workers


def find_repeats(files: Sequence[Path], workers: Workers) -> Steps[dict[Path, Path]]:
    """For each recording that is all or the beginning of another, that other. Typed replays are never repeats."""
    alike: dict[bytes, list[Path]] = defaultdict(list)

    def take(file: Path, opening: bytes | Diagnostic) -> None:
        if opening and isinstance(opening, bytes):
            alike[opening].append(file)

    yield from workers.each(tr("Looking for repeats"), _opening, files, take)
    repeats: dict[Path, Path] = {}
    for group in (group for group in alike.values() if len(group) > 1):
        inputs: dict[str, Path] = {}
        lengths: dict[Path, int] = {}
        for file in group:
            try:
                _, text, lengths[file] = _read(file)
            except OfrendaError:  # it has changed meanwhile, which reading it will report
                continue
            kept = inputs.setdefault(text, file)
            if lengths[file] > lengths[kept]:
                repeats[kept] = inputs[text] = file
            elif kept != file:
                repeats[file] = kept
            yield
        for text, following in pairwise(sorted(inputs)):
            if following.startswith(text):
                repeats[inputs[text]] = inputs[following]
    return repeats


def _opening(file: Path) -> Steps[bytes]:
    """The same for recordings that begin alike, down to the tick of the first input; empty for a typed replay."""
    yield
    start, inputs, _ = _read(file)
    return hashlib.sha256((start + inputs.partition("\n")[0]).encode()).digest() if start else b""


def _read(file: Path) -> tuple[str, str, int]:
    """How the recording starts, its lines of input, and the tick of its last line."""
    data = read_replay_file(read_bytes(file), str(file))[0].data
    start = repr([data.get(key) for key in ("game", "start", "seed", "save")]) if "start" in data else ""
    lines = [words for line in str(data.get("inputs", "")).splitlines() if len(words := line.split()) > 1]
    inputs = "".join(" ".join(words) + "\n" for words in lines if words[1] not in ("hash", "note", "expect"))
    last = lines[-1][0] if lines else ""
    return start, inputs, int(last) if last.isdecimal() and len(last) < 10 else 0
