"""A project at one moment, in a form that can be sent to another process and proved there."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from ofrenda.i18n import choose_language
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda_editor.analysis.live_project import LiveProject, Stamps
from ofrenda_editor.kinds.world.proof.findings import Findings, examine
from ofrenda_editor.kinds.world.proof.prover import Proof, Prover


@dataclass(frozen=True)
class Snapshot:
    """The open scenes themselves, and a stamp for each file. A file is read only while it still matches its stamp."""

    root: Path
    lone_scene: str | None
    language: str
    stamps: Stamps
    scenes: dict[str, bytes]
    """Each open scene, pickled."""
    prefabs: dict[str, bytes]
    """The text of each prefab that has unsaved edits, for the closed scenes that instance it."""


class SnapshotProver:
    """Proves one snapshot after another, and reads again only what differs between them."""

    def __init__(self) -> None:
        self._last: Snapshot | None = None
        self._scenes: dict[str, Scene] = {}

    def open_scene(self, path: str) -> Scene | None:
        if path not in self._scenes and self._last and path in self._last.scenes:
            self._scenes[path] = pickle.loads(self._last.scenes[path])
        return self._scenes.get(path)

    def unsaved_bytes(self, path: str) -> bytes | None:
        return self._last.prefabs.get(path) if self._last else None

    def prove(self, snapshot: Snapshot) -> Proof | None:
        """None if a file on disk no longer matches the snapshot, which would make the proof untrue."""
        old, self._last = self._last, snapshot
        if old and (old.root, old.lone_scene, old.language) == (snapshot.root, snapshot.lone_scene, snapshot.language):
            self._follow(old, snapshot)
        else:
            choose_language(snapshot.language)
            self._scenes = {}
            self._project = LiveProject(snapshot.root, snapshot.lone_scene, snapshot.stamps, self)
            self._prover = Prover(self._project)
        proof = self._prover.prove()
        return proof if self._project.is_consistent else None

    def examine(self) -> Findings | None:
        """Of the snapshot that was last proved. None as in `prove`, or if this process has proved none."""
        if not self._last:
            return None
        findings = examine(self._prover.games)
        return findings if self._project.is_consistent else None

    def _follow(self, old: Snapshot, new: Snapshot) -> None:
        edited = {path for path in {*old.scenes, *new.scenes} if old.scenes.get(path) != new.scenes.get(path)}
        edited |= {path for path in {*old.prefabs, *new.prefabs} if old.prefabs.get(path) != new.prefabs.get(path)}
        self._scenes = {path: scene for path, scene in self._scenes.items() if path not in edited}
        changed = self._project.update(new.stamps).paths
        self._project.scenes_edited(edited)
        if not all(path.lower().endswith(SCENE_SUFFIX) for path in changed):  # its surveys have read tilesets
            self._prover = Prover(self._project)


_prover = SnapshotProver()


def prove_snapshot(snapshot: Snapshot) -> Proof | None:
    """What the worker process runs."""
    return _prover.prove(snapshot)


def examine_snapshot() -> Findings | None:
    return _prover.examine()
