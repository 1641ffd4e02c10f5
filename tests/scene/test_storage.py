import errno
import os
from pathlib import Path

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.scene.storage import resolve, write_atomically
from ofrenda_editor.analysis.checks import file_problems
from tests.board.support import layer
from tests.board.test_specials import GOAL, marks
from tests.bubbles.support import puzzle
from tests.support import ONE_SWAP, SCENE, board_text, project_of
from tests.systems import needs_links


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "level").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OfrendaError, match=r"level: error: .*No space left"):
        write_atomically(file, b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"level": b"old"}


@needs_links
def test_a_write_keeps_links_and_permissions(tmp_path):
    (file := tmp_path / "level").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    mode = file.stat().st_mode
    write_atomically(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode) == (True, b"new", mode)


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
    assert (Path(problem.file).match("data/monsters.toml"), problem.line, problem.severity) == (True, 3, "error")


@pytest.mark.parametrize(
    ("table", "scene"),
    [
        ("blockers", board_text(ONE_SWAP, layer("BlockerLayer", marks({(0, 0): "mine", (4, 0): "other"})) + GOAL)),
        ("boosters", board_text(ONE_SWAP, GOAL, boosters="{ mine = 1, other = 1 }")),
        ("bubbles", puzzle("r @:mine @:other r")),
    ],
)
def test_a_wrong_value_in_a_table_is_not_blamed_on_the_scenes_that_use_its_rows(table, scene):
    project = project_of(scene, **{table: "[mine]\nname = 3\n[other]"})
    problems = [*project.table_problems(), *file_problems(project, SCENE)]
    assert [(problem.file.endswith(f"{table}.toml"), problem.line) for problem in problems if problem.is_error] == [
        (True, 3)
    ]
