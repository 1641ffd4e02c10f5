"""The editor's proof works on a snapshot, in a process of its own."""

import pickle
from dataclasses import replace

import psutil
import pytest

from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.live_project import stamp_of
from ofrenda_editor.kinds.world.live_proof import LiveProof, proof_worker
from ofrenda_editor.kinds.world.proof.prover import Prover
from ofrenda_editor.kinds.world.proof.snapshot import Snapshot, SnapshotProver
from tests.world.support import at, chest, node, scene

TOWN = scene(
    ".... ....",
    at(0),
    chest(at(1, 1), "locked", key="llave_oro", contents=["atole"]),
    node("door", "Exit", at(3), to="crypt.scene.toml"),
)
STAIRS = node("up", "Exit", at(3), to="world.scene.toml")
CRYPT = scene(".... ....", at(0), chest(at(1, 1), contents=["llave_oro"]), STAIRS)
KEYLESS_CRYPT = scene(".... ....", at(0), STAIRS)


@pytest.fixture
def game(folder):
    (folder / "project.toml").write_text('format = 1\nmain_scene = "world.scene.toml"\n')
    (folder / "world.scene.toml").write_text(TOWN)
    (folder / "crypt.scene.toml").write_text(CRYPT)
    return folder


def snapshot_of(folder):
    return Snapshot(folder, None, "en", {path: stamp_of(folder, path) for path in Folder(folder).paths()}, {}, {})


def unreached(proof):
    return [problem.node for problems in proof.problems.values() for problem in problems]


def test_a_file_that_changes_under_a_proof_voids_it_and_leaves_no_trace(game, tmp_path):
    prover, snapshot = SnapshotProver(), snapshot_of(game)
    (game / "crypt.scene.toml").rename(tmp_path / "away")
    assert prover.prove(snapshot) is None
    (tmp_path / "away").rename(game / "crypt.scene.toml")
    assert unreached(prover.prove(snapshot)) == []
    (game / "crypt.scene.toml").write_text(KEYLESS_CRYPT)
    assert unreached(prover.prove(snapshot)) == []
    assert unreached(prover.prove(snapshot_of(game))) == ["locked"]


def test_the_next_proof_reads_only_what_has_changed(game, monkeypatch):
    prover, read, real = SnapshotProver(), [], Folder.read
    edited = Project(Folder(game)).load_scene("crypt.scene.toml").clone()
    prover.prove(snapshot_of(game))
    monkeypatch.setattr(Folder, "read", lambda folder, path: read.append(path) or real(folder, path))
    (game / "crypt.scene.toml").write_text(KEYLESS_CRYPT)
    assert unreached(prover.prove(snapshot_of(game))) == ["locked"]
    assert unreached(prover.prove(replace(snapshot_of(game), scenes={edited.path: pickle.dumps(edited)}))) == []
    assert set(read) == {"crypt.scene.toml"}


def test_the_proof_runs_elsewhere_in_the_editors_language_and_outlives_its_process(
    spanish, editor, game, qtbot, monkeypatch
):
    monkeypatch.delattr(Prover, "prove")
    editor.window.projects.open(game)
    live = LiveProof.of(editor.window.tabs.workspace)
    qtbot.waitUntil(lambda: bool(live.proof.orders), timeout=30_000)
    psutil.Process(*proof_worker().pids).kill()
    (game / "crypt.scene.toml").write_text(KEYLESS_CRYPT)
    qtbot.waitUntil(lambda: unreached(live.proof) == ["locked"], timeout=30_000)
    assert "Si es a propósito" in live.proof.problems["world.scene.toml"][0].message
