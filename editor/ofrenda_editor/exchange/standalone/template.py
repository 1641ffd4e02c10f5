"""The frozen player, built once for each set of code that goes into it, and kept in the user's cache."""

import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.plugin_names import canonical
from ofrenda_editor.exchange.cache import cache_root, cached_folder
from ofrenda_editor.exchange.progress import Progress, wait_for_process

_MILESTONES = (
    b"Analyzing modules for base_library",
    b"standalone.py",
    b"hook-numpy",
    b"hook-PySide6.py",
    b"hook-PySide6.QtWidgets",
    b"Processing module hooks (post-graph",
    b"Looking for dynamic libraries",
    b"Warnings written",
    b"Building PKG",
    b"Building COLLECT",
)
"""What PyInstaller logs as it goes. One that it stops logging only makes the bar lag."""


def require_builder() -> None:
    if not importlib.util.find_spec("PyInstaller"):
        message = tr('A standalone game needs PyInstaller. Install it with: pip install "ofrenda[standalone]"')
        raise OfrendaError.at("ofrenda", message)


def player_template(plugins: Iterable[str], progress: Progress) -> Path:
    """A folder that holds the player, with those plug-ins, and its licences."""
    require_builder()
    names = sorted({canonical(name) for name in plugins if name})

    def fill(folder: Path) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            built = _build(names, Path(scratch), cache_root() / "players/build.log", progress)
            shutil.copytree(built, folder, symlinks=True, dirs_exist_ok=True)

    return cached_folder("players", _fingerprint(names), fill)


def _fingerprint(plugins: list[str]) -> str:
    """Ofrenda and plug-ins count by their contents, since in an editable install those change under one version."""
    from ofrenda_editor.exchange.standalone.packages import files_of, plugin_modules, with_requirements

    versions = sorted((n, p.version) for n, p in with_requirements(["ofrenda", "pyinstaller", *plugins]).items())
    digest = hashlib.sha256(repr((sys.version, platform.machine(), platform.libc_ver(), plugins, versions)).encode())
    for module in ("ofrenda", __package__, *plugin_modules(plugins)):
        for file in files_of(module):
            digest.update(os.fsencode(file.name) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:20]


def _build(plugins: list[str], scratch: Path, log: Path, progress: Progress) -> Path:
    built = scratch / "built"
    spec = scratch / "player.spec"
    spec.write_text(f"from {__package__}.freezing import freeze\nfreeze({plugins!r}, DISTPATH)\n", "utf-8")
    # -P keeps the working folder off the import path: a project's files must never be run as code.
    command = [sys.executable, "-P", "-m", "PyInstaller", "--distpath", built, "--workpath", scratch / "work", spec]
    settings = {"PYTHONHASHSEED": "1", "PYINSTALLER_CONFIG_DIR": str(scratch / "config")}
    with log.open("wb") as output:
        builder = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=os.environ | settings
        )

    def report() -> None:
        said = log.read_bytes()
        share = sum(milestone in said for milestone in _MILESTONES) / (len(_MILESTONES) + 1)
        progress(tr("Building the player. This is done once, and takes about a minute."), share)

    if wait_for_process(builder, report):
        cause = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise OfrendaError.at(log, tr("PyInstaller could not build the player: {cause}", cause=excerpt(cause, 400)))
    return built
