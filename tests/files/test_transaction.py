import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda_editor.analysis.folder_checks import folder_problems
from ofrenda_editor.transaction import file_transaction, undo_interrupted, unfinished_changes, write_files
from tests.exchange.export_support import ofrenda
from tests.files.support import contents, fill
from tests.support import SAMPLE
from tests.systems import needs_case, needs_fork, needs_links

FILES = {"project.toml": b"format = 1\n", "boards/a": b"a", "boards/b": b"b", "old/x": b"x", "c": b"c"}
AFTER = {"project.toml": b"format = 1 # new\n", "levels/easy/a": b"A", "levels/easy/b": b"b", "new/d": b"d"}

# For each step, a process makes the change in a folder of its own and is killed just before that call to the system.
# A second one is then killed while it undoes the change.
KILLER = """
import itertools, os, pathlib, shutil, signal, sys
import filelock
from ofrenda_editor.transaction import undo_interrupted
from tests.files.test_transaction import change

def is_killed(work, root, step):
    if not (child := os.fork()):
        calls = itertools.count()
        def kill(event, details):
            if event in ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link") and next(calls) == step:
                os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(kill)
        work(root)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0

model = pathlib.Path(sys.argv[1])
for step in itertools.count():
    root = shutil.copytree(model, model.with_name(f"killed-{step:03}"))
    if not is_killed(change, root, step):
        break
    if (root / "levels/easy").exists() and any(root.glob(".*/journal.json")):
        for again in itertools.count():
            if not is_killed(undo_interrupted, shutil.copytree(root, pathlib.Path(f"{root}-{again:03}")), again):
                break
"""


def change(root):
    with file_transaction(root) as transaction:
        transaction.write("project.toml", AFTER["project.toml"])
        transaction.write("boards/a", b"A")
        transaction.write("new/d", b"d")
        transaction.delete("old")
        transaction.delete("c")
        transaction.move("boards", "levels/easy")


@pytest.fixture
def root(tmp_path):
    return fill(tmp_path / "game", FILES)


@needs_fork
def test_a_process_killed_at_any_step_leaves_all_or_nothing(root, tmp_path):
    before, after = contents(root), contents(fill(tmp_path / "after", AFTER))
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", KILLER, root], check=True, cwd=Path(__file__).parents[2], env=environment)
    outcomes = set()
    for killed in sorted(tmp_path.glob("killed-*")):
        is_half_done = bool(unfinished_changes(killed))
        errors = [problem for problem in folder_problems(open_path(killed).project) if problem.is_error]
        assert len(errors) == len(undo_interrupted(killed)) == is_half_done, killed
        assert contents(killed) in ([before] if is_half_done else [before, after]), killed
        outcomes.add((is_half_done, contents(killed) == after))
    assert outcomes == {(False, False), (True, False), (False, True)}


def fill_disk(patch, after):
    """From that call on, everything fails that may need room."""
    calls = itertools.count()

    def failing(real):
        def call(*arguments, **more):
            if next(calls) >= after:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **more)

        return call

    for name in ("fsync", "mkdir", "rename", "replace", "link"):
        patch.setattr(os, name, failing(getattr(os, name)))


def test_a_disk_that_fills_at_any_step_loses_nothing_and_says_if_the_undoing_must_wait(root, monkeypatch):
    before, waits = contents(root), 0
    for step in itertools.count():
        with monkeypatch.context() as patch:
            fill_disk(patch, step)
            try:
                change(root)
                break
            except OfrendaError as error:
                said = error.problems[0].message
        assert "No space left" in said
        assert ("half done" in said) == (contents(root) != before) == bool(undo_interrupted(root))
        assert contents(root) == before
        waits += "half done" in said
    assert waits


@pytest.fixture
def half_done(root, monkeypatch):
    def interrupt(spare):
        fill_disk(patch, 0)
        raise KeyboardInterrupt

    def attempt():
        with file_transaction(root) as transaction:
            transaction.write("boards/a", b"A")
            transaction.write("boards/b", b"B")
            transaction.delete("c", interrupt)

    with monkeypatch.context() as patch, pytest.raises(OfrendaError, match="half done"):
        attempt()
    return root


