import os
import plistlib
import sys
import zipfile

import pytest
from click.testing import CliRunner

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda_editor.cli import main
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.progress import Cancelled, ignore_progress
from ofrenda_editor.exchange.standalone import template, writing
from ofrenda_editor.exchange.standalone.layout import file_name, lay_out
from tests.campaign.support import campaign_text
from tests.game.support import ALTAR, CRYPT, VILLAGE, write_game
from tests.support import ONE_SWAP, board_text, export_game, node_text

BOARD = board_text(ONE_SWAP, node_text("goal", "ScoreGoal"))


def ofrenda(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == status, result.output
    return result.output


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def names(folder):
    return {entry.name for entry in folder.iterdir()}


def tree(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def game(tmp_path):
    settings = "format = 1\nname = 'Día: Uno'\nmain_scene = 'a.scene.toml'\n"
    return write(tmp_path / "game", {"project.toml": settings, "a.scene.toml": BOARD, "b.scene.toml": BOARD})


@pytest.fixture
def builds(monkeypatch):
    """Stands in for PyInstaller, which `tools/standalone.py` really runs. Lists the plug-ins of each build."""

    def build(plugins, scratch, log, progress):
        done.append(plugins)
        script = '#!/bin/sh\n[ -z "$COMPLAINT" ] || { echo "$COMPLAINT" >&2; exit 2; }\n'
        built = write(scratch / "built", {"player/player": script, "player/_internal/a": "a", "licenses/a.txt": "a"})
        (built / "player/player").chmod(0o755)
        return built

    if sys.platform != "linux":
        pytest.skip("the stand-in is laid out as on Linux")
    done = []
    monkeypatch.setattr(template, "_build", build)
    return done


def test_a_level_that_nothing_leads_to_is_left_out(tmp_path):
    game = write(write_game(tmp_path / "game"), {"draft.scene.toml": BOARD, "notes.txt": "secret"})
    assert set(GameExport(open_path(game)).files) == {"project.toml", VILLAGE, CRYPT, ALTAR}


def test_a_campaign_and_levels_that_are_left_out_are_named(tmp_path):
    extra = {"draft.scene.toml": BOARD, "old.scene.toml": BOARD, "map.scene.toml": campaign_text()}
    game = write(write_game(tmp_path / "game"), extra)
    said = ofrenda("export", game, "-o", tmp_path / "out", "--force")
    assert f"map.scene.toml: warning: This campaign is left out, because `{VILLAGE}` does not lead to it." in said
    assert "does not lead to them: board.scene.toml, draft.scene.toml, field.scene.toml, old.scene.toml" in said
    assert "left out" not in ofrenda("export", game / "draft.scene.toml", "-o", tmp_path / "out")


def test_only_a_standalone_game_is_for_one_system(game, tmp_path):
    assert "--for needs --standalone" in ofrenda("export", game, "--for", "macos", "-o", tmp_path / "out", status=2)


def test_a_copy_made_elsewhere_and_later_gives_the_same_bytes(game, tmp_path):
    copy = write(tmp_path / "copy", {name: data.decode() for name, data in reversed(tree(game).items())})
    os.utime(copy / "a.scene.toml", (0, 0))
    assert export_game(open_path(copy)) == export_game(open_path(game))


def test_errors_stop_the_command_unless_it_is_forced(game, tmp_path):
    write(game, {"b.scene.toml": "broken"})
    assert "--force" in ofrenda("export", game, "-o", tmp_path / "out", status=2)
    assert not (tmp_path / "out.ofrenda").exists()
    assert "b.scene.toml:1" in ofrenda("export", game, "-o", tmp_path / "out", "--force")
    assert zipfile.ZipFile(tmp_path / "out.ofrenda").read("b.scene.toml") == b"broken"


def test_a_preset_chooses_the_first_scene_and_the_place(game):
    write(game, {"export.toml": "format = 1\n[presets.Demo]\nfirst_scene = 'b.scene.toml'\noutput = 'out/demo'\n"})
    ofrenda("export", game, "--preset", "Demo")
    assert open_path(game / "out/demo.ofrenda").project.scene_paths() == ["b.scene.toml"]
    assert "The project has: Demo" in ofrenda("export", game, "--preset", "demo", status=2)


def test_a_misspelt_key_of_a_preset_is_pointed_out(game):
    write(game, {"export.toml": "format = 1\n[presets.Demo]\nfrist_scene = 'b.scene.toml'\n"})
    assert "Did you mean `first_scene`?" in ofrenda("export", game, "--preset", "Demo")


@pytest.mark.parametrize(
    ("text", "said", "status"),
    [
        ("[presets.Demo]\nfirst_scene = 'gone.scene.toml'", "3: error: `gone.scene.toml` is missing", 1),
        ("[presets.Demo]\nkind = 'zip'", "3: error: `kind` must be one of", 1),
        ("[presets]\nDemo = 1", "3: error: Each row must be a table", 1),
        ("[presets.Demo\n", "2: error: This is not valid TOML", 1),
        ("[presets.Demo]\nouptut = 'demo'", "3: warning: Unknown key `ouptut`", 0),
        ("[preset.Demo]", "2: warning: Unknown key `preset`; it is kept, and has no effect. Did you mean", 0),
    ],
)
def test_check_finds_a_broken_preset_which_stops_nothing_that_does_not_use_it(game, tmp_path, text, said, status):
    write(game, {"export.toml": f"format = 1\n{text}"})
    for path in (game, game / "export.toml"):
        assert f"export.toml:{said}" in ofrenda("check", path, status=status)
    assert "export.toml" not in ofrenda("check", game / "a.scene.toml")
    ofrenda("export", game, "-o", tmp_path / "whole")


def test_a_plug_in_that_is_listed_and_absent_is_named(game):
    write(game, {"project.toml": "format = 1\nmain_scene = 'a.scene.toml'\nplugins = ['ofrenda-absent']\n"})
    write(game, {"a.replay.toml": "format = 1\nscene = 'a.scene.toml'\n"})
    for said in (ofrenda("check", game, status=1), ofrenda("replay", game / "a.replay.toml", status=2)):
        assert "project.toml:3: error: This game needs the plug-in `ofrenda-absent`" in said


def test_the_player_is_built_once_and_again_if_its_cache_is_damaged(game, builds, tmp_path, home):
    for output in ("one", "two"):
        ofrenda("export", game, "--standalone", "-o", tmp_path / output)
    assert (builds, tree(tmp_path / "one")) == ([[]], tree(tmp_path / "two"))
    assert os.access(tmp_path / "one/Día Uno", os.X_OK)
    assert (tmp_path / "one/game.ofrenda").read_bytes() == export_game(open_path(game))
    next(home.rglob("_internal/a")).unlink()
    ofrenda("export", game, "--standalone", "-o", tmp_path / "one")
    assert (builds, tree(tmp_path / "one")) == ([[], []], tree(tmp_path / "two"))


def test_exporting_again_replaces_only_what_an_export_wrote(game, builds, tmp_path):
    ofrenda("export", game, "--standalone", "-o", out := tmp_path / "out")
    write(out, {"manual.txt": "mine"})
    write(game, {"project.toml": "format = 1\nname = 'Dos'\nmain_scene = 'a.scene.toml'\n"})
    ofrenda("export", game, "--standalone", "-o", out)
    assert names(out) == {".exported", "Dos", "_internal", "game.ofrenda", "licenses", "manual.txt"}


def test_a_folder_of_other_things_gets_the_game_in_a_folder_of_its_own(game, builds, tmp_path):
    desktop = write(tmp_path / "desktop", {"licenses/mine.txt": "mine"})
    ofrenda("export", game, "--standalone", "-o", desktop)
    assert names(desktop) == {"licenses", "Día Uno"}


def test_a_file_in_the_way_is_kept_and_the_last_export_too(game, builds, tmp_path):
    ofrenda("export", game, "--standalone", "-o", out := tmp_path / "out")
    before = tree(write(out, {"Dos": "mine"}))
    write(game, {"project.toml": "format = 1\nname = 'Dos'\nmain_scene = 'a.scene.toml'\n"})
    assert "Something is there already" in ofrenda("export", game, "--standalone", "-o", out, status=2)
    assert tree(out) == before


def test_a_cancelled_export_or_a_player_that_fails_leaves_the_last_one(game, builds, tmp_path, monkeypatch):
    def cancel(doing, share):
        raise Cancelled

    before = tree(
        writing.write_standalone(GameExport(open_path(game)), tmp_path / "out", ignore_progress, "linux").parent
    )
    (game / "b.scene.toml").unlink()
    with pytest.raises(Cancelled):
        writing.write_standalone(GameExport(open_path(game)), tmp_path / "out", cancel, "linux")
    monkeypatch.setenv("COMPLAINT", "No such node type")
    with pytest.raises(OfrendaError, match=r"list that in Project Settings.*No such node type"):
        writing.write_standalone(GameExport(open_path(game)), tmp_path / "out", ignore_progress, "linux")
    assert tree(tmp_path / "out") == before


def test_without_pyinstaller_the_extra_is_named(game, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    assert "ofrenda[standalone]" in ofrenda("export", game, "--standalone", "-o", tmp_path / "out", status=2)


@pytest.mark.parametrize(
    ("title", "name"),
    [("../a/b", "a b"), ('Why?: "x" ', "Why x"), ("CON", "CON Game"), ("...", "Game"), ("--help", "help")],
)
def test_a_title_becomes_a_name_that_every_system_allows(title, name):
    assert file_name(title) == name


def test_windows_gets_an_exe(tmp_path):
    built = write(tmp_path / "built", {"player/player.exe": "", "licenses/a.txt": ""})
    assert lay_out(built, b"game", "Uno", tmp_path / "out", ignore_progress, "win32") == tmp_path / "out/Uno.exe"
    assert (tmp_path / "out/game.ofrenda").read_bytes() == b"game"


def test_macos_gets_an_app_with_the_game_inside(tmp_path):
    info = plistlib.dumps({"CFBundleExecutable": "player"}).decode()
    inside = {"MacOS/player": "", "Resources/a": "", "Info.plist": info}
    built = write(tmp_path / "built", {f"player.app/Contents/{n}": t for n, t in inside.items()} | {"licenses/a": ""})
    contents = tmp_path / "out/Uno.app/Contents"
    assert lay_out(built, b"game", "Uno", tmp_path / "out", ignore_progress, "darwin") == contents / "MacOS/Uno"
    assert plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"] == "Uno"
    assert (contents / "Resources/game.ofrenda").read_bytes() == b"game"
