"""One branch changes a tileset's sheet, and the other uses its tiles."""

import pytest

from ofrenda.game.opening import open_path
from ofrenda.kinds.world.nodes.objects import Decoration
from ofrenda.scene.storage import Folder, Overlay
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.outdated import outdated_scenes
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.resolution import unmerged_paths
from tests.cli.test_commands import run
from tests.support import SCENE, project_of
from tests.versions.support import CAVE, NARROW, TILESET, WIDE, Clone, add, clean, edited, load, merge, paint

PATH = "a cavé.scene.toml"
RECUT = NARROW.replace("[4, 2]", "[8, 4]\ntile_size = 16")


def used(number):
    return edited(CAVE, paint(1, 4, number), add(Decoration, "rock", look=f"{TILESET}#{number}"))


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path, tmp_path / "game")
    clone.commit({"project.toml": "format = 1\n", TILESET: NARROW, PATH: CAVE})
    return clone


def outdated(clone):
    return {scene.path: scene.updated.decode() for scene in outdated_scenes(open_path(clone.folder).project)}


@pytest.mark.parametrize("command", ["merge --no-edit", "merge --squash", "rebase", "cherry-pick"])
@pytest.mark.parametrize("step", [1, -1], ids=["ours painted", "theirs painted"])
def test_a_scene_that_git_never_merged_is_found_and_renumbered(clone, command, step):
    clone.branch({}, *[{PATH: "# Damp\n" + used(6)}, {TILESET: WIDE}][::step])
    assert outdated(clone) == {}
    clone.git(*command.split(), "theirs")
    assert outdated(clone) == {PATH: "# Damp\n" + used(8)}
    clone.commit(outdated(clone))
    assert outdated(clone) == {}


def test_opening_a_project_runs_no_program_that_its_repository_names(clone):
    clone.branch({}, {PATH: used(6)}, {TILESET: WIDE})
    clone.git("merge", "--no-edit", "theirs")
    (clone.folder / ".gitattributes").write_text("* filter=own diff=own\n")
    for name in ("core.fsmonitor", "filter.own.clean", "filter.own.smudge", "diff.own.textconv"):
        clone.git("config", name, f"touch ran-{name}; cat")
    assert (outdated(clone), unmerged_paths(Folder(clone.folder))) == ({PATH: used(8)}, [])
    assert list(clone.top.rglob("ran-*")) == []


def test_check_warns_of_it(clone):
    clone.branch({}, {PATH: used(6)}, {TILESET: WIDE})
    clone.git("merge", "--no-edit", "theirs")
    assert "outdated-tiles" in run("check", clone.folder / PATH, "--json", status=1).output


@pytest.mark.parametrize(
    "commits",
    [
        [{PATH: used(8)}, {TILESET: WIDE}],
        [{TILESET: WIDE}, {PATH: used(8)}],
        [{PATH: used(6)}, {TILESET: WIDE, PATH: used(8)}],
    ],
    ids=["scene first", "tileset first", "together"],
)
def test_a_sheet_that_is_widened_on_one_branch_raises_no_alarm(clone, commits):
    for files in commits:
        clone.commit(files)
    assert outdated(clone) == {}


def test_nor_do_tiles_of_the_first_row(clone):
    clone.branch({}, {PATH: used(3)}, {TILESET: WIDE})
    clone.git("merge", "--no-edit", "theirs")
    assert outdated(clone) == {}


def merge_across(sheet):
    project = project_of("")
    sides = ((CAVE, NARROW), (used(6), NARROW), (edited(CAVE, paint(2, 2, 2)), sheet))
    versions = (Version(a.encode(), SCENE, Overlay(project.files, {TILESET: b.encode()})) for a, b in sides)
    return merge_versions(ProjectFile(project, SCENE), *versions)


@pytest.mark.parametrize(
    ("sheet", "number", "note"),
    [(WIDE, 8, ""), (RECUT, 6, "in another way"), (NARROW.replace("[4, 2]", "[3, 2]"), 5, "took columns off")],
    ids=["wider", "cut again", "narrower"],
)
def test_tiles_and_looks_follow_their_pictures_or_there_is_a_note(sheet, number, note):
    merged = merge_across(sheet)
    scene = load(merged.result({}).decode())
    assert (scene.node("walls").tiles[4, 1], scene.node("rock").look) == (number, f"{TILESET}#{number}")
    assert note in " ".join(merged.notes)


def test_a_tile_cannot_be_marked_while_the_other_side_cuts_the_sheet_again():
    (conflict,) = merge(NARROW, RECUT, NARROW + "solid = [5]\n", TILESET).conflicts
    assert "cut the sheet in another way" in conflict.cause
    assert clean(merge(NARROW, RECUT, NARROW + "fit = false\n", TILESET)) == RECUT + "fit = false\n"
