"""Standalone games, around a stand-in for the player. `tools/standalone.py` assembles and plays real ones."""

import io
import os
import plistlib
import subprocess
import sys
import zipfile

import pefile
import pytest
from PIL import Image

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.standalone import target, template, writing
from ofrenda_editor.exchange.standalone.identity import Identity, file_name
from ofrenda_editor.exchange.standalone.windows_exe import launcher
from ofrenda_editor.progress import Cancelled, ignore_progress
from tests.exchange.export_support import install, names, ofrenda, tree, two_boards, write
from tests.support import ROOT, export_game

pytestmark = pytest.mark.usefixtures("qapp")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="runs the stand-in, which is a shell script")


def png(color):
    Image.new("RGB", (40, 40), color).save(written := io.BytesIO(), "PNG")
    return written.getvalue()


ICON = png("red")


@pytest.fixture
def game(tmp_path):
    return two_boards(tmp_path)


@pytest.fixture
def builds(monkeypatch):
    """Lists the plug-ins of each player that is assembled."""

    def assemble(packages, target, folder, progress):
        done.append(list(packages.plugins))
        script = '#!/bin/sh\necho "$@"\n[ -z "$COMPLAINT" ] || { echo "$COMPLAINT" >&2; exit 2; }\n'
        write(folder, {f"player/{target.interpreter}": script, "player/lib/a": "a", "licenses/a.txt": "a"})
        (folder / "player" / target.interpreter).chmod(0o755)

    done = []
    monkeypatch.setattr(template, "_assemble", assemble)
    monkeypatch.setattr(template, "_fingerprint", lambda packages: "")
    return done


@pytest.fixture
def elsewhere(builds, monkeypatch):
    """No target is the system that the tests run on."""
    monkeypatch.setattr(target, "this_system", lambda: "another")


@on_linux
def test_the_player_is_built_once_and_again_if_its_cache_is_damaged(game, builds, tmp_path, home):
    for output in ("one", "two"):
        ofrenda("export", game, "--standalone", "-o", tmp_path / output)
    assert (builds, tree(tmp_path / "one")) == ([[]], tree(tmp_path / "two"))
    assert os.access(tmp_path / "one/Día Uno", os.X_OK)
    assert (tmp_path / "one/game.ofrenda").read_bytes() == export_game(open_path(game))
    next(home.rglob("player/lib/a")).unlink()
    ofrenda("export", game, "--standalone", "-o", tmp_path / "one")
    assert (builds, tree(tmp_path / "one")) == ([[], []], tree(tmp_path / "two"))


@on_linux
def test_exporting_again_replaces_only_what_an_export_wrote(game, builds, tmp_path):
    ofrenda("export", game, "--standalone", "-o", out := tmp_path / "out")
    write(out, {"manual.txt": "mine"})
    write(game, {"project.toml": "format = 1\nname = 'Dos'\nmain_scene = 'a.scene.toml'\n"})
    ofrenda("export", game, "--standalone", "-o", out)
    assert names(out) == {".exported", "Dos", "_internal", "game.ofrenda", "licenses", "manual.txt"}


@on_linux
def test_a_folder_of_other_things_gets_the_game_in_a_folder_of_its_own(game, builds, tmp_path):
    desktop = write(tmp_path / "desktop", {"licenses/mine.txt": "mine"})
    ofrenda("export", game, "--standalone", "-o", desktop)
    assert names(desktop) == {"licenses", "Día Uno"}


@on_linux
def test_a_file_in_the_way_is_kept_and_the_last_export_too(game, builds, tmp_path):
    ofrenda("export", game, "--standalone", "-o", out := tmp_path / "out")
    before = tree(write(out, {"Dos": "mine"}))
    write(game, {"project.toml": "format = 1\nname = 'Dos'\nmain_scene = 'a.scene.toml'\n"})
    assert "Something is there already" in ofrenda("export", game, "--standalone", "-o", out, status=2)
    assert tree(out) == before


@on_linux
def test_a_cancelled_export_or_a_player_that_fails_leaves_the_last_one(game, builds, tmp_path, monkeypatch):
    def cancel(doing, share):
        raise Cancelled

    before = tree(
        writing.write_standalone(
            GameExport(open_path(game)), tmp_path / "out", ignore_progress, system="linux", icon=ICON
        ).parent
    )
    (game / "b.scene.toml").unlink()
    with pytest.raises(Cancelled):
        writing.write_standalone(GameExport(open_path(game)), tmp_path / "out", cancel, system="linux", icon=ICON)
    monkeypatch.setenv("COMPLAINT", "No such node type")
    with pytest.raises(OfrendaError, match=r"list that in Project Settings.*No such node type"):
        writing.write_standalone(
            GameExport(open_path(game)), tmp_path / "out", ignore_progress, system="linux", icon=ICON
        )
    assert tree(tmp_path / "out") == before


@pytest.mark.parametrize(
    ("title", "name"),
    [("../a/b", "a b"), ('Why?: "x" ', "Why x"), ("CON", "CON Game"), ("...", "Game"), ("--help", "help")],
)
def test_a_title_becomes_a_name_that_every_system_allows(title, name):
    assert file_name(title) == name


