"""Builds a standalone game from wheels of Ofrenda and the example plug-in, and uses it as a player would.

Run as `python -m tools.standalone`. It takes a minute or so, which is why it is not among the tests.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PyInstaller.archive.readers import CArchiveReader

from tests.support import ROOT, SAMPLE
from tests.xserver import xvfb

EXAMPLE = ROOT / "docs/example-plugin"
MAX_BYTES = 170_000_000


def run(*command, env, status=0):
    done = subprocess.run(command, env=env, cwd="/", capture_output=True, text=True)
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done


def copy_with_plugin(source, folder, name):
    """A copy of a project. All the games here list the plug-in, so that one player serves them."""
    settings = shutil.copytree(source, folder) / "project.toml"
    kept = [line for line in settings.read_text().splitlines() if not line.startswith(("plugins", "name"))]
    settings.write_text("\n".join([*kept, f"name = '{name}'", "plugins = ['ofrenda-pinata']"]))
    return folder


def check_contents(executable):
    folder = executable.parent
    size = sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir())
    print(f"size: {size / 1e6:.1f} MB")
    assert size <= MAX_BYTES
    assert [file for file in folder.iterdir() if file.is_file() and os.access(file, os.X_OK)] == [executable]
    modules = CArchiveReader(str(executable)).open_embedded_archive("PYZ.pyz").toc
    assert "ofrenda.platforms.qt.window" in modules
    assert not [name for name in [*modules, *map(str, folder.rglob("*"))] if "ofrenda_editor" in name]
    notices = {file.stem: file.read_text(errors="replace") for file in (folder / "licenses").iterdir()}
    assert {"Python", "numpy", "miniaudio", "click", "pyinstaller"} <= notices.keys()
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices["pyside6-essentials"]
    assert "no notice was found" not in notices["README"]


def open_window(executable, title, home):
    with xvfb() as display:
        bare = {"DISPLAY": display["DISPLAY"], "HOME": str(home)}
        with subprocess.Popen([executable], env=bare, cwd="/") as game:
            try:
                search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
                subprocess.run(search, env=display, check=True, timeout=60, stdout=subprocess.DEVNULL)
                assert game.poll() is None
            finally:
                game.kill()


def main(top):
    site = top / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT, EXAMPLE, env=os.environ)
    designer = os.environ | {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(top / "cache"), "OFRENDA_LANGUAGE": "en"}

    def export(project, output):
        began = time.perf_counter()
        run(sys.executable, "-m", "ofrenda_editor", "export", project, "--standalone", "-o", output, env=designer)
        print(f"export of {project.name}: {time.perf_counter() - began:.1f} s")
        return output

    sample = copy_with_plugin(SAMPLE, top / "sample", "Día: Sample")
    export(copy_with_plugin(EXAMPLE / "demo", top / "demo", "Piñata"), top / "pinata")
    game = export(sample, top / "first").rename(top / "otro lugar, más allá") / "Día Sample"
    shutil.rmtree(site)
    shutil.rmtree(top / "cache")
    check_contents(game)

    replays = sorted((sample / "replays").rglob("*.replay.toml"))[:4]
    frozen = run(game, "replay", "--json", "--jobs", "2", *replays, env={}).stdout.splitlines()
    plain = run(sys.executable, "-m", "ofrenda", "replay", "--json", SAMPLE / replays[0].relative_to(sample), env=None)
    assert len(frozen) == len(replays)
    assert json.loads(frozen[0])["hash"] == json.loads(plain.stdout)["hash"]

    replay = top / "heap.replay.toml"
    replay.write_text("format = 1\nscene = 'pinata/game.ofrenda'\nseed = 1\ninputs = '0 swap 3,3 2,3'\n")
    events = json.loads(run(top / "pinata/Piñata", "replay", "--json", replay, env={}).stdout)["events"]
    assert any(event.get("pattern") == "heap" for event in events)
    shutil.rmtree(next((top / "pinata/_internal").glob("ofrenda_pinata-*.dist-info")))
    assert "`ofrenda-pinata`" in run(top / "pinata/Piñata", "replay", replay, env={}, status=2).stderr

    open_window(game, "Sample", top / "home")
    print("The standalone game works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
