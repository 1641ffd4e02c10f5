"""The commands, by themselves and as git runs them."""

import json
import shutil

import pytest
from click.testing import CliRunner
from PIL import Image

from ofrenda.kinds.board.nodes.blocker_layers import BlockerLayer
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.scene.links import Link
from ofrenda_editor.cli import main, versioning
from ofrenda_editor.versions.git_setup import clone_needs_setup
from ofrenda_editor.versions.markers import sides_of
from tests.versions.support import BOARD, ROOM, Clone, add, change, delete, edited, load, move, paint, rename, resize

PATH = "my worlds/big room.scene.toml"
PROJECT = {"project.toml": "format = 1\n"}


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path / "our repo", tmp_path / "our repo" / "the game")
    clone.commit(PROJECT)
    assert "Commit .gitattributes" in run("git-setup", clone.folder)
    return clone


@pytest.fixture
def files(tmp_path):
    """Under names that say nothing, as git's do."""

    def write(*texts):
        for index, text in enumerate(texts):
            (tmp_path / f"file{index}").write_bytes(text.encode())
        return [tmp_path / f"file{index}" for index in range(len(texts))]

    return write


def test_git_merges_by_cell_and_tells_the_differences(clone):
    table = "format = 1\n"
    clone.branch(
        {PATH: ROOM, "data/items.toml": table},
        {PATH: edited(ROOM, paint(1, 3, 2), resize(top=1)), "data/items.toml": table + '\n[a]\nname = "A"\n'},
        {PATH: edited(ROOM, paint(2, 3, 3)), "data/items.toml": table + '\n# Bee\n[b]\nname = "B"\n'},
    )
    clone.git("merge", "theirs", "-m", "Merge")
    assert clone.read(PATH) == edited(ROOM, paint(1, 3, 2), paint(2, 3, 3), resize(top=1))
    assert clone.read("data/items.toml") == table + '\n[a]\nname = "A"\n\n# Bee\n[b]\nname = "B"\n'
    said = clone.git("diff", "HEAD^", "HEAD", "--", "*.scene.toml")
    assert said == f"the game/{PATH}\n  walls (TileLayer): 1 cell painted: 2,4\n"


def test_a_conflict_stops_git_and_leaves_both_sides_in_a_file_that_fails_the_check(clone):
    ours, theirs = [paint(1, 3, 2), paint(4, 4, 5)], [paint(1, 3, 3), rename("gate", "Door")]
    clone.branch({PATH: ROOM}, {PATH: edited(ROOM, *ours)}, {PATH: edited(ROOM, *theirs)})
    assert "painted differently on each side: 1,3" in clone.git("merge", "theirs", status=1)
    assert sides_of(clone.read(PATH).encode()) == (
        edited(ROOM, *theirs, *ours).encode(),
        edited(ROOM, *ours, *theirs).encode(),
    )
    clone.git("commit", "-m", "Too soon", status=128)
    assert "merge conflict is unresolved" in run("check", clone.folder / PATH, status=1)


def test_tiles_are_renumbered_when_the_other_branch_widened_their_sheet(clone):
    tileset = 'format = 1\nimage = "cave.png"\nsize = [4, 2]\n'
    base = edited(ROOM, change("walls", tilesets=("../cave.tileset.toml",)), paint(1, 4, 5))
    clone.branch(
        {PATH: base, "cave.tileset.toml": tileset},
        {PATH: edited(base, paint(2, 4, 6))},
        {PATH: edited(base, paint(1, 4, 7)), "cave.tileset.toml": tileset.replace("[4, 2]", "[6, 2]")},
    )
    clone.git("rebase", "theirs")
    assert load(clone.read(PATH)).node("walls").tiles[4, :3].tolist() == [1, 7, 8]


def test_the_result_is_checked_against_the_rows_that_the_other_branch_changed(clone):
    def rows(id):
        return f'format = 1\n\n[{id}]\nsits = "cell"\nharmed_by = ["beside"]\n'

    base = edited(BOARD, add(BlockerLayer, "pots"), paint(3, 0, "jar", "pots"))
    clone.branch(
        {PATH: base, "data/blockers.toml": rows("jar")},
        {PATH: edited(base, paint(3, 3, "jar", "pots"))},
        {PATH: edited(base, paint(3, 0, "urn", "pots")), "data/blockers.toml": rows("urn")},
    )
    assert "Unknown blocker `jar` at 3,3" in clone.git("merge", "theirs", status=1)


