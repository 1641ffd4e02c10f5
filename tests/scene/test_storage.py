import errno
import os

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.scene.storage import resolve, write_atomically
from tests.support import project_of


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "level").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OfrendaError, match=r"level: error: .*No space left"):
        write_atomically(file, b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"level": b"old"}


def test_a_write_keeps_links_and_permissions(tmp_path):
    (file := tmp_path / "level").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_atomically(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.parametrize(
    ("reference", "path"),
    [("b.png", "a/b.png"), ("..\\art\\b.png", "art/b.png"), ("../../b.png", None), ("/etc/b", None), ("C:/b", None)],
)
def test_references_stay_inside_the_project(reference, path):
    assert resolve("a/level.scene.toml", reference) == path


def test_a_projects_table_overrides_by_key_and_adds_rows():
    monsters = project_of("", monsters="[calaca]\nhealth = 5\n[nahual]\ndamage = 1").table(MONSTERS)
    assert (monsters["calaca"].title, monsters["calaca"].health, monsters["nahual"].damage) == ("Calaca", 5, 1)


def test_a_broken_table_is_reported_with_its_line():
    (problem,) = project_of("", monsters="[calaca]\nhealth = 'lots'").table_problems()
    assert (problem.file.endswith("data/monsters.toml"), problem.line, problem.severity) == (True, 3, "error")
