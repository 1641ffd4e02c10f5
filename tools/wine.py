"""Running Windows programs on Linux, with what Wine 8 lacks made up for in its prefix, and never in the programs."""

import os
import platform
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pefile

from ofrenda_editor.exchange.standalone.downloads import python_packages
from ofrenda_editor.exchange.standalone.target import Target
from ofrenda_editor.progress import ignore_progress

IS_USABLE = bool(shutil.which("wine")) and platform.machine() == "x86_64" and sys.version_info[:2] == (3, 11)
"""Later Pythons call functions that Wine 8 lacks."""

_STAND_INS = ("icuuc.dll", "mscms.dll")
"""Qt links to functions of these that Wine lacks, and the game does without them."""
_SETTINGS = r"""REGEDIT4

[HKEY_CURRENT_USER\Software\Wine\DllOverrides]
"mscms"="native,builtin"
"ucrtbase"="native,builtin"

[HKEY_CURRENT_USER\Software\Wine\WineDbg]
"ShowCrashDialog"=dword:00000000
"""
_QUIET = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
"""For a program that may start services, which would keep any pipe open."""
_CERTIFICATES = ("PIP_CERT", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
"""These name files of this machine, which Wine has on its drive Z."""
_FONTS = Path("/usr/share/fonts/truetype/dejavu")


def windows_python():
    """Unpacked packages, among them `python`."""
    return python_packages(Target.of("windows"), ignore_progress)


class Wine:
    """A prefix, which is Wine's stand-in for a disk with Windows on it."""

    def __init__(self, prefix):
        self.drive = prefix / "drive_c"
        self.variables = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # Wine would offer to fetch the first two, and add its programs to the desktop's menus.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
        }

    def start(self, *command, variables=None, **options):
        """Python will not start under Wine on some standard streams, so all three are pipes."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "QT_"))}
        inherited |= {name: f"Z:{inherited[name]}" for name in _CERTIFICATES if name in inherited}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
        environment = inherited | self.variables | (variables or {})
        return subprocess.Popen(["wine", *command], env=environment, text=True, errors="replace", **streams)

    def run(self, *command, status=0, **options):
        """Returns what it printed."""
        process = self.start(*command, **options)
        printed, errors = process.communicate(timeout=600)
        assert process.returncode == status, f"{command} gave {process.returncode}:\n{printed}{errors}"
        return printed

    def mend(self, qt):
        """`qt` is a folder that holds Qt's libraries for Windows."""
        system = self.drive / "windows/system32"
        for library in _STAND_INS:
            _build_stand_in(system / library, _functions_wanted(library, qt))
        if not (random := system / "bcryptprimitives.dll").exists():  # for packages that are written in Rust
            _build_stand_in(random, ["ProcessPrng"], result=1)
        (system / "ucrtbase.dll").unlink()
        shutil.copy(windows_python() / "ucrt/ucrtbase.dll", system)  # numpy calls `crealf`
        (self.drive / "mend.reg").write_text(_SETTINGS)
        self.run("regedit", "/s", r"C:\mend.reg", variables={"DISPLAY": ""}, **_QUIET)
        for font in _FONTS.glob("DejaVuSans*.ttf"):
            shutil.copy(font, self.drive / "windows/Fonts")

    def server(self, *options):
        """Controls the server of this prefix, and of no other."""
        subprocess.run(["wineserver", *options], env=os.environ | self.variables, check=False, **_QUIET)


@contextmanager
def wine(prefix):
    """A `Wine` for that folder, which is set up if it is new. Whatever still runs in it at the end is ended."""
    prefix.mkdir(parents=True, exist_ok=True)
    windows = Wine(prefix)
    try:
        windows.server("--persistent")
        if not windows.drive.exists():
            windows.run("wineboot", variables={"DISPLAY": ""}, **_QUIET)
            windows.run("winecfg", "-v", "win10", variables={"DISPLAY": ""}, **_QUIET)
        windows.run("cmd", "/c", "exit", variables={"DISPLAY": ""}, **_QUIET)  # which starts the services
        yield windows
    finally:
        windows.server("--kill")
        windows.server("--wait")


def imports_of(file):
    """The functions that a program or a library for Windows links to, by their library's name in lower case."""
    program = pefile.PE(data=file.read_bytes(), fast_load=True)
    program.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
    entries = getattr(program, "DIRECTORY_ENTRY_IMPORT", ())
    return {entry.dll.decode().lower(): [each.name for each in entry.imports] for entry in entries}


def _functions_wanted(library, folder):
    files = [*folder.glob("Qt6*.dll"), *folder.glob("plugins/platforms/*.dll")]
    users = (file for file in files if library.encode() in file.read_bytes())
    return sorted({name.decode() for file in users for name in imports_of(file).get(library, ())})


def _build_stand_in(library, functions, result=0):
    """A library in which each of those functions only returns `result`."""
    library.unlink(missing_ok=True)
    source = "".join(f".globl {name}\n{name}:\n" for name in functions) + f"mov ${result}, %eax\nret\n"
    with TemporaryDirectory() as scratch:
        subprocess.run(["as", "-o", "code.o"], input=source, text=True, cwd=scratch, check=True)
        subprocess.run(["objcopy", "-O", "pe-x86-64", "-j", ".text", "code.o", "code.obj"], cwd=scratch, check=True)
        link = ["ld", "-m", "i386pep", "--shared", "--export-all-symbols", "--entry", "0", "-o", library, "code.obj"]
        subprocess.run(link, cwd=scratch, check=True)
