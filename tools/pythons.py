"""Plays every replay under Python 3.11, 3.12 and 3.13, and compares all that is printed: hashes, events and states.

    python -m tools.pythons

Each other Python is looked for on PATH and under pyenv, and gets a small environment of its own in .venv. One that is
not installed is named and left out.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

VERSIONS = ("3.11", "3.12", "3.13")
RUNTIME_PACKAGES = (
    "charset-normalizer",
    "click",
    "cssselect2",
    "defusedxml",
    "miniaudio",
    "numpy",
    "pillow",
    "platformdirs",
    "polib",
    "tinycss2",
    "tinytag",
    "tomlkit",
)
"""What `python -m ofrenda replay` may import."""


def find(wanted):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for python in filter(None, [shutil.which(f"python{wanted}"), *pyenv.glob(f"versions/{wanted}.*/bin/python")]):
        if subprocess.run([python, "-V"], capture_output=True, text=True).stdout.startswith(f"Python {wanted}."):
            return python
    return None


def environment_for(wanted):
    """The interpreter of an environment that can play replays."""
    if sys.version.startswith(f"{wanted}."):
        return sys.executable
    if not (base := find(wanted)):
        return None
    folder = ROOT / ".venv" / f"python{wanted}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([base, "-m", "venv", folder], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *RUNTIME_PACKAGES], check=True)
    return python


def main():
    printed = {}
    for wanted in VERSIONS:
        if python := environment_for(wanted):
            command = [python, "-m", "ofrenda", "replay", "--json", "tests/kept", "levels"]
            variables = os.environ | {"PYTHONPATH": str(ROOT / "runtime")}
            printed[wanted] = subprocess.run(
                command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, check=True
            ).stdout
            print(f"Python {wanted}: {len(printed[wanted].splitlines())} replays pass")
        else:
            print(f"Python {wanted}: not installed, and not compared")
    if len(set(printed.values())) > 1:
        sys.exit("The versions do not print the same.")


if __name__ == "__main__":
    main()
