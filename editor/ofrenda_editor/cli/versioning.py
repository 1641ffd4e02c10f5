"""`ofrenda merge`, `ofrenda diff` and `ofrenda git-setup`: the commands for git."""

import os
import sys
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, PATH, json_option, print_error, print_json, print_line
from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.game.opening import open_path
from ofrenda.i18n import tr, trn
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.storage import Folder, read_bytes, write_atomically
from ofrenda_editor.cli.drawing import start_drawing
from ofrenda_editor.versions.conflicts import Side
from ofrenda_editor.versions.differences import Comparison
from ofrenda_editor.versions.git_setup import set_up, setup_report
from ofrenda_editor.versions.markers import with_markers
from ofrenda_editor.versions.merged_project import in_merged_project
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import project_file
from ofrenda_editor.versions.scene_contents import SceneContents

_NO_FILE = ("/dev/null", os.devnull)
_FROM_GIT = (7, 9)
"""How many arguments git gives a diff driver: for a file that changed, and for one that was also renamed."""

_path_option = click.option(
    "--path",
    type=PATH,
    help=tr("The file in its project, if these are copies of it. Its prefabs, tables and art are found from there."),
)


@click.command(help=tr("Merge two edits of a scene, a table or a tileset, into OURS. It is git's merge driver."))
@click.argument("base", type=PATH)
@click.argument("ours", type=PATH)
@click.argument("theirs", type=PATH)
@_path_option
def merge(base: Path, ours: Path, theirs: Path, path: Path | None) -> None:
    old, mine, yours = map(_read, (base, ours, theirs))
    try:
        file = project_file(path or ours, (mine, yours, old))
        versions = [file.version(data) for data in (old, mine, yours)]
        merged = merge_versions(in_merged_project(file, *versions[1:]), *versions)
        if merged.conflicts:
            result = with_markers(*(merged.result(merged.all_from(side)) for side in Side))
        else:
            result = merged.result({})
    except Exception:  # git would leave ours as it is, which looks like a finished merge
        write_atomically(ours, with_markers(mine, yours))
        raise
    write_atomically(ours, result)
    name = path or ours
    for note in merged.notes:
        print_error(printable(f"{name}: {tr('note')}: {note}"))
    for conflict in merged.conflicts:
        print_error(printable(f"{name}: {tr('conflict')}: {conflict}"))
    if merged.conflicts:
        advice = trn(
            "{n} conflict. In the editor, choose Project > Resolve Conflicts.",
            "{n} conflicts. In the editor, choose Project > Resolve Conflicts.",
            len(merged.conflicts),
        )
        print_error(printable(f"{name}: {advice}"))
        sys.exit(FAILED)


@click.command(help=tr("Say what changed in a scene, a table or a tileset. It is git's diff driver too."))
@click.argument("files", nargs=-1, required=True, metavar="OLD NEW")
@click.option("-o", "--output", type=PATH, help=tr("A PNG in which to draw both scenes, with the changes marked."))
@_path_option
@json_option
def diff(files: tuple[str, ...], output: Path | None, path: Path | None, as_json: bool) -> None:
    if len(files) == 2:
        old, new = map(Path, files)
        comparison = _compare(path or new, old, new)
        _print(comparison, "", as_json)
        if output:
            _draw(comparison, output, as_json)
    elif "GIT_DIFF_PATH_TOTAL" in os.environ or len(files) in _FROM_GIT:
        _diff_for_git(files)
    else:
        raise click.UsageError(tr("Give two files: the old version, and the new one."))


@click.command("git-setup", help=tr("Make git merge and compare a project's files with Ofrenda. Each clone needs it."))
@click.argument("path", type=PATH, default=".")
def git_setup(path: Path) -> None:
    files = open_path(path).project.files
    if not isinstance(files, Folder):
        raise OfrendaError.at(path, tr("An exported game cannot be edited. Open its project, or play it."))
    print_line(setup_report(set_up(files.root)))


def _read(file: Path) -> bytes:
    return b"" if file.as_posix() in _NO_FILE else read_bytes(file)


def _compare(path: Path, old: Path, new: Path) -> Comparison:
    before, after = _read(old), _read(new)
    file = project_file(path, (after, before))
    return Comparison(file, file.version(before, str(old)), file.version(after, str(new)))


def _print(comparison: Comparison, indent: str, as_json: bool) -> None:
    for difference in comparison.differences:
        if as_json:
            print_json(difference.to_json())
        else:
            print_line(f"{indent}{difference}")
    if not (comparison.differences or as_json):
        print_line(indent + tr("Nothing changed."))


def _diff_for_git(arguments: tuple[str, ...]) -> None:
    """It never fails, since git would then skip all the files that follow."""
    if len(arguments) not in _FROM_GIT:
        print_line(f"{arguments[0]}: {tr('It has conflicts.')}")
        return
    old_name, old, _, _, new, _, _, *renamed = arguments
    name = renamed[0] if renamed else old_name
    print_line(f"{old_name} → {name}" if renamed else name)
    try:
        _print(_compare(Path(name), Path(old), Path(new)), "  ", as_json=False)
    except OfrendaError as error:
        words = tr(
            "A version cannot be read: {cause} `git diff --no-ext-diff` shows the text.",
            cause=error.problems[0].message,
        )
        print_line(f"  {words}")


def _draw(comparison: Comparison, output: Path, as_json: bool) -> None:
    if output.suffix.lower() != ".png":
        raise OfrendaError.at(output, tr("The picture's name must end in .png."))
    if not (isinstance(comparison.old, SceneContents) and isinstance(comparison.new, SceneContents)):
        raise OfrendaError.at(output, tr("Only two scenes can be drawn."))
    require_portable_name(output)
    start_drawing()
    from ofrenda_editor.viewport.versions.poster import draw_comparison

    write_atomically(output, draw_comparison(comparison.old, comparison.new, comparison))
    report = print_error if as_json else print_line  # standard output is then only for JSON
    report(tr("Wrote {file}", file=output))
