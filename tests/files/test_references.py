import shutil

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.document.file_references import FileReferences
from ofrenda_editor.document.files import move
from tests.files.support import contents, fill
from tests.support import SAMPLE
from tests.systems import needs_links

# In each file, `<…>` stands for a reference. Whatever else looks like one is not.
TEXTS = {
    "project.toml": 'name = "a.scene.toml"\nmain_scene = <a.scene.toml>\n',
    "export.toml": '[presets."a.scene.toml"]\nfirst_scene = <a.scene.toml>\noutput = "map.png"\n',
    "import.toml": '[mapping]\n"name:map.png" = "map.png"\n',
    "notes.toml": 'image = "map.png"\n',
    "data/theme.toml": '["map.png"]\nname = "map.png"\nfile = <map.png>\n',
    "t.tileset.toml": 'image = <map.png>\nnames = ["map.png"]\n[tiles.2]\nkind = "map.png"\nimage = <map.png>\n',
    "typed.replay.toml": 'scene = <a.scene.toml>\nstart = "a.scene.toml"\n[copy]\n"map.png" = "map.png"\n',
    "inner.scene.toml": 'type = "Group"\n[nodes.sky]\ntype = "ImageLayer"\n[nodes.chest]\ntype = "Chest"\n',
    "outer.scene.toml": 'type = "ImageLayer"\n[nodes.in]\ninstance = <inner.scene.toml>\n',
    "a.scene.toml": """type = "World"  # see "map.png"
title = "Have a look at map.png"
custom = { image = "map.png", "map.png" = ["map.png", "t.tileset.toml"] }
[nodes.floor]
type = "TileLayer"
name = "map.png"
tilesets = [
    "builtin:cemetery",  # 'map.png'
    <t.tileset.toml>,
]
[nodes.floor.custom]
image = "map.png"
[nodes]
inline = { type = "ImageLayer", name = "map.png", image = <map.png> }
[nodes.one]
instance = <outer.scene.toml>
image = <map.png>
[nodes."one/in/sky"]
image = <map.png>
[nodes."one/in/chest"]
image = "map.png"
[nodes.lost]
instance = <gone.scene.toml>
[nodes."lost/sky"]
image = <map.png>
""",
}


def project(moves, encoding="utf-8", line_end="\n"):
    """The files as they must be after `moves`, which take files from the top into `in/`."""
    files = {moves.get("map.png", "map.png"): b"picture"}
    for path, text in TEXTS.items():
        path, parts = moves.get(path, path), text.replace(">", "<").split("<")
        for index in range(1, len(parts), 2):
            target, folder = moves.get(parts[index], parts[index]), path.rpartition("/")[0]
            shared = folder and target.startswith(f"{folder}/")
            parts[index] = '"{}"'.format(target.partition("/")[2] if shared else f"../{target}" if folder else target)
        files[path] = f"format = 1 # año\n{''.join(parts)}".replace("\n", line_end).encode(encoding)
    return files


@pytest.mark.parametrize("path", ["map.png", "a.scene.toml", "inner.scene.toml", "t.tileset.toml", "typed.replay.toml"])
@pytest.mark.parametrize("saved", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_move_changes_the_declared_references_and_no_other_byte(tmp_path, path, saved):
    folder = Folder(fill(tmp_path, project({}, *saved)))
    move(folder, {path: f"in/{path}"})
    assert contents(tmp_path) == project({path: f"in/{path}"}, *saved) | {"in": None, "data": None}


def test_the_users_of_a_file_are_those_that_declare_it(tmp_path):
    references = FileReferences(Folder(fill(tmp_path, project({}))))
    assert references.users("map.png") == ["a.scene.toml", "data/theme.toml", "t.tileset.toml"]
    assert references.users("a.scene.toml") == ["export.toml", "project.toml", "typed.replay.toml"]


@pytest.mark.parametrize("fault", ["oops\n", '[nodes.x]\ntype = "FromAPlugin"\n'])
def test_a_broken_file_stops_only_the_moves_that_may_concern_it(tmp_path, fault):
    broken = f'format = 1\ntype = "ImageLayer"\nimage = "map.png"\n{fault}'.encode()
    folder = Folder(fill(tmp_path, project({}) | {"broken.scene.toml": broken}))
    before = contents(tmp_path)
    for moves in ({"map.png": "in/map.png"}, {"broken.scene.toml": "in/broken.scene.toml"}):
        with pytest.raises(OfrendaError, match=r"broken\.scene\.toml.*path to map\.png"):
            move(folder, moves)
    assert contents(tmp_path) == before
    assert "broken.scene.toml" in FileReferences(folder).users("map.png")
    move(folder, {"t.tileset.toml": "in/t.tileset.toml", "broken.scene.toml": "renamed.scene.toml"})
    assert folder.read("renamed.scene.toml") == broken


@needs_links
def test_a_move_that_would_break_a_link_is_refused_and_one_that_keeps_it_is_not(tmp_path):
    fill(tmp_path, {"shared/map.png": b"picture", "game/project.toml": b"format = 1\n", "game/art/own.png": b"own"})
    folder = Folder(tmp_path / "game")
    (folder.root / "art/linked").symlink_to("../../shared")
    (folder.root / "art/alias.png").symlink_to("own.png")
    (folder.root / "absolute").symlink_to(tmp_path / "shared/map.png")
    before = contents(tmp_path)
    for moves in ({"art/linked": "linked"}, {"art": "in/art"}, {"art/own.png": "art/new.png"}):
        with pytest.raises(OfrendaError, match=r"art.(linked|alias\.png).*would break this link"):
            move(folder, moves)
    assert contents(tmp_path) == before
    move(folder, {"art": "arte", "absolute": "in/absolute"})
    read = [folder.read(path) for path in ("arte/linked/map.png", "arte/alias.png", "in/absolute")]
    assert read == [b"picture", b"own", b"picture"]


def test_the_sample_survives_moving_every_folder_and_moving_them_back(tmp_path):
    folder = Folder(shutil.copytree(SAMPLE, tmp_path / "game"))
    before = contents(folder.root)
    moves = {name: f"{name}_2/{name}" for name in folder.folders() if "/" not in name and name != "data"}
    move(folder, moves)
    assert [problem for problem in check(open_path(folder.root)) if problem.is_error] == []
    move(folder, {new: old for old, new in moves.items()})
    assert contents(folder.root).items() >= before.items()
