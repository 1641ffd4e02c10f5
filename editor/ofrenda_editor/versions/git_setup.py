"""Making git use Ofrenda for a project's files.

`.gitattributes` is committed, and names the drivers. No repository may say what git runs, so each clone defines them.
"""

import shlex
import sys
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.storage import Folder, write_atomically
from ofrenda.scene.text import with_line_ends_of
from ofrenda_editor.versions.git import Repository
from ofrenda_editor.versions.reading import mergeable_suffixes

ATTRIBUTES_FILE = ".gitattributes"

_ATTRIBUTES = "merge=ofrenda diff=ofrenda"
_MERGE_SETTING, _DIFF_SETTING = "merge.ofrenda.driver", "diff.ofrenda.command"
_ADVICE = "# In each clone, once: choose Project > Set Up Git in Ofrenda, or run `ofrenda git-setup` in this folder."


def set_up(folder: Path) -> bool:
    """True if `.gitattributes` changed, and so is to be committed. Raises `OfrendaError`."""
    repository = Repository(folder)
    if not repository.exists:
        raise OfrendaError.at(folder, tr("The project is in no git repository. Run `git init` in its folder first."))
    # -P, since git runs it among the repository's files, none of which may be imported.
    python = shlex.quote(Path(sys.executable).as_posix().replace("/pythonw.exe", "/python.exe"))  # which can print
    ofrenda = f"{python} -P -m ofrenda_editor"
    as_text = "git merge-file -L ours -L base -L theirs %A %O %B"  # if Ofrenda is gone, ours must not pass for a result
    settings = {
        "merge.ofrenda.name": "Ofrenda: by node, property and cell",
        _MERGE_SETTING: f"if test -x {python}; then {ofrenda} merge --path=%P -- %O %A %B; else {as_text}; fi",
        _DIFF_SETTING: f"{ofrenda} diff --",
    }
    for name, value in settings.items():
        repository.run("config", "--local", name, value)
    old = Folder(folder).peek(ATTRIBUTES_FILE) or b""
    patterns = [*(f"*{suffix}" for suffix in mergeable_suffixes()), "/data/*.toml", f"/{PROJECT_FILE}"]
    lines = [line.encode() for line in (_ADVICE, *(f"{pattern} {_ATTRIBUTES}" for pattern in patterns))]
    if missing := [line + b"\n" for line in lines if line not in old.splitlines()]:
        gap = b"\n" if old and not old.endswith(b"\n") else b""
        write_atomically(folder / ATTRIBUTES_FILE, old + with_line_ends_of(old, gap + b"".join(missing)))
    return bool(missing)


def clone_needs_setup(folder: Path) -> bool:
    """Whether the project asks for the drivers, and this clone has none, or those of an Ofrenda that is gone."""
    repository = Repository(folder)
    if not (repository.exists and b"merge=ofrenda" in (Folder(folder).peek(ATTRIBUTES_FILE) or b"")):
        return False
    driver = repository.setting(_MERGE_SETTING)
    if driver.startswith("if test -x "):
        return not Path(shlex.split(driver.partition("; then ")[0])[-1]).exists()
    return not driver


def setup_report(is_to_be_committed: bool) -> str:
    done = tr("Git now merges and compares this project's scenes, tables and tilesets with Ofrenda.")
    to_do = tr(
        "Commit {file}. Each colleague's editor will then offer to set up that clone, which git needs once.",
        file=ATTRIBUTES_FILE,
    )
    return f"{done} {to_do}" if is_to_be_committed else done