def test_a_fresh_clone_is_told_what_it_needs_and_setting_up_again_changes_no_file(clone, tmp_path):
    clone.commit({})
    clone.git("clone", "-q", ".", "../fresh")
    fresh = tmp_path / "fresh" / "the game"
    assert "ofrenda git-setup" in (fresh / ".gitattributes").read_text()
    assert (clone_needs_setup(clone.folder), clone_needs_setup(fresh)) == (False, True)
    assert "Commit" not in run("git-setup", fresh)
    assert not clone_needs_setup(fresh)


def test_git_merges_the_text_if_ofrenda_is_gone(clone, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no such python"))
    run("git-setup", clone.folder)
    assert clone_needs_setup(clone.folder)
    base = edited(ROOM)
    clone.branch({PATH: base}, {PATH: edited(base, paint(1, 3, 2))}, {PATH: edited(base, paint(2, 3, 3))})
    clone.git("merge", "theirs", status=1)
    assert "<<<<<<< ours" in clone.read(PATH)


def test_setting_up_needs_a_repository(clone):
    shutil.move(clone.top / ".git", clone.top / "was git")
    assert "git init" in run("git-setup", clone.folder, status=2)


def test_the_sort_of_a_file_is_told_from_its_contents(files):
    tileset = 'format = 1\nimage = "a.png"\nsolid = [1]\n'
    base, ours, theirs = files(tileset, tileset.replace("[1]", "[1, 2]"), tileset.replace("[1]", "[1, 3]"))
    run("merge", base, ours, theirs)
    assert ours.read_text() == tileset.replace("[1]", "[1, 2, 3]")


def test_a_broken_side_is_kept_beside_the_other(files):
    base, ours, theirs = files(ROOM, ROOM, ROOM.replace("[48, 48]", "[48,"))
    assert "Theirs cannot be read: line" in run("merge", base, ours, theirs, status=1)
    assert sides_of(ours.read_bytes()) == (ROOM.encode(), theirs.read_bytes())


def test_even_a_fault_leaves_markers(files, monkeypatch):
    monkeypatch.setattr(versioning, "merge_versions", None)
    base, ours, theirs = files(ROOM, ROOM, edited(ROOM))
    run("merge", base, ours, theirs, status=2)
    assert sides_of(ours.read_bytes()) == (ROOM.encode(), theirs.read_bytes())


def test_diff_says_what_changed(files):
    edits = [paint(1, 3, 2), paint(3, 2, 0), rename("gate", "Door"), delete("mark"), move("gate", "things")]
    edits += [add(Marker, "new", position=(80.0, 80.0)), change("", zoom=50), move("start", index=0)]
    edits += [change("chest", links=(Link("opened", "gate", "open"),)), resize(left=2, bottom=1)]
    old, new = files(ROOM, edited(ROOM, *edits))
    assert run("diff", old, new, "--path", "room.scene.toml").splitlines() == [
        "Size: 8×6 → 10×7 (+2 on the left, +1 at the bottom)",
        "room (World), Zoom: 100 → 50",
        "walls (TileLayer): 1 cell painted: 3,3",
        "walls (TileLayer): 1 cell erased: 5,2",
        'chest (Chest), Signals: gained { on = "opened", node = "gate", do = "open" }',
        "gate (Gate): renamed to Door (Gate)",
        "Door (Gate): moved into things (Group)",
        "Door (Gate), Position: [240, 112] → [176, 112]",
        "new (Marker): added at 144, 80",
        "mark (Marker): deleted at 144, 144",
        "room (World): new order: start (PlayerStart), walls (TileLayer), things (Group)",
    ]
    assert json.loads(run("diff", old, new, "--json").splitlines()[2])["cells"] == [[3, 3]]
    assert run("diff", old, old) == "Nothing changed.\n"


def test_diff_says_what_changed_in_a_table(files):
    old, new = files('format = 1\n[a]\nname = "A"\n[b]\n', 'format = 1\n# Why\n[a]\nname = "B"\n[c]\n')
    assert run("diff", old, new).splitlines() == [
        'a, name: "A" → "B"',
        "c: added",
        "b: deleted",
        'Comments: gained "# Why"',
    ]


def test_diff_draws_both_scenes_and_marks_the_change(files, tmp_path, qapp):
    def greens(*edits):
        run("diff", *files(ROOM, edited(ROOM, *edits)), "-o", tmp_path / "diff.png")
        return {color: n for n, color in Image.open(tmp_path / "diff.png").convert("RGB").getcolors(1 << 20)}[
            123, 228, 149
        ]

    assert greens(paint(1, 3, 2)) > greens() + 200


def test_as_gits_driver_diff_goes_on_past_a_broken_file(files):
    old, new = files(ROOM, "oops")
    assert "cannot be read" in run("diff", "--", "a.scene.toml", old, "0", "100644", new, "0", "100644")
    assert "added" in run("diff", "--", "a.scene.toml", "/dev/null", ".", ".", old, "0", "100644")
