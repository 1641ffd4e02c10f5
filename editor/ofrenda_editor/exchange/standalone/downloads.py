"""What a player needs from the network: Python, and the compiled libraries of another system. Each is fetched once."""

import io
import zipfile
from functools import partial
from importlib.metadata import Distribution, PathDistribution
from pathlib import Path

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda_editor.exchange.cache import cached_folder
from ofrenda_editor.exchange.processes import RUN_MODULE, error_output_of
from ofrenda_editor.exchange.standalone.target import PYTHON, Target
from ofrenda_editor.progress import Progress
from ofrenda_editor.systems import SYSTEMS

_X11_HELPERS = ("xcb-util-cursor", "xcb-util-keysyms", "xcb-util-wm")
"""Qt needs these, and many desktops lack them."""


def python_packages(target: Target, progress: Progress) -> Path:
    """A folder of unpacked conda packages: Python, and all that it needs."""
    specs = [f"python {PYTHON}.*", *(_X11_HELPERS if target.system == "linux" else ())]

    def fill(folder: Path) -> None:
        arguments = [f"{__package__}.conda", str(folder), target.conda_platform, *specs]
        _download(arguments, f"Python {PYTHON}", target, progress)

    return cached_folder("pythons", (target.conda_platform, specs), fill, kept=6)


def wheel(requirement: str, target: Target, progress: Progress) -> Distribution:
    """A package as it is published for `target`, without those that it needs."""

    def fill(folder: Path) -> None:
        arguments = ["pip", "download", "--quiet", "--disable-pip-version-check", "--no-input", "--retries=2"]
        arguments += ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", f"--dest={folder}"]
        arguments += [f"--platform={platform}" for platform in target.wheel_platforms]
        _download([*arguments, requirement], requirement, target, progress)

    (file,) = cached_folder("wheels", (requirement, PYTHON, target.wheel_platforms), fill, kept=40).iterdir()
    top = zipfile.Path(io.BytesIO(file.read_bytes()))
    (metadata,) = (entry for entry in top.iterdir() if entry.name.endswith(".dist-info"))
    return PathDistribution(metadata)


def _download(arguments: list[str], what: str, target: Target, progress: Progress) -> None:
    names = {"what": what, "system": SYSTEMS[target.system]}
    report = partial(progress, tr("Downloading {what} for {system}. This is done once.", **names), 0)
    if (said := error_output_of([*RUN_MODULE, *arguments], report)) is not None:
        message = tr(
            "{what} for {system} could not be downloaded. The first export for each system needs the network: check "
            "your connection, and try again. The download said: {said}",
            said=excerpt(said.strip().rpartition("\n")[2], 300),
            **names,
        )
        raise OfrendaError.at("ofrenda", message)
