"""Exports standalone games from wheels of Ofrenda and the example plug-in, and uses them as a player would.

    python -m tools.standalone          the game for this system
    python -m tools.standalone --all    on Linux: also the game for Windows, under Wine, and the files of that for macOS

It needs the network, and takes a minute or two, which is why it is not among the tests.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path

from ofrenda_editor.systems import this_system
from tests.support import ROOT, SAMPLE
from tests.xserver import xvfb
from tools.wine import IS_USABLE, imports_of, wine

EXAMPLE = ROOT / "docs/example-plugin"
MAX_BYTES = 200_000_000
NAME = "Día Sample"
SECONDS_TO_OPEN = 240


def run(*command, env, status=0):
    done = subprocess.run(command, env=env, cwd="/", capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout if status == 0 else done.stderr


def run_bare(*command, status=0):
    """With no variables but those without which nothing starts on Windows."""
    return run(*command, env={k: v for k, v in os.environ.items() if k in ("SYSTEMROOT", "TEMP")}, status=status)


def executable_in(folder, name, system):
    return folder / {"windows": f"{name}.exe", "macos": f"{name}.app/Contents/MacOS/{name}"}.get(system, name)


class Designer:
    """Has Ofrenda and the plug-in installed from wheels, and two projects: the sample and the plug-in's demo."""

    def __init__(self, top):
        self.top = top
        run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", top / "site", ROOT, EXAMPLE, env=None)
        self.sample = self._project(SAMPLE, "sample", "Día: Sample")
        self.demo = self._project(EXAMPLE / "demo", "demo", "Piñata")

    def _project(self, source, folder, name):
        """All the games here list the plug-in, so that one player serves them."""
        settings = shutil.copytree(source, self.top / folder) / "project.toml"
        kept = [line for line in settings.read_text("utf-8").splitlines() if not line.startswith(("plugins", "name"))]
        settings.write_text("\n".join([*kept, f"name = '{name}'", "plugins = ['ofrenda-pinata']"]), "utf-8")
        return settings.parent

    def export(self, project, system):
        """Returns the game's folder, which has been moved since."""
        began, output = time.perf_counter(), self.top / "out"
        command = [sys.executable, "-m", "ofrenda_editor", "export", project, "--standalone", "--for", system]
        run(*command, "-o", output, env=os.environ | {"PYTHONPATH": str(self.top / "site")})
        print(f"export of {project.name} for {system}: {time.perf_counter() - began:.1f} s", flush=True)
        return output.rename(self.top / f"más allá, {project.name} {system}")