def test_without_the_extra_it_is_named(game, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)
    assert '".[standalone]"' in ofrenda("export", game, "--standalone", "-o", tmp_path / "out", status=2)


@on_linux
def test_the_program_finds_its_python_through_a_link_and_passes_its_arguments_on(game, builds, tmp_path):
    ofrenda("export", game, "--standalone", "-o", out := tmp_path / "a $b")
    (link := tmp_path / "shortcut").symlink_to(out / "Día Uno")
    said = subprocess.run([link, "replay", "*"], env={}, cwd=out, capture_output=True, check=True).stdout
    assert said.decode() == f"-I -X utf8 -m ofrenda.standalone {out}/Día Uno replay *\n"


def resources(program, kind):
    (branch,) = (each for each in program.DIRECTORY_ENTRY_RESOURCE.entries if each.id == pefile.RESOURCE_TYPE[kind])
    leaves = (each.directory.entries[0].data.struct for each in branch.directory.entries)
    return [program.get_data(leaf.OffsetToData, leaf.Size) for leaf in leaves]


def test_windows_gets_an_exe_with_the_title_and_the_logo_of_the_game(game, elsewhere, tmp_path):
    (game / "logo.png").write_bytes(png("blue"))
    write(game, {"data/theme.toml": "format = 1\n[logo]\nfile = '../logo.png'\n"})
    ofrenda("export", game, "--standalone", "--for", "windows", "-o", out := tmp_path / "out")
    assert names(out) == {".exported", "Día Uno.exe", "Día Uno.console.exe", "_internal", "game.ofrenda", "licenses"}
    program = pefile.PE(data=(out / "Día Uno.exe").read_bytes())
    assert (program.get_warnings(), program.OPTIONAL_HEADER.Subsystem) == ([], 2)
    assert program.FileInfo[0][0].StringTable[0].entries[b"FileDescription"] == "Día: Uno".encode()
    icons = [Image.open(io.BytesIO(icon)) for icon in resources(program, "RT_ICON")]
    assert {16, 32, 48, 256} <= {icon.width for icon in icons}
    assert {icon.getpixel((8, 8)) for icon in icons} == {(0, 0, 255, 255)}
    assert program.get_overlay().startswith(b"#!<launcher_dir>\\_internal\\pythonw.exe -I")


@pytest.mark.parametrize(("version", "numbers"), [("1.20.3-beta", (1, 20)), ("", (0, 0)), ("20260101", (65535, 0))])
def test_any_version_fits_in_an_exe(version, numbers):
    program = pefile.PE(data=launcher(Identity("🎃" * 999, "", version, ICON), "python", has_console=True))
    assert divmod(program.VS_FIXEDFILEINFO[0].FileVersionMS, 1 << 16) == numbers


def programs(archive):
    return {entry.filename for entry in archive.infolist() if entry.external_attr >> 16 == 0o100755}


def test_macos_gets_a_zip_of_an_app_whose_programs_can_be_run(game, elsewhere, tmp_path):
    write(game, {"export.toml": "format = 1\n[presets.Mac]\nkind = 'standalone'\nsystem = 'macos'\n"})
    ofrenda("export", game, "--preset", "Mac")
    assert names(tmp_path / "game-macos") == {".exported", "Día Uno.zip"}
    contents = "Día Uno/Día Uno.app/Contents"
    with zipfile.ZipFile(tmp_path / "game-macos/Día Uno.zip") as archive:
        info = plistlib.loads(archive.read(f"{contents}/Info.plist"))
        assert programs(archive) == {f"{contents}/MacOS/{info['CFBundleExecutable']}", f"{contents}/MacOS/_python"}
        assert Image.open(io.BytesIO(archive.read(f"{contents}/Resources/{info['CFBundleIconFile']}"))).format == "ICNS"
        assert archive.read(f"{contents}/Resources/game.ofrenda") == export_game(open_path(game))
    assert (info["NSHighResolutionCapable"], info["LSArchitecturePriority"]) == (True, ["arm64"])
    assert info["CFBundleIdentifier"].isascii()


def test_linux_gets_a_zip_from_another_system(game, elsewhere, tmp_path):
    ofrenda("export", game, "--standalone", "--for", "linux", "-o", tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "out/Día Uno.zip") as archive:
        assert programs(archive) == {"Día Uno/Día Uno", "Día Uno/_internal/bin/python"}


def test_a_game_for_another_system_is_refused_if_it_needs_a_plug_in_that_it_does_not_list(tmp_path):
    example = ROOT / "docs/example-plugin"
    site = install(
        tmp_path / "site", "ofrenda-pinata", {"ofrenda_pinata.py": (example / "ofrenda_pinata.py").read_text()}
    )
    game = write(tmp_path / "game", {path: data.decode() for path, data in tree(example / "demo").items()})
    (listing := tmp_path / "levels").write_text(open_path(game).first_scene())

    def trial():
        command = [sys.executable, "-m", "ofrenda_editor.exchange.standalone.trial", game, listing]
        paths = os.pathsep.join([str(site), *sys.path])
        return subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True).stderr

    assert trial() == ""
    write(game, {"project.toml": "format = 1\n"})
    assert "error" in trial()
