"""The folder of a standalone game: its names on each system, and putting it in place without harm to other files."""

import os
import plistlib
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import bundled_game_path
from ofrenda.i18n import tr
from ofrenda.scene.file_names import is_reserved, require_portable_name, safe_stem
from ofrenda.scene.storage import making_folder
from ofrenda_editor.exchange.progress import Progress

PLAYER = "player"
LICENSES = "licenses"

_WRITTEN = ".exported"
"""Lists what an export wrote, which is all that the next one may replace."""
_OWN_FOLDERS = ("_internal", LICENSES)


def file_name(title: str) -> str:
    """The game's title, as far as every system allows it in a file's name."""
    name = safe_stem(title, "Game", separator=" ", keep="'&+,!()-", length=50).lstrip(" -") or "Game"
    return f"{name} Game" if name.lower() in _OWN_FOLDERS or is_reserved(name) else name


def lay_out(
    template: Path, game: bytes, name: str, folder: Path, progress: Progress, system: str = sys.platform
) -> Path:
    """Fill the empty `folder`, and return the executable."""
    player = template / (f"{PLAYER}.app" if system == "darwin" else PLAYER)
    count = sum(file.is_file() and not file.is_symlink() for file in player.rglob("*"))
    copied = 0

    def copy(source: str, target: str) -> None:
        nonlocal copied
        progress(tr("Copying the player"), copied / count)
        copied += 1
        shutil.copy2(source, target)

    home = folder / f"{name}.app" if system == "darwin" else folder
    shutil.copytree(player, home, symlinks=True, copy_function=copy, dirs_exist_ok=True)
    shutil.copytree(template / LICENSES, folder / LICENSES)
    programs = home / "Contents/MacOS" if system == "darwin" else home
    suffix = ".exe" if system == "win32" else ""
    executable = (programs / f"{PLAYER}{suffix}").rename(programs / f"{name}{suffix}")
    bundled_game_path(executable).write_bytes(game)
    if system == "darwin":
        _name_app(home, name)
    return executable


def _name_app(app: Path, name: str) -> None:
    info = app / "Contents/Info.plist"
    names = dict.fromkeys(("CFBundleExecutable", "CFBundleName", "CFBundleDisplayName"), name)
    names["CFBundleIdentifier"] = f"ofrenda.game.{re.sub('[^a-z0-9]', '-', name.lower())}"
    info.write_bytes(plistlib.dumps(plistlib.loads(info.read_bytes()) | names))
    if shutil.which("codesign"):  # the changes broke its seal, and macOS calls such an app damaged
        subprocess.run(["codesign", "--force", "--sign", "-", app], capture_output=True, check=False)


def destination(output: Path, name: str) -> Path:
    """`output`; or, if other things are kept there, a folder within it."""
    if output.exists() and not output.is_dir():
        raise OfrendaError.at(output, tr("A standalone game is a folder, and this is a file. Choose another name."))
    require_portable_name(output)
    is_taken = output.is_dir() and not (output / _WRITTEN).is_file() and any(output.iterdir())
    return output / name if is_taken else output


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder whose contents, if all goes well, take the place of the last export's in `folder`."""
    with making_folder(folder), TemporaryDirectory(prefix=".", dir=folder, ignore_cleanup_errors=True) as scratch:
        new = Path(scratch, "new")
        old = Path(scratch, "old")
        new.mkdir()
        old.mkdir()
        yield new
        _swap(folder, new, old)


def _swap(folder: Path, new: Path, old: Path) -> None:
    names = sorted(entry.name for entry in new.iterdir())
    (new / _WRITTEN).write_text("\n".join(names) + "\n", "utf-8")
    listed = (folder / _WRITTEN).read_text("utf-8", "replace").split("\n") if (folder / _WRITTEN).is_file() else []
    earlier = [entry.name for entry in folder.iterdir() if entry.name in (*listed, _WRITTEN)]
    moves = [(folder / name, old / name) for name in earlier] + [(new / n, folder / n) for n in (_WRITTEN, *names)]
    done = []
    try:
        for source, target in moves:
            if os.path.lexists(target):
                raise OfrendaError.at(target, tr("Something is there already. Choose another name."))
            source.rename(target)
            done.append((source, target))
    except BaseException:  # Windows refuses to move a game that is running
        for source, target in reversed(done):
            target.rename(source)
        raise
