"""The files of a standalone game on each system: the player, the game, and the program that starts them."""

import plistlib
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from ofrenda.game.archive import bundled_game_path
from ofrenda.game.user_data import safe_folder_name
from ofrenda.i18n import LANGUAGES, tr
from ofrenda_editor.exchange.standalone.identity import Identity
from ofrenda_editor.exchange.standalone.target import MACOS_VERSION, Target
from ofrenda_editor.exchange.standalone.windows_exe import launcher
from ofrenda_editor.progress import Progress

PLAYER = "player"
LICENSES = "licenses"
"""The two folders of a template."""

_INTERNAL = "_internal"
_OPTIONS = "-I -X utf8"
"""No Python that is installed has a say; and an empty environment names no encoding, which a game's name may need."""
_CURSORS = 'export XCURSOR_PATH="${XCURSOR_PATH:-~/.local/share/icons:~/.icons:/usr/share/icons:/usr/share/pixmaps}"\n'
"""The bundled library would look for the desktop's cursors only where it was built."""


def lay_out(template: Path, game: bytes, identity: Identity, target: Target, folder: Path, progress: Progress) -> Path:
    """Fill the empty `folder`, and return the executable."""
    home = folder / (f"{identity.name}.app/Contents" if target.system == "macos" else _INTERNAL)
    _copy(template / PLAYER, home, progress)
    shutil.copytree(template / LICENSES, folder / LICENSES)
    write_program = {"windows": _write_exe, "macos": _write_app, "linux": _write_script}[target.system]
    executable = write_program(home, identity, target)
    bundled_game_path(executable).write_bytes(game)
    if target.system == "macos" and shutil.which("codesign"):
        subprocess.run(["codesign", "--force", "--sign", "-", home.parent], capture_output=True, check=False)
    return executable


def _copy(player: Path, home: Path, progress: Progress) -> None:
    files = [file for file in player.rglob("*") if file.is_file()]
    for done, file in enumerate(files):
        progress(tr("Copying the player"), done / len(files))
        copy = home / file.relative_to(player)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)


def _write_exe(home: Path, identity: Identity, target: Target) -> Path:
    """Windows gives a program either no console or always one, so `replay` has a program of its own."""
    for suffix, python, has_console in ((".console.exe", "python.exe", True), (".exe", "pythonw.exe", False)):
        program = launcher(identity, f"{_INTERNAL}\\{python} {_OPTIONS}", has_console=has_console)
        home.with_name(identity.name + suffix).write_bytes(program)
    return home.with_name(f"{identity.name}.exe")


def _write_script(home: Path, identity: Identity, target: Target) -> Path:
    return _script(home.with_name(identity.name), f"{_INTERNAL}/{target.interpreter}", _CURSORS)


def _write_app(contents: Path, identity: Identity, target: Target) -> Path:
    numbers = ".".join(re.findall(r"[0-9]+", identity.version)[:3]) or "1"
    info = {
        **dict.fromkeys(("CFBundleExecutable", "CFBundleName", "CFBundleDisplayName"), identity.name),
        **dict.fromkeys(("CFBundleVersion", "CFBundleShortVersionString"), numbers),
        "CFBundleIdentifier": f"ofrenda.game.{safe_folder_name(identity.id or identity.title).replace('_', '-')}",
        "CFBundleIconFile": "icon.icns",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleLocalizations": list(LANGUAGES),
        "CFBundlePackageType": "APPL",
        "LSApplicationCategoryType": "public.app-category.games",
        "LSArchitecturePriority": [target.machine],  # a script does not tell, and macOS would ask for Rosetta
        "LSMinimumSystemVersion": MACOS_VERSION,
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(info))
    (contents / "Resources").mkdir()
    (contents / "Resources/icon.icns").write_bytes(identity.icon_as("ICNS", 1024))
    return _script(contents / "MacOS" / identity.name, f"../{target.interpreter}")


def _script(file: Path, python: str, prelude: str = "") -> Path:
    """`python` is a path from the script's folder. The script may be started through a link."""
    start = f'exec "${{game%/*}}/{python}" {_OPTIONS} -m ofrenda.standalone "$game" "$@"\n'
    file.write_bytes(f'#!/bin/sh\n{prelude}game=$(readlink -f -- "$0")\n{start}'.encode())
    file.chmod(0o755)
    return file


def zip_up(folder: Path, executable: Path, target: Target, progress: Progress) -> Path:
    """Replace `folder` with a zip that says which files are programs, as not every system's folders can."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    with zipfile.ZipFile(zipped := folder.with_name(f"{folder.name}.zip"), "w") as archive:
        for done, file in enumerate(files):
            progress(tr("Packing"), done / len(files))
            entry = zipfile.ZipInfo(file.relative_to(folder.parent).as_posix())
            is_program = file == executable or file.match(target.interpreter)
            entry.create_system, entry.external_attr = 3, (0o100755 if is_program else 0o100644) << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    shutil.rmtree(folder)
    return zipped
