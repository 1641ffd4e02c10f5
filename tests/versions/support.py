"""Versions of a file from edits, and repositories to merge them in."""

import subprocess

import numpy as np

from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.versions.conflicts import Side
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import ProjectFile
from tests.support import SCENE, board_text, node_text, project_of, world_text

OURS, THEIRS = Side

ROOM = world_text(
    "######## #......# #..#...# #......# #......# ########",
    node_text("start", "PlayerStart", position=[48, 48])
    + node_text("things", "Group")
    + node_text("chest", "Chest", parent="things", position=[144, 48], contents=["llave_plata"])
    + node_text("gate", "Gate", position=[176, 112])
    + node_text("mark", "Marker", position=[80, 144]),
)
TILESET = "cave.tileset.toml"
NARROW = 'format = 1\nimage = "cave.png"\nsize = [4, 2]\n'
WIDE = NARROW.replace("[4, 2]", "[6, 2]")
CAVE = ROOM.replace('type = "TileLayer"\n', f'type = "TileLayer"\ntilesets = ["{TILESET}"]\n')
BOARD = board_text("r . . . .\n. . g . .\n. . . . .\n. b . . .\n. . . . #", node_text("goal", "ScoreGoal"))


def load(text, **tables):
    return project_of(text, **tables).load_scene(SCENE)


def edited(text, *edits, **tables):
    """The file, as the editor saves it after each of `edits` has been given the scene."""
    scene = load(text, **tables)
    for edit in edits:
        edit(scene)
    return write_scene(scene).decode()


def merge(base, ours, theirs, path=SCENE, **tables):
    versions = (None if text is None else Version(text.encode(), path) for text in (base, ours, theirs))
    return merge_versions(ProjectFile(project_of("", **tables), path), *versions)


def merge_edits(base, ours, theirs, **tables):
    return merge(base, edited(base, *ours, **tables), edited(base, *theirs, **tables), **tables)


def clean(merged):
    assert list(map(str, merged.conflicts)) == []
    return merged.result({}).decode()


def taking(merged, side):
    return merged.result(merged.all_from(side)).decode()


def paint(column, row, value, id="walls"):
    def edit(scene):
        node = scene.node(id) if id else scene.root
        key = "tiles" if "tiles" in node.properties else "grid"
        grid = getattr(node, key).copy()
        if not grid.size:
            grid = np.full(scene.root.extent[::-1], node.properties[key].blank, grid.dtype)
        grid[row, column] = value
        node.put(key, grid)

    return edit


def change(id, **values):
    def edit(scene):
        node = scene.node(id) if id else scene.root
        for key, value in values.items():
            for target, name, new in node.changes_for(key, value):
                target.put(name, new)

    return edit


def resize(left=0, top=0, right=0, bottom=0):
    """By how many cells each edge goes outwards."""

    def edit(scene):
        width, height = scene.root.extent
        for node, key, value in scene.root.resized(-left, -top, width + left + right, height + top + bottom):
            node.put(key, value)

    return edit


def rename(id, name):
    return lambda scene: setattr(scene.node(id), "name", name)


def delete(id):
    return lambda scene: (node := scene.node(id)).parent.children.remove(node)


def add(kind, id, parent=None, /, **values):
    return lambda scene: (scene.node(parent) if parent else scene.root).add(kind(id, **values))


def move(id, parent=None, index=None):
    def edit(scene):
        node, home = scene.node(id), scene.node(parent) if parent else scene.root
        node.parent.children.remove(node)
        home.add(node, index)

    return edit


class Clone:
    """A repository, whose project is in `folder`."""

    def __init__(self, top, folder=None):
        self.top, self.folder = top, folder or top
        self.folder.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments, status=0):
        who = ["-c", "user.name=Designer", "-c", "user.email=designer@example.org", "-c", "core.autocrlf=false"]
        done = subprocess.run(["git", *who, *arguments], cwd=self.top, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def commit(self, files, subject="Start"):
        """A file that is None is deleted."""
        for path, text in files.items():
            file = self.folder / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink() if text is None else file.write_bytes(text.encode())
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", subject)

    def branch(self, base, ours, theirs):
        """Leaves `main` checked out with ours, beside the branch `theirs`."""
        self.commit(base)
        self.git("checkout", "-q", "-b", "theirs")
        self.commit(theirs, "Tile the yard")
        self.git("checkout", "-q", "main")
        self.commit(ours, "Dig a pool")
