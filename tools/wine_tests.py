"""Runs the tests under Wine, set up by `run.cmd` as on Windows, in one process at a time.

    python -m tools.wine_tests FOLDER [--failed] [tests/PART...]

FOLDER keeps the prefix and the outcomes, so a second run goes on where the first stopped. --failed runs the failures
again. A test that hangs or crashes counts as `died`.
"""

import argparse
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.support import ROOT
from tools import journal
from tools.wine import IS_USABLE, windows_python, wine

_SECONDS_FOR_A_TEST = 180
_BAD = ("failed", "died")


def install_python(folder):
    """As an installer would leave it, with its libraries beside it."""
    packages = windows_python()
    shutil.copytree(packages / "python", folder, ignore=shutil.ignore_patterns("*.pdb"))
    for library in packages.glob("*/Library/bin/*.dll"):
        if library.name != "ucrtbase.dll":
            shutil.copy(library, folder)


def copy_checkout(folder):
    """Its own .venv and its bytecode stay."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    paths = subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split("\0")
    for part in ("runtime", "editor", "tests", "tools", "docs", "levels", "templates"):
        for file in list((folder / part).rglob("*")):
            if file.is_file() and file.suffix != ".pyc":
                file.unlink()
    for path in filter(lambda path: (ROOT / path).is_file(), paths):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / path, folder / path)


def run_tests(windows, checkout, *arguments):
    variables = {"WINEPATH": r"C:\python", "OFRENDA_JOURNAL": r"C:\journal", "DISPLAY": ""}
    command = ["cmd", "/c", "run.cmd", "test", *arguments]
    with windows.start(*command, variables=variables, cwd=checkout, stderr=subprocess.STDOUT) as tests:
        for line in tests.stdout:
            print(line, end="", flush=True)


def main(folder, parts, failed):
    with wine(folder / "prefix") as windows:
        checkout, notes = windows.drive / "ofrenda", windows.drive / "journal"
        if not (windows.drive / "python").exists():
            install_python(windows.drive / "python")
        copy_checkout(checkout)
        run_tests(windows, checkout, "--version")
        windows.mend(checkout / ".venv/Lib/site-packages/PySide6")
        if failed:
            again = [test for test, outcome in journal.outcomes(notes).items() if outcome in _BAD]
            again = [test for test in again if not parts or test.startswith(tuple(parts))]
            for test in again:
                journal.note(notes, test, "again")
            groups = [sorted({test.partition("::")[0] for test in again})] if again else []
        else:
            groups = [parts] if parts else [[part] for part in all_parts()]
        limit = ["-o", f"faulthandler_timeout={_SECONDS_FOR_A_TEST}", "-o", "faulthandler_exit_on_timeout=true"]
        options = ["-q", "-p", "tools.journal", "--tb=short", "--no-summary", "--continue-on-collection-errors", *limit]
        for group in groups:
            deaths = None
            while deaths != (deaths := Counter(journal.outcomes(notes).values())["died"]):
                run_tests(windows, checkout, *options, *group)
        return journal.outcomes(notes)


def all_parts():
    found = {file.relative_to(ROOT).parts[:2] for file in ROOT.glob("tests/**/test_*.py")}
    return sorted("/".join(part) for part in found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--failed", action="store_true")
    given = parser.parse_intermixed_args()
    if not IS_USABLE:
        sys.exit("This needs Wine, binutils and Python 3.11.")
    results = main(given.folder.resolve(), given.parts, given.failed)
    bad = [f"{outcome}: {test}" for test, outcome in results.items() if outcome in _BAD]
    print(*bad, ", ".join(f"{count} {outcome}" for outcome, count in Counter(results.values()).items()), sep="\n")
    sys.exit(bool(bad))