def test_a_file_that_was_edited_since_the_interruption_is_left_and_named(half_done):
    (half_done / "boards/a").write_bytes(b"mine")
    assert undo_interrupted(half_done)[1].file == str(half_done / "boards/a")
    assert [(half_done / "boards" / name).read_bytes() for name in "ab"] == [b"mine", b"b"]


@pytest.mark.parametrize("path", ["../outside", ".git/config", 7])
def test_a_journal_that_names_what_is_not_the_projects_is_refused(half_done, path):
    [work] = unfinished_changes(half_done)
    (work / "journal.json").write_text(json.dumps({"folders": [], "replacements": [], "moves": [[path, "c"]]}))
    with pytest.raises(OfrendaError, match="damaged"):
        undo_interrupted(half_done)
    assert (half_done / "c").exists()


def test_a_change_that_is_under_way_is_neither_undone_nor_joined_by_another(root):
    def meanwhile(spare):
        assert undo_interrupted(root) == []
        with pytest.raises(OfrendaError, match="Another Ofrenda"):
            write_files(root, {"e": b"e", "f": b"f"})
        (root / "c").unlink()

    with file_transaction(root) as transaction:
        transaction.write("boards/a", b"A")
        transaction.delete("c", meanwhile)
    assert ((root / "boards/a").read_bytes(), (root / "e").exists()) == (b"A", False)


def test_a_file_on_another_disk_is_written_too(root, monkeypatch):
    def replace(source, target, real=os.replace):
        if Path(source).parent != Path(target).parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        real(source, target)

    before = contents(root)
    monkeypatch.setattr(os, "replace", replace)
    write_files(root, {"boards/a": b"A", "c": b"C"})
    assert contents(root) == before | {"boards/a": b"A", "c": b"C"}


COMMANDS = [
    ("new", "--sample", "{out}"),
    ("export", SAMPLE / "worlds/pueblo.scene.toml", "-o", "{out}/map.tmx"),
    ("export", SAMPLE / "boards/10_rejas.scene.toml", "-o", "{out}/board.csv"),
    ("export", SAMPLE / "boards/10_rejas.scene.toml", "-o", "{out}/board.json"),
    ("export", SAMPLE / "boards/10_rejas.scene.toml", "-o", "{out}/game.ofrenda"),
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_that_fails_at_its_last_file_leaves_nothing_behind(tmp_path, monkeypatch, qapp, command):
    def replace(source, target, real=os.replace):
        if Path(target).name in ("project.toml", "map.tmx", "board.json", "game.ofrenda") or ".1-" in str(target):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    said = ofrenda(*(str(word).format(out=tmp_path / "out/deep") for word in command), status=2)
    assert ("No space left" in said, (tmp_path / "out").exists()) == (True, False)


@pytest.mark.parametrize("name", ["aux", "rooms.", pytest.param("Taken", marks=needs_case)])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_makes_nothing_under_an_unportable_name(tmp_path, command, name):
    (out := tmp_path / "out").joinpath("taken").mkdir(parents=True)
    assert "Windows" in ofrenda(*(str(word).format(out=out / name) for word in command), status=2)
    assert contents(out) == {"taken": None}


@needs_links
def test_a_linked_folder_is_listed_checked_and_exported_and_a_link_that_loops_is_named(tmp_path):
    root = fill(tmp_path / "game", {"project.toml": b'format = 1\nmain_scene = "a.scene.toml"\n', "own/aux.txt": b""})
    shared = fill(tmp_path / "shared", {"b.scene.toml": b"format = 1\noops\n"})
    shutil.copy(SAMPLE / "boards/01_cempasuchil.scene.toml", root / "a.scene.toml")
    for link, target in {"linked": shared, "linked/back": root, "alias": root / "own", "up": tmp_path}.items():
        (root / link).symlink_to(target)
    (root / "circle").symlink_to("circle")
    assert f"{root / 'linked/b.scene.toml'}:2" in ofrenda("check", root, status=1)
    ofrenda("export", root, "--force", "-o", tmp_path / "game.ofrenda")
    assert open_path(tmp_path / "game.ofrenda").project.scene_paths() == ["a.scene.toml", "linked/b.scene.toml"]
    named = [os.path.relpath(problem.file, root) for problem in folder_problems(open_path(root).project)]
    assert named == ["own/aux.txt", "alias", "circle", "linked/back", "up"]