def check_contents(folder):
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    print(f"size: {size / 1e6:.1f} MB", flush=True)
    assert size <= MAX_BYTES
    paths = [file.relative_to(folder).as_posix() for file in folder.rglob("*")]
    assert [path for path in paths if path.endswith("/ofrenda/platforms/qt/window.pyc")]
    assert [path for path in paths if "sdl2dll/dll/" in path and "SDL2" in path]
    assert not [path for path in paths if "SDL2_" in path or "ofrenda_editor" in path or "Quick" in path]
    notices = {file.stem: file.read_text("utf-8", "replace") for file in (folder / "licenses").iterdir()}
    assert {"Python", "numpy", "miniaudio", "click", "libffi", "pysdl2-dll"} <= notices.keys()
    assert "SIL OPEN FONT LICENSE" in notices["fontpkg-fredoka"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices["pyside6-essentials"]
    without = {line.split()[0] for line in notices["README"].splitlines() if "no notice" in line}
    assert without <= {"Ofrenda", "ofrenda-pinata", "libsqlite"}  # SQLite is in the public domain


def check_replays(designer, system, play):
    """`play` runs a program for that system. Returns the sample's executable."""
    game = executable_in(folder := designer.export(designer.sample, system), NAME, system)
    check_contents(folder)
    replays = sorted((designer.sample / "replays").glob("*.replay.toml"))[:4]
    exported = play(game, "replay", "--json", "--jobs", "2", *replays).splitlines()
    originals = (SAMPLE / "replays" / replay.name for replay in replays)
    plain = run(sys.executable, "-m", "ofrenda", "replay", "--json", *originals, env=None).splitlines()
    assert [json.loads(line)["hash"] for line in exported] == [json.loads(line)["hash"] for line in plain]

    demo = executable_in(folder := designer.export(designer.demo, system), "Piñata", system)
    (archive,) = folder.rglob("game.ofrenda")
    replay = archive.with_name("heap.replay.toml")
    replay.write_text("format = 1\nscene = 'game.ofrenda'\nseed = 1\ninputs = '0 swap 3,3 2,3'\n")
    assert any(event.get("pattern") == "heap" for event in json.loads(play(demo, "replay", "--json", replay))["events"])
    shutil.rmtree(next(folder.rglob("ofrenda_pinata-*.dist-info")))
    play(demo, "replay", replay, status=2)
    return game


def check_window(start):
    """`start` opens the game on the display that it is given."""
    with xvfb() as display, start({"DISPLAY": display["DISPLAY"]}) as game:
        try:
            search = ["xdotool", "search", "--onlyvisible", "--name", "Sample"]
            limit = time.monotonic() + SECONDS_TO_OPEN
            while subprocess.call(search, env=display, stdout=subprocess.DEVNULL):
                assert game.poll() is None, "The game ended before its window opened."
                assert time.monotonic() < limit, "No window opened."
                time.sleep(0.5)
        finally:
            game.kill()


def check_here(designer):
    game = check_replays(designer, this_system(), run_bare)
    if this_system() == "linux":
        assert [file for file in game.parent.iterdir() if file.is_file() and os.access(file, os.X_OK)] == [game]
        home = {"HOME": str(designer.top / "home")}
        check_window(lambda display: subprocess.Popen([game], env=display | home, cwd="/"))


def check_compilers_libraries(python):
    """Wine has these of its own, and a new Windows does not. Each must be beside Python, or in its user's package."""
    shared = [python, *python.rglob("*.libs")]
    for binary in [*python.rglob("*.dll"), *python.rglob("*.pyd")]:
        places = [*shared, *(folder for folder in binary.parents if python in folder.parents)]
        for library in imports_of(binary):
            if library.startswith(("msvcp", "vcruntime", "concrt", "vcomp")):
                assert any((place / library).exists() for place in places), f"{binary} needs {library}"


def check_under_wine(designer):
    python = designer.export(designer.demo, "windows").rename(designer.top / "for wine") / "_internal"
    check_compilers_libraries(python)
    with wine(designer.top / "prefix") as windows:
        windows.mend(python / "Lib/site-packages/PySide6")
        game = check_replays(designer, "windows", partial(windows.run, variables={"DISPLAY": ""}))
        assert "replay" in windows.run(game.with_suffix(".console.exe"), "--help", variables={"DISPLAY": ""})
    with wine(designer.top / "prefix") as windows:  # a Wine that began with no display never finds one
        check_window(lambda display: windows.start(game, variables=display))


def check_zip_for_macos(designer):
    folder = designer.export(designer.sample, "macos")
    with zipfile.ZipFile(folder / f"{NAME}.zip") as archive:
        programs = {Path(entry.filename).name for entry in archive.infolist() if entry.external_attr >> 16 & 0o100}
        archive.extractall(folder)
    assert programs == {NAME, "_python"}
    check_contents(folder / NAME)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        checks = [check_here]
        if "--all" in sys.argv:
            checks += [check_zip_for_macos, *([check_under_wine] if IS_USABLE else [])]
            if not IS_USABLE:
                print("The game for Windows is not tried: that needs Wine, on x86-64, and Python 3.11.")
        someone = Designer(Path(scratch))
        for check in checks:
            check(someone)
    print("The standalone games work.")
