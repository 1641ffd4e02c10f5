"""The player for one system, assembled once for each set of code that goes into it, and kept in the user's cache."""

import hashlib
import importlib.util
import marshal
import warnings
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from ofrenda.i18n import tr
from ofrenda_editor.exchange.cache import cached_folder
from ofrenda_editor.exchange.standalone import downloads
from ofrenda_editor.exchange.standalone.binaries import is_binary, stripped
from ofrenda_editor.exchange.standalone.layout import LICENSES, PLAYER
from ofrenda_editor.exchange.standalone.notices import wheel_component, write_notices
from ofrenda_editor.exchange.standalone.packages import PlayerPackages, module_files
from ofrenda_editor.exchange.standalone.python import python_components
from ofrenda_editor.exchange.standalone.target import PYTHON, Target
from ofrenda_editor.progress import Progress


def player_template(plugins: Iterable[str], target: Target, progress: Progress) -> Path:
    """A folder that holds a Python with the runtime and those plug-ins in it, and their licences."""
    packages = PlayerPackages(plugins, target)
    key = (target, PYTHON, _fingerprint(packages))
    return cached_folder("players", key, lambda folder: _assemble(packages, target, folder, progress), kept=4)


def _fingerprint(packages: PlayerPackages) -> str:
    """Ofrenda and plug-ins count by their contents, since in an editable install those change under one version."""
    versions = [each if isinstance(each, str) else (each.name, each.version) for each in packages.libraries.values()]
    plugins = sorted(
        (name, each.version, each.read_text("entry_points.txt")) for name, each in packages.plugins.items()
    )
    digest = hashlib.sha256(repr((versions, plugins)).encode())
    for files in (module_files(__package__), *(packages.own_code[name] for name in sorted(packages.own_code))):
        for path, file in files.items():
            digest.update(path.encode(errors="replace") + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def _assemble(packages: PlayerPackages, target: Target, folder: Path, progress: Progress) -> None:
    conda_packages = downloads.python_packages(target, progress)
    wheels = list(packages.components(progress))
    progress(activity := tr("Assembling the player"), 0)
    installed = {f"{target.site_packages}/{path}": file for each in wheels for path, file in each.files.items()}
    binaries = (file for path, file in installed.items() if is_binary(path))
    python = list(python_components(conda_packages, target, binaries, has_plugins=bool(packages.plugins)))
    files = installed | {path: file for each in python for path, file in each.files.items()}
    for done, (path, file) in enumerate(files.items()):
        progress(activity, done / len(files))
        _put(file.read_bytes() if path in installed else stripped(file.read_bytes()), path, folder / PLAYER)
    (folder / PLAYER / target.interpreter).chmod(0o755)
    launcher = [wheel_component(distribution("distlib"), {})] if target.system == "windows" else []
    write_notices([*python, *wheels, *launcher], folder / LICENSES)


def _put(data: bytes, path: str, folder: Path) -> None:
    """Source goes in as bytecode, since a game may lie where Python could not keep what it compiles."""
    if path.endswith(".py") and (compiled := _bytecode(data, path)):
        data, path = compiled, f"{path}c"
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(data)


def _bytecode(source: bytes, path: str) -> bytes | None:
    """None for a file that is not Python after all, such as a template."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, path, "exec", dont_inherit=True, optimize=0)
    except (SyntaxError, ValueError):
        return None
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
