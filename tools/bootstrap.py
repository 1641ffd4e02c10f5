"""What `run` and `run.cmd` share: installs this checkout in .venv, and runs `ofrenda` or the tests from there."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def install(extra):
    if not (PYTHON.exists() and any(PROGRAMS.glob("pip*"))):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed[{extra}].toml"
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print(f"Installing Ofrenda in {VENV}", file=sys.stderr, flush=True)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if status := subprocess.call([*pip, "--editable", f"{ROOT}[{extra}]"], stdout=sys.stderr):
            sys.exit(status)
        stamp.write_bytes(wanted)


def become(*command):
    if os.name == "nt":  # where `exec` would start another process, and not wait for it
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def test(arguments):
    install("dev")
    os.chdir(ROOT)
    # Many tests start Python, which would compile everything each time where it may not write bytecode.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "runtime", "editor"])
    if os.name == "nt":
        os.environ["PYTHONUTF8"] = "1"  # the tests' own files are UTF-8, as they are on other systems
    become(PYTHON, "-m", "pytest", *(arguments or ["-n", "auto"]))


if __name__ == "__main__":
    if sys.argv[1:2] == ["test"]:
        test(sys.argv[2:])
    install("standalone,web")
    become(PROGRAMS / "ofrenda", *sys.argv[1:])
